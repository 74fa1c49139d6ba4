"""The edits that a review tries on a piece, and how each is told."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from simkit.core.game import Game
from simkit.core.tunables import Tunable
from simkit.lab.review.subjects import Changes, Piece, Role
from simkit.lab.tune.edit_model import Steps
from simkit.lab.tune.edit_search import Edits

COST, VP = "cost", "vp"
MORE_POINTS = 10
REMOVAL_STEPS = 1.5
"""Taking a power away counts as so many steps more, since it changes what the card is for."""
OVERPRICED_STEP = 0.2
"""What a step down from a cost that no published card has counts as."""
_PREFERENCE = {COST: 0.0, VP: 0.01}
"""Of two edits of as many steps, one of cost comes first, and one of a power last."""
_UNPLAYABLE_COST = 30


def _ladders(now: int, least: int, most: int) -> tuple[tuple[int, ...], ...]:
    ways = range(now - 1, least - 1, -1), range(now + 1, most + 1)
    return tuple(tuple(way) for way in ways if way)


def _shown(value: Any) -> str:
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


class PieceEdits(Edits):
    """A card's cost runs from 0 to that of the dearest published card of its type, or one more."""

    def __init__(self, game: Game, piece: Piece, published: list[Piece]) -> None:
        self.piece = piece
        self.cost_word = game.lexicon.card_types.get(piece.row.get("type", ""), COST)
        if piece.role == Role.GOAL:
            super().__init__(game.goal_tunables(piece.name))
            return
        alike = [other.row for other in published if other.row.get("type") == piece.row["type"]]
        self.dearest = max((row[COST] for row in alike), default=piece.row[COST])
        super().__init__([self._lengthened(tunable) for tunable in game.tunables(piece.name)])

    def _lengthened(self, tunable: Tunable) -> Tunable:
        now = tunable.now
        if tunable.path[-1] not in (COST, VP):
            return tunable
        legal = max([now, *(value for way in tunable.ways for value in way)])
        if tunable.path[-1] == COST:
            ways = _ladders(now, 0, max(self.dearest, min(legal, now + 1)))
        else:
            # A start world has no cost to raise, so it may need to lose points.
            least = min(0, now - 1 if self.piece.role == Role.START else now)
            ways = _ladders(now, least, max(legal, MORE_POINTS))
        return dataclasses.replace(tunable, ways=ways)

    def tunable(self, way: int) -> Tunable:
        """The one that a way moves."""
        return self.tunables[int(self.tunable_of[way])]

    def along(self, way: int, steps: int, start: Steps | None = None) -> Steps:
        """So many steps along one way, beside any others."""
        return tuple(steps if n == way else old for n, old in enumerate(start or self.none))

    def setting(self, column: str, value: int) -> Steps | None:
        """The edit that gives the cost or the VP this value, if there is one."""
        for way, values in enumerate(self.ways):
            if self.tunable(way).path[-1] == column and value in values:
                return self.along(way, values.index(value) + 1)
        return None

    def removals(self) -> dict[str, Steps]:
        """For each power that it can do without: the power, and the edit that takes it away."""
        return {
            self._power(self.tunable(way), self.tunable(way).now): self.along(way, len(values))
            for way, values in enumerate(self.ways)
            if values[-1] == ""
        }

    def strengthens(self, way: int) -> bool | None:
        """Whether a way makes a card stronger, if that is plain without playing."""
        tunable = self.tunable(way)
        if self.piece.role == Role.GOAL or tunable.path[-1] not in (COST, VP):
            return None
        return bool(self.ways[way][0] > tunable.now) == (tunable.path[-1] == VP)

    def stripped(self) -> Changes:
        """The card with no points and no powers."""
        steps = tuple(len(values) * (values[-1] == "") for values in self.ways)
        return self.changes(steps) | {("cards", self.piece.name, VP): 0}

    def blank(self) -> Changes:
        """That, at a cost that nobody can pay."""
        return {**self.stripped(), ("cards", self.piece.name, COST): _UNPLAYABLE_COST}

    def _moves(self, steps: Steps) -> Iterator[tuple[Tunable, Any, int]]:
        for way, count in enumerate(steps):
            if count:
                yield self.tunable(way), self.ways[way][count - 1], count

    def columns(self, steps: Steps) -> frozenset[tuple[str, Any]]:
        """What an edit touches: each number or power."""
        return frozenset((each.path[-1], _shown(each.now)) for each, _, _ in self._moves(steps))

    def _overpricing(self, tunable: Tunable, value: Any) -> int:
        """The steps by which an edit brings a cost down towards that of the dearest peer."""
        return max(0, tunable.now - max(value, self.dearest)) if tunable.path[-1] == COST else 0

    def size(self, steps: Steps) -> float:
        """In steps."""
        return sum(
            count
            - self._overpricing(tunable, value) * (1 - OVERPRICED_STEP)
            + REMOVAL_STEPS * (value == "")
            + _PREFERENCE.get(tunable.path[-1], 0.02)
            for tunable, value, count in self._moves(steps)
        )

    def _power(self, tunable: Tunable, text: str) -> str:
        column = tunable.path[-1]
        return f"{column.capitalize()}: {text}" if column != "other" else text

    def _told(self, tunable: Tunable, value: Any) -> str:
        column, now = tunable.path[-1], tunable.now
        if isinstance(now, str):
            if now and value:
                return f"change '{now}' to '{value}'"
            return f"{'add' if value else 'remove'} '{self._power(tunable, now or value)}'"
        label = {COST: self.cost_word, VP: "VP"}.get(column, column)
        verb = "raise" if value > now else "lower"
        return f"{verb} its {label} from {_shown(now)} to {_shown(value)}"

    def words(self, steps: Steps) -> str:
        """Such as `raise its cost from 1 to 3, and lower its VP from 2 to 1`."""
        moves = sorted(self._moves(steps), key=lambda move: _PREFERENCE.get(move[0].path[-1], 1))
        *first, last = (self._told(tunable, value) for tunable, value, _ in moves)
        return ", ".join([*first, "and " * bool(first) + last])
