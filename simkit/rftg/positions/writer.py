"""Writes a position as JSON values, with cards by name."""

from collections.abc import Iterable
from typing import Any

from simkit.rftg.catalog import Dealer, action_names
from simkit.rftg.kernel.journal import Journal
from simkit.rftg.kernel.rules import NO_CARD
from simkit.rftg.kernel.table import Phase, Table, Zone
from simkit.rftg.positions.progress import Codec, seal, write_progress
from simkit.rftg.robot.settings import FACE_NAMES
from simkit.rftg.ruleset import Ruleset

POSITION_FORMAT = 1


class _Writer:
    def __init__(self, ruleset: Ruleset, table: Table, journal: Journal | None) -> None:
        self.ruleset, self.table, self.journal = ruleset, table, journal
        self.dealer = Dealer(ruleset.catalog)

    def labels(self, cards: Iterable[int]) -> list[str]:
        return [self.dealer.label(card) for card in cards]

    def at(self, zone: Zone, holder: int) -> list[str]:
        spots = enumerate(self.table.spots[: self.ruleset.catalog.size + 1])
        return self.labels(card for card, s in spots if s.zone == zone and s.holder == holder)

    def piles(self, deck: int) -> dict[str, Any]:
        supply, card = [], self.table.decks[deck].top
        while card != NO_CARD:
            supply.append(card)
            card = self.table.spots[card].below
        return {"supply": self.labels(supply), "discards": self.at(Zone.DISCARDS, deck)}

    def goods(self, world: int) -> str | list[str]:
        """A depot's are a list, from the bottom up."""
        goods, card = list[int](), self.table.spots[world].good
        while card != NO_CARD:
            goods.insert(0, card)
            card = self.table.spots[card].below
        labels = self.labels(goods)
        return labels if self.ruleset.rules.cards[world].depot else labels[0]

    def goals(self, seats: int | None = None) -> list[str]:
        return [
            self.ruleset.goals[claim.goal].name
            for claim in self.table.claims[: self.table.claim_count]
            if seats is None or claim.holders & seats
        ]

    def draws(self, seat: int) -> list[str]:
        if self.journal is None:
            return []
        script = self.journal.scripts[seat]
        return list(self.ruleset.catalog.named(script.cards[script.drawn : script.size]))

    def player(self, seat: int) -> dict[str, Any]:
        player, spots, label = self.table.players[seat], self.table.spots, self.dealer.label
        tableau = player.tableau.cards[: player.tableau.size]
        written = {
            "tableau": self.labels(tableau),
            "hand": self.labels(player.hand.cards[: player.hand.size]),
            "goods": {label(w): self.goods(w) for w in tableau if spots[w].good},
            "saved": {label(w): saved for w in tableau if (saved := self.at(Zone.SAVED, w))},
            "chips": player.chips,
            "prestige": player.prestige,
            "prestige_on_tile": player.prestige_on_tile,
            "prestige_card_used": player.prestige_card_used,
            "actions": action_names(player.actions),
            "prestige_action": next(iter(action_names(player.prestige_action)), None),
            "goals": self.goals(1 << seat),
            "start_world": player.robot and label(player.start_world),
            "face": FACE_NAMES[player.face],
            "credit": player.credit,
            "economy": player.economy,
            "counters": player.counters,
            "draws": self.draws(seat),
            **(self.piles(seat) if self.ruleset.settings.draft else {}),
        }
        return {key: value for key, value in written.items() if value}


def write_position(
    ruleset: Ruleset, table: Table, journal: Journal | None = None
) -> dict[str, Any]:
    """Everything, so that the position read back plays on in the same way."""
    writer = _Writer(ruleset, table, journal)
    position = {
        "format": POSITION_FORMAT,
        "scenario": ruleset.scenario(),
        "round": table.round,
        "phase": Phase(table.phase).name.lower(),
        "goals": writer.goals(),
        "players": [writer.player(seat) for seat in range(ruleset.rules.players)],
        **({} if ruleset.settings.draft else writer.piles(0)),
        "key": f"{table.key:016x}",
        "progress": write_progress(Codec(writer.dealer, ruleset.rules.players), table),
    }
    position["progress"]["seal"] = seal(position)
    return position
