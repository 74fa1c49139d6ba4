"""A tile as an owner types it: one row of fields, with its powers as text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from simkit.core.files.cells import (
    read_keywords,
    read_kind,
    read_name,
    read_number,
    read_type,
    read_word,
)
from simkit.core.pieces.language import Power
from simkit.core.pieces.piece import Conflict, Form, printed_facts
from simkit.frontiers.kernel.rules import (
    ALIEN_TECH,
    ANY_KIND,
    GENES,
    MAX_MATS,
    MAX_TILE_POWERS,
    NOVELTY,
    RARE,
    Effect,
    Timing,
    Trait,
)
from simkit.frontiers.powers.phrases import KEYWORDS
from simkit.frontiers.powers.wordings import LANGUAGE

MAX_COST = 30
MAX_VP = 50
LARGE_COST = 9
SMALL_COPIES = 3

TYPES = {
    "world": Trait.WORLD,
    "military world": Trait.WORLD | Trait.MILITARY,
    "development": Trait.DEVELOPMENT,
}
KINDS = {"Novelty": NOVELTY, "Rare": RARE, "Genes": GENES, "Alien": ALIEN_TECH, "any": ANY_KIND}
KIND_NAMES = {bit: name for name, bit in KINDS.items()}
GOODS = {"production": Trait.PRODUCTION, "windfall": Trait.WINDFALL}
SPACES = {"small": 1, "large": 2}
SOURCES = dict.fromkeys(["known", "partly known", "invented"])


@dataclass(frozen=True)
class Tile:
    """What is printed on one side of a tile, or of an empire mat."""

    name: str
    copies: int
    type: str
    cost: int
    """Or the defense of a military world."""
    vp: int
    colonists: int | None
    kind: str | None
    goods: str | None
    keywords: tuple[str, ...]
    size: str | None
    home: int | None
    """The number of the empire mat that it is printed on."""
    pair: int | None
    """Shared by the two sides of a development."""
    side: int | None
    """1 for the first game's."""
    source: str | None
    powers: tuple[Power, ...] = field(repr=False)

    @property
    def start_world(self) -> int | None:
        """The log's name for `home`."""
        return self.home

    @property
    def text(self) -> str:
        """The powers and the bonus in one line."""
        return LANGUAGE.in_one_line(self.powers)

    @property
    def facts(self) -> str:
        """All else that is printed on it, after its name."""
        people = [f"{self.colonists} colonist{'s' * (self.colonists != 1)}"] * bool(self.colonists)
        marks = [*people, *["large"] * (self.size == "large"), *self.keywords]
        return printed_facts(self.kind, self.goods, self.type, self.cost, self.vp, marks)

    @property
    def traits(self) -> int:
        """The bits that descriptions of tiles test, but for its kind's."""
        bits = {TYPES[self.type], GOODS.get(self.goods or "", 0)}
        bits |= {KEYWORDS[keyword] for keyword in self.keywords}
        bits.add(Trait.GRAY * (self.type != "development" and not self.kind))
        bits.add(Trait.LARGE * (self.size == "large"))
        for power in self.powers:
            if power.timing != Timing.OTHER:
                bonus = power.timing == Timing.BONUS
                bits.add(Trait.VARIABLE_VP if bonus else Trait.EXPLORE_POWER << power.timing)
        return sum(bits)

    def row(self) -> dict[str, Any]:
        """The tile's cells, which `TILES.read` reads back."""
        row = {column: getattr(self, column) for column in _READERS}
        return row | {"keywords": "; ".join(self.keywords)} | LANGUAGE.cells(self.powers)


_READERS: dict[str, Callable[[str], Any]] = {
    "name": partial(read_name, "tile"),
    "copies": partial(read_number, 0, SMALL_COPIES, None),
    "type": partial(read_type, "tile", TYPES),
    "cost": partial(read_number, 0, MAX_COST, 0),
    "vp": partial(read_number, -MAX_VP, MAX_VP, 0),
    "colonists": partial(read_number, 0, 4, None),
    "kind": partial(read_kind, KINDS),
    "goods": partial(read_word, "goods", GOODS),
    "keywords": partial(read_keywords, KEYWORDS),
    "size": partial(read_word, "size", SPACES),
    "home": partial(read_number, 1, MAX_MATS, None),
    "pair": partial(read_number, 1, 999, None),
    "side": partial(read_number, 1, 2, None),
    "source": partial(read_word, "source", SOURCES),
}


def _with_defaults(**fields: Any) -> Tile:
    usual: dict[str, Any] = {"copies": 1, "colonists": 1}
    if fields["type"] == "development":
        size = fields["size"] or ("large" if (fields["cost"] or 0) >= LARGE_COST else "small")
        usual = {"size": size, "copies": SMALL_COPIES if size == "small" else 1}
        fields["colonists"] = fields["colonists"] or None
    if fields["home"] or fields["pair"]:
        usual["side"] = 1
    return Tile(**fields | {key: value for key, value in usual.items() if fields[key] is None})


def _unmet_need(power: Power, tile: Tile) -> str | None:
    if power.effect in (Effect.NO_SALE, Effect.AFTER_PRODUCING_HERE) and not tile.goods:
        return "a world that has goods"
    if power.effect == Effect.REPLACE_THIS and tile.type == "development":
        return "a world"
    return "a home colony" if power.effect == Effect.STARTING_CREDITS and not tile.home else None


def _conflicts(tile: Tile) -> Iterator[Conflict]:
    is_world = tile.type != "development"
    for column in ("size", "pair") if is_world else ("colonists", "kind", "goods", "home"):
        if getattr(tile, column):
            yield column, ("type",), f"must be empty for a {tile.type}"
    if is_world and tile.kind and not tile.goods:
        yield "goods", ("type",), "a world with a kind is 'production' or 'windfall'"
    if is_world and tile.goods and not tile.kind:
        yield "kind", ("type",), f"a {tile.goods} world needs one of {', '.join(KINDS)}"
    if is_world and tile.copies > 1:
        yield "copies", ("type",), "a world has one copy"
    if tile.home and (tile.kind == "any" or tile.colonists != 1):
        yield "home", ("kind", "colonists"), "a home colony has 1 colonist, and is not of any kind"
    if tile.side and not (tile.home or tile.pair):
        yield "side", ("home", "pair"), "only a tile with a 'home' or a 'pair' has sides"
    for power in tile.powers:
        if need := _unmet_need(power, tile):
            yield power.timing.name.lower(), ("goods", "home"), f"{power.text!r} needs {need}"
    if len(tile.powers) > MAX_TILE_POWERS:
        problem = f"a tile has at most {MAX_TILE_POWERS} powers and bonus terms in all"
        yield tile.powers[MAX_TILE_POWERS].timing.name.lower(), (), problem


TILES = Form(_with_defaults, _READERS, LANGUAGE, _conflicts)
