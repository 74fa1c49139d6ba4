"""What is under review: the cards and goals that are new or changed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from simkit.analysis.measures.effects import cards_come_by_chance
from simkit.core.game import Game
from simkit.core.tunables import KeyPath

Row = Mapping[str, Any]
Changes = Mapping[KeyPath, Any]
"""The keys of a scenario that an edit sets."""


class Role(Enum):
    """How a piece comes to a seat. That decides how it is measured, and who its peers are."""

    DRAWN = "drawn"
    CHOSEN = "chosen"
    """From an open supply, or in a draft."""
    START = "start"
    GOAL = "goal"


@dataclass(frozen=True)
class Piece:
    """A card or a goal of some game."""

    name: str
    role: Role
    row: Row = field(compare=False)
    """As in `Game.resolved`."""


def pieces_of(game: Game) -> list[Piece]:
    """Its cards, and then its goals."""
    rules, drawn = game.resolved(), game.lexicon.drawn_card
    by_chance = cards_come_by_chance(game.features(rules))

    def role(card: Row) -> Role:
        if card["start_world"] is not None:
            return Role.START
        is_drawn = by_chance and (drawn is None or drawn.singular in card["type"])
        return Role.DRAWN if is_drawn else Role.CHOSEN

    roles = {card["card"]: role(card) for card in game.card_info().to_pylist()}
    cards = [Piece(row["name"], roles[row["name"]], row) for row in rules["cards"]]
    return cards + [Piece(row["name"], Role.GOAL, row) for row in rules["goals"]]


def _printed(piece: Piece) -> Row:
    return {key: value for key, value in piece.row.items() if key != "source"}


def new_or_changed(game: Game, published: Game) -> list[Piece]:
    """The pieces of `game` that `published` lacks, or has in another form."""
    old = {piece: _printed(piece) for piece in pieces_of(published)}
    return [piece for piece in pieces_of(game) if old.get(piece) != _printed(piece)]


def _cell(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def with_edits(game: Game, edits: Mapping[Piece, Changes]) -> Game:
    """The game with some of its pieces edited. It reads no file, which may since have changed."""
    rules = game.resolved()
    for piece, changes in edits.items():
        table = "goals" if piece.role == Role.GOAL else "cards"
        row = {**piece.row, **{path[-1]: _cell(value) for path, value in changes.items()}}
        rules[table] = [row if old["name"] == piece.name else old for old in rules[table]]
    return game.from_resolved(rules)


def without(game: Game, cards: Collection[Piece], published: Game) -> Game:
    """The game with those that are new taken out, and those that are changed as published."""
    rules, names = game.resolved(), {card.name for card in cards}
    old = {row["name"]: row for row in published.resolved()["cards"]}
    rows = (old.get(row["name"]) if row["name"] in names else row for row in rules["cards"])
    return game.from_resolved(rules | {"cards": list(filter(None, rows))})
