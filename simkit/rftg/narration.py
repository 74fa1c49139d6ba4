"""Tells a game round by round, from the journal's events."""

from itertools import groupby

from simkit.core.base.narration import BaseNarrator
from simkit.rftg.catalog import action_names
from simkit.rftg.kernel.flow import advance, apply
from simkit.rftg.kernel.journal import Event, Journal
from simkit.rftg.kernel.rules import NO_CARD, Category
from simkit.rftg.kernel.table import Phase
from simkit.rftg.robot.settings import FACE_NAMES
from simkit.rftg.state import State

Entry = tuple[int, int, int, int]
"""From the journal: an `Event`, its seat and its two arguments."""

WITH_CARDS = {
    Event.DREW: "draws",
    Event.EXPLORED: "sees",
    Event.OFFERED: "is dealt the start world",
    Event.KEPT: "keeps",
    Event.PLACED: "places",
    Event.DISCARDED: "discards",
    Event.PAID: "pays with",
    Event.SAVED: "saves",
    Event.FLIPPED: "flips",
    Event.PRODUCED: "gets a good on",
    Event.SPENT_GOOD: "discards the good on",
    Event.SOLD: "sells the good on",
    Event.MOVED: "moves the good from",
    Event.LOST: "loses",
    Event.FAILED: "fails to take",
    Event.STOPPED: "stops the takeover of",
    Event.DRAFTED: "drafts",
}
_OF_THE_ROBOT = {
    Event.STACKED: "draws {} to its stack, for {}",
    Event.CREDIT: "takes {:+} credit, for {}",
    Event.ECONOMY: "takes {:+} economy, for {}",
    Event.COUNTER: "places a counter worth {} VP",
}
TITLES = {
    Phase.SELECT: "Actions",
    Phase.DEVELOP_2: "Develop again",
    Phase.SETTLE_2: "Settle again",
    Phase.ROUND_END: "Round end",
    Phase.SETUP: "Deal",
}


class Narrator(BaseNarrator):
    """Gathers one phase's events, and writes a line for each seat that did something."""

    state: State

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.ruleset, self.table = state._ruleset, state._table
        self.journal = self.table.journal = Journal()
        self.journal.narrating = True
        self.phase = Phase(self.table.phase)
        self.entries: list[Entry] = []

    def _clause(self, event: int, first: int, second: int) -> str:
        catalog = self.ruleset.catalog
        if event == Event.ACTIONS:
            names = action_names(first)
            marked = [name + " with prestige" * (name in action_names(second)) for name in names]
            return f"chooses {' and '.join(marked)}"
        if event == Event.USED:
            card, power = catalog.powers[first]
            return f"uses {'the bonus' if card == NO_CARD else catalog.names[card]} ({power})"
        if event == Event.STANDING:
            card, power = catalog.powers[first]
            times = f", {second} times over" * (second > 1)
            return f"has in force {catalog.names[card]} ({power}){times}"
        if event == Event.AFFECTED:
            card, power = catalog.powers[first]
            return f"is affected by seat {second}'s {catalog.names[card]} ({power})"
        if event in (Event.CHIPS, Event.PRESTIGE):
            unit, losing = ("VP", "gives up") if event == Event.CHIPS else ("prestige", "spends")
            return f"{'gains' if first > 0 else losing} {abs(first)} {unit}"
        if event == Event.ROLLED:
            return f"rolls {FACE_NAMES[first]} and {FACE_NAMES[second]}"
        if event == Event.TURNED:
            return f"turns its counter to {FACE_NAMES[first]}"
        if event in _OF_THE_ROBOT:
            return _OF_THE_ROBOT[Event(event)].format(first, second)
        if event == Event.SEARCHED:
            return f"searches for {Category(first).name.lower()}"
        if event == Event.DECLARED:
            return f"declares a takeover of seat {second}'s {catalog.names[first]}"
        if event == Event.ATTACKED:
            return f"attacks with {first} against {second}"
        verb = "wins" if event == Event.GOAL_WON else "gives up"
        return f"{verb} the goal {self.ruleset.goals[first].name}"

    def _sentence(self, seat: int) -> str:
        clauses = []
        own = [
            h for h in self.entries if h[1] == seat and h[0] not in (Event.HELD, Event.RESHUFFLED)
        ]
        for event, group in groupby(own, key=lambda entry: entry[0]):
            if event == Event.MIXED:
                clauses.append("mixes them with the hand")
            elif event in WITH_CARDS:
                cards = self.ruleset.catalog.named(first for _, _, first, _ in group)
                clauses.append(f"{WITH_CARDS[Event(event)]} {', '.join(cards)}")
            else:
                clauses += [self._clause(event, first, second) for _, _, first, second in group]
        return "; ".join(clauses)

    def flush(self) -> None:
        """Write what has been gathered."""
        seats = dict.fromkeys(
            seat for event, seat, _, _ in self.entries if event != Event.RESHUFFLED
        )
        names = {s: "The robot" if self.table.players[s].robot else f"Seat {s}" for s in seats}
        order = sorted(seats, key=lambda seat: self.table.players[seat].robot)
        lines = [f"    {names[seat]} {text}." for seat in order if (text := self._sentence(seat))]
        if any(event == Event.RESHUFFLED for event, _, _, _ in self.entries):
            lines.append("    The discards are reshuffled.")
        if lines or self.phase != Phase.ROUND_END:
            title = TITLES.get(self.phase, self.phase.name.title())
            self.lines += [f"  {title}", *(lines or ["    Nothing happens."])]
        self.entries = []

    def _read_journal(self) -> None:
        for entry in self.journal.events[: self.journal.event_count]:
            self.entries.append((entry.event, entry.seat, entry.first, entry.second))
        self.journal.event_count = 0

    def _end_phase(self) -> None:
        self.flush()
        if self.phase == Phase.ROUND_END:
            scores = ", ".join(map(str, self.state.scores))
            self.lines.append(f"  Scores {scores}; {max(0, self.table.chip_pool)} chips left.")
        if self.phase == Phase.SETUP and self.state.goals:
            self.lines.append(f"  Goals: {', '.join(self.state.goals)}.")
        self.phase = Phase(self.table.phase)
        if self.phase == Phase.SELECT:
            self.lines += ["", f"Round {self.table.round}"]

    def follow(self, picks: bytes) -> bool:
        table = self.table
        self.lines.append(f"Round {table.round}" if table.round else "Set-up")
        table.pause = True
        advance(table)
        made = 0
        while not table.dead_end:
            self._read_journal()
            if table.option_count == 0:
                self._end_phase()
                if table.phase == Phase.OVER:
                    return made == len(picks)
                advance(table)
            elif made < len(picks) and picks[made] < table.option_count:
                self._picking(made)
                apply(table, picks[made])
                made += 1
            else:
                break
        self.flush()
        return False
