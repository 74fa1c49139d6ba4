"""A game told from its picks, by what each action changed."""

from collections.abc import Iterable

from simkit.core.base.narration import BaseNarrator
from simkit.frontiers.catalog import action_names
from simkit.frontiers.kernel.flow import advance, apply
from simkit.frontiers.kernel.table import Phase, Step
from simkit.frontiers.state import State
from simkit.frontiers.views import Empire

_TITLES = {
    "consume": "Trade and Consume",
    "envoys": "Send Diplomatic Envoys",
    "retreat": "Retreat into Isolation",
    "chart": "Chart Galactic Goals",
}


def _without(names: Iterable[str], *others: Iterable[str]) -> list[str]:
    return [name for name in names if not any(name in group for group in others)]


def tiles_changed(old: Empire, new: Empire, losing: str = "loses") -> list[str]:
    """Each begins with a verb."""
    tiles = {
        "replaces": _without(old.colonies, new.colonies),
        "settles" if old.colonies else "starts with": _without(new.colonies, old.colonies),
        "builds": _without(new.developments, old.developments),
        "explores": _without(new.explored, old.explored),
        "gives up": _without(old.explored, new.explored, new.colonies),
        f"{losing} the good on": _without(old.goods, new.goods),
        "gains a good on": _without(new.goods, old.goods),
    }
    return [f"{verb} {', '.join(names)}" for verb, names in tiles.items() if names]


def amounts_changed(old: Empire, new: Empire) -> list[str]:
    """Such as `credits +2`."""
    amounts = {key: vars(new)[key] - vars(old)[key] for key in ("credits", "chips", "colonists")}
    amounts |= {f"stockpiled {key}": n - old.stockpile[key] for key, n in new.stockpile.items()}
    return [f"{key} {change:+d}" for key, change in amounts.items() if change]


class Narrator(BaseNarrator):
    """Follows one game, pausing after each action."""

    state: State

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table, self.before = state._table, state.copy()
        self.lines += ["Set-up", f"  Developments: {', '.join(state.developments)}."]
        self.center: tuple[str, ...] = ()

    def _heading(self) -> list[str]:
        table, old = self.table, self.before._table
        (action,) = action_names(table.selected & ~(old.selected * (old.round == table.round)))
        lines = ["", f"Round {table.round}"] * (old.round != table.round)
        lines.append(f"  Seat {table.selector} selects {_TITLES.get(action, action.title())}")
        return lines + [f"    The bag gives {', '.join(self.center)}."] * bool(self.center)

    def _tell_action(self) -> None:
        state, before, goals = self.state, self.before, self.table.goals
        self.lines += self._heading() if state.round else []
        for seat in self.table.order[: len(state.players)]:
            old, new = before.players[seat], state.players[seat]
            if clauses := tiles_changed(old, new) + amounts_changed(old, new):
                self.lines.append(f"    Seat {seat}: {'; '.join(clauses)}.")
        if goals.in_play > before._table.goals.in_play:
            kept = state._ruleset.catalog.goal_names[goals.order[goals.in_play - 1]]
            self.lines.append(f"    It keeps {kept}, face down.")
        self.lines += [f"    {goal} is turned up." for goal in _without(state.goals, before.goals)]
        if state.track != before.track:
            self.lines.append(f"    Priority: seats {', '.join(map(str, state.track))}.")
        if self.table.disk == len(state.track):
            self.lines.append(
                f"  Scores {', '.join(map(str, state.scores))}; {state.chip_pool} chips and"
                f" {state.colonist_pool} colonists left."
            )
        self.before, self.center = state.copy(), ()

    def follow(self, picks: bytes) -> bool:
        table, made = self.table, 0
        table.pause = True
        advance(table)
        while table.phase != Phase.OVER:
            self.center = self.center or self.state.center
            if table.step == Step.NEXT_DISK:
                self._tell_action()
                advance(table)
            elif made < len(picks) and picks[made] < table.option_count:
                self._picking(made)
                apply(table, picks[made])
                made += 1
            else:
                return False
        return made == len(picks)
