"""Where a set of tiles differs from the rulebook's counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from simkit.frontiers.kernel.rules import Timing
from simkit.frontiers.tiles.tile import Tile

_BAG: dict[str, dict[str, Any]] = {
    "military world": {
        "all": 26,
        "cost": {1: 5, 2: 6, 3: 3, 4: 3, 5: 2, 6: 2, 7: 1, 8: 2, 9: 2},
        "colonists": {1: 18, 2: 8},
        "goods": {"windfall": 12, "production": 6, None: 8},
        "kind": {"Novelty": 3, "Rare": 4, "Genes": 6, "Alien": 5},
        "keywords": {"Imperium": 3, "Rebel": 11, "Uplift": 6},
        "Rebel and Uplift": 1,
        "gray Alien": 0,
        "vp": "0 to 9",
        "bonuses": "Rebel, Uplift",
    },
    "world": {
        "all": 34,
        "cost": {0: 1, 1: 3, 2: 12, 3: 5, 4: 4, 5: 6, 6: 2, 7: 1},
        "colonists": {1: 21, 2: 13},
        "goods": {"windfall": 11, "production": 20, None: 3},
        "kind": {"Novelty": 12, "Rare": 9, "Genes": 5, "Alien": 4, "any": 1},
        "keywords": {"Imperium": 4, "Rebel": 0, "Uplift": 5},
        "Rebel and Uplift": 0,
        "gray Alien": 1,
        "vp": "0 to 6",
        "bonuses": "Imperium, Uplift",
    },
}

Count = tuple[str, object, object]
"""What is counted, the rulebook's figure, and the set's."""


def _bonus_keywords(worlds: Sequence[Tile], keywords: Iterable[str]) -> str:
    """What each world's bonus scores for."""
    bonuses = (" ".join(p.text for p in w.powers if p.timing == Timing.BONUS) for w in worlds)
    named = (next((k for k in keywords if k in text), "other") for text in bonuses if text)
    return ", ".join(sorted(named)) or "none"


def _bag_counts(tiles: Sequence[Tile], family: str) -> Iterator[Count]:
    printed, military = _BAG[family], family != "world"
    worlds = [tile for tile in tiles if tile.type == family and not tile.home]
    noun = "military worlds" if military else "non-military worlds"
    yield f"{noun} in the bag", printed["all"], len(worlds)
    titles = {
        "cost": f"{noun} of {'defense' if military else 'cost'} {{}}",
        "colonists": f"{{}}-colonist {noun}",
        "goods": f"{{}} {noun}",
        "kind": f"{noun} of the kind {{}}",
    }
    for column, title in titles.items():
        found = Counter(
            getattr(world, column) for world in worlds if column != "kind" or world.kind
        )
        for value in dict.fromkeys([*printed[column], *found]):
            what = title.format("gray" if value is None else value)
            yield what, printed[column].get(value, 0), found[value]
    for keyword, count in printed["keywords"].items():
        yield f"{keyword} {noun}", count, sum(keyword in world.keywords for world in worlds)
    both = sum({"Rebel", "Uplift"} <= set(world.keywords) for world in worlds)
    yield f"{noun} both Rebel and Uplift", printed["Rebel and Uplift"], both
    gray = sum("Alien" in world.keywords and not world.kind for world in worlds)
    yield f"gray Alien {noun}", printed["gray Alien"], gray
    points = [world.vp for world in worlds] or [0]
    yield f"VP of {noun}", printed["vp"], f"{min(points)} to {max(points)}"
    yield f"bonuses of {noun}", printed["bonuses"], _bonus_keywords(worlds, printed["keywords"])


def _mat_counts(tiles: Sequence[Tile]) -> Iterator[Count]:
    yield "home colonies", 16, sum(bool(tile.home) for tile in tiles)
    small, large = ([tile for tile in tiles if tile.size == size] for size in ("small", "large"))
    yield "one-sided small developments", 8, sum(not tile.pair for tile in small)
    yield "sides of two-sided small developments", 16, sum(bool(tile.pair) for tile in small)
    yield "sides of two-sided large developments", 16, sum(bool(tile.pair) for tile in large)
    yield "one-sided large developments", 0, sum(not tile.pair for tile in large)
    yield "large developments that do not cost 9", 0, sum(tile.cost != 9 for tile in large)


def counts(tiles: Iterable[Tile]) -> list[dict[str, str]]:
    """Each of the rulebook's counts beside the set's."""
    held = [tile for tile in tiles if tile.copies]
    rows = [*(row for family in _BAG for row in _bag_counts(held, family)), *_mat_counts(held)]
    return [{"count": what, "rulebook": str(due), "tiles": str(found)} for what, due, found in rows]


def departures(tiles: Iterable[Tile]) -> list[str]:
    """A line for each count that differs."""
    return [
        f"{row['count']}: {row['tiles']}, where the rulebook has {row['rulebook']}"
        for row in counts(tiles)
        if row["tiles"] != row["rulebook"]
    ]
