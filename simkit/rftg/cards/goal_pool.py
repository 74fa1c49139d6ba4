"""Which goals a scenario plays with, and how they differ from the published ones."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.names import look_up
from simkit.core.pieces.editing import Edit, bundled_rows
from simkit.rftg.cards.goal_edits import (
    EditedGoals,
    edit_goals,
    inline_goal_edits,
    published_goals,
)
from simkit.rftg.cards.goal_tiles import GoalTile
from simkit.rftg.kernel.parts import Measure
from simkit.rftg.kernel.rules import MAX_GOALS
from simkit.rftg.settings import Settings


class GoalPool(NamedTuple):
    """What a scenario's keys and its goal file give."""

    tiles: tuple[GoalTile, ...]
    """The goals to draw from, or those that the scenario fixes."""
    remarks: list[str]


def _names_in_sets(settings: Settings) -> list[str]:
    column = f"set_edition_{settings.edition}"
    return [row["name"] for row in bundled_rows("goals.csv") if row[column] in settings.sets]


def _drawn_from(settings: Settings, goals: EditedGoals) -> list[str]:
    """Any goal that the designer gives is in the pool, even another set's."""
    printed = [] if settings.goal_file_only else _names_in_sets(settings)
    names = [name for name in goals.tiles if goals.copies.get(name, name in printed)]
    if not names:
        raise InputError("the pool has no goal to draw; add one, or set goals = false")
    if len(names) > MAX_GOALS:
        raise InputError(
            f"the pool holds at most {MAX_GOALS} goals, not {len(names)}; "
            "remove some with copies = 0, or list those to play with"
        )
    return names


def _listed(written: Sequence[str], goals: EditedGoals) -> list[str]:
    if len(written) > MAX_GOALS:
        raise InputError(f"a list has at most {MAX_GOALS} goals, not {len(written)}")
    names = [look_up("goal", name, goals.tiles) for name in written]
    raise_all(
        f"{name!r} is listed {'twice' if names.count(name) > 1 else 'here, but has copies = 0'}"
        for name in dict.fromkeys(names)
        if names.count(name) > 1 or goals.copies.get(name) == 0
    )
    return names


def _needs_prestige(tile: GoalTile) -> bool:
    return all(
        any(clause.tally.measure == Measure.PRESTIGE and clause.least > 0 for clause in clauses)
        for clauses in tile.parsed.alternatives
    )


def goal_pool(settings: Settings, file_edits: Iterable[Edit] = ()) -> GoalPool:
    """The published goals, changed by a goal file's rows and then by the scenario's tables."""
    goals = edit_goals([*file_edits, *inline_goal_edits(settings.goal_tiles)])
    with mistakes_at("goals"):
        if settings.goals is True:
            names = _drawn_from(settings, goals)
        else:
            names = _listed(settings.goals or [], goals)
    idle = ", ".join(name for name, copies in goals.copies.items() if copies and name not in names)
    cause = "not being in the list of goals" if names else "since goals are off"
    tiles = tuple(tile for name, tile in goals.tiles.items() if name in names)
    barred = "" if settings.prestige else ", ".join(t.name for t in tiles if _needs_prestige(t))
    remarks = {
        f"Goals not used, {cause}: {idle}": idle,
        f"Goals that nobody can meet, since prestige needs The Brink of War: {barred}": barred,
    }
    return GoalPool(tiles, [remark for remark, about in remarks.items() if about])


def _expected(settings: Settings, tiles: Sequence[GoalTile]) -> list[str]:
    """The goals that there would be with no edits."""
    if settings.goals is True:
        return _names_in_sets(settings)
    return [tile.name for tile in tiles if tile.name in published_goals()]


def published_pool(settings: Settings, tiles: Sequence[GoalTile], every: bool) -> list[GoalTile]:
    """The goals that there would be with no edits; or `every` one that these rules can meet."""
    goals = published_goals()
    if every:
        return [tile for tile in goals.values() if settings.prestige or not _needs_prestige(tile)]
    return [goals[name] for name in _expected(settings, tiles)]


def goal_tables(settings: Settings, tiles: Sequence[GoalTile]) -> dict[str, dict[str, Any]]:
    """The `[goal_tiles]` tables that give these goals."""
    expected, tables = _expected(settings, tiles), {}
    for tile in tiles:
        printed = published_goals().get(tile.name)
        old = printed.row() if printed else {"name": tile.name}
        cells = {key: cell for key, cell in tile.row().items() if cell != old.get(key)}
        if cells or tile.name not in expected:
            tables[tile.name] = cells or {"copies": 1}
    in_pool = {tile.name for tile in tiles}
    return tables | {name: {"copies": 0} for name in expected if name not in in_pool}


def _change(settings: Settings, tile: GoalTile, expected: bool) -> str:
    old = published_goals().get(tile.name)
    vp = tile.points(settings.house)[0]
    if old is None or not expected:
        what = f'a "{tile.type}" goal of another set' if old else f'a new "{tile.type}" goal'
        return f"{what}, for {vp} VP: {tile.condition}"
    fields = {
        "type": (old.type, tile.type),
        "condition": (f"'{old.condition}'", f"'{tile.condition}'"),
        "VP": (old.points(settings.house)[0], vp),
    }
    phrases = [f"{label} {was} -> {now}" for label, (was, now) in fields.items() if was != now]
    return "the goal's " + ("; ".join(phrases) or f"VP is fixed at {vp}")


def goal_changes(settings: Settings, tiles: Sequence[GoalTile]) -> list[str]:
    """A sentence for each goal that was changed or added, and one for those removed."""
    changed, expected = goal_tables(settings, tiles), _expected(settings, tiles)
    lines = [
        f"{tile.name}: {_change(settings, tile, tile.name in expected)}."
        for tile in tiles
        if tile.name in changed
    ]
    removed = [name for name, cells in changed.items() if cells.get("copies") == 0]
    return lines + [f"Goals removed: {', '.join(removed)}."] * bool(removed)
