"""Compiles settings, tiles and goals into the kernel's `Rules`."""

from collections.abc import Iterator, Sequence

from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.names import identity, name_key
from simkit.core.pieces.language import Power
from simkit.frontiers.catalog import Catalog
from simkit.frontiers.kernel import rules as kernel
from simkit.frontiers.kernel.rules import GOAL_STEPS, MAX_TILE_POWERS, MAX_TILES, Effect, Rules
from simkit.frontiers.powers.phrases import MEASURES, Selection
from simkit.frontiers.powers.wordings import DRAWS
from simkit.frontiers.settings import SeatSettings, Settings
from simkit.frontiers.tiles.goal_tiles import GoalTile
from simkit.frontiers.tiles.tile import KINDS, SPACES, Tile
from simkit.frontiers.tiles.tile_set import stand_in_names

GOODS_SUPPLY = {"Novelty": 19, "Rare": 17, "Genes": 13, "Alien": 11}


def fill_selector(selector: kernel.Selector, selection: Selection, catalog: Catalog) -> None:
    """Put a description of tiles in the form that the kernel reads."""
    selector.need, selector.ban, selector.kinds = selection.need, selection.ban, selection.kinds
    if selection.name is not None:
        selector.named, selector.tile = True, catalog.find(selection.name)
        if not selector.tile and name_key(selection.name) not in map(name_key, stand_in_names()):
            raise InputError(f"a power names {selection.name!r}, of which the set has no copy")


def _fill_power(record: kernel.Power, power: Power, catalog: Catalog) -> None:
    record.timing, record.effect = power.timing, power.effect
    for name, value in power.fields.items():
        if name == "tiles":
            fill_selector(record.tiles, value, catalog)
        elif name == DRAWS:
            record.worlds = power.fields["amount"]
        elif name != "flags":
            setattr(record, name, value)


def _fill_tile(rules: Rules, number: int, tile: Tile, catalog: Catalog) -> None:
    printed = rules.tiles[number]
    printed.identity, printed.traits = identity(tile.name), tile.traits
    printed.kind, printed.cost, printed.vp = KINDS.get(tile.kind or "", 0), tile.cost, tile.vp
    printed.colonists, printed.spaces = tile.colonists or 0, SPACES.get(tile.size or "", 0)
    printed.copies, printed.pair, printed.side = tile.copies, tile.pair or 0, tile.side or 0
    printed.is_home, printed.power_count = bool(tile.home), len(tile.powers)
    printed.unsellable = any(power.effect == Effect.NO_SALE for power in tile.powers)
    for other, reverse in catalog.numbered.items():
        if tile.pair and reverse.pair == tile.pair and other != number:
            printed.reverse = other
    if tile.kind == "any":
        rules.wild = number
    for slot, power in enumerate(tile.powers, start=number * MAX_TILE_POWERS):
        rules.powers[slot].number, rules.powers[slot].tile = slot, number
        _fill_power(rules.powers[slot], power, catalog)


def _problems(settings: Settings, tiles: Sequence[Tile]) -> Iterator[str]:
    if len(tiles) > MAX_TILES:
        yield f"a set has at most {MAX_TILES} different tiles, not {len(tiles)}"
    if len(wild := [tile.name for tile in tiles if tile.kind == "any"]) > 1:
        yield f"only one world can be of any kind, not {wild[0]!r} and {wild[1]!r}"
    sides: dict[str, str] = {}
    for tile in tiles:
        place = f"side {tile.side} of " + (
            f"home {tile.home}" if tile.home else f"pair {tile.pair}"
        )
        if tile.side and sides.setdefault(place, tile.name) != tile.name:
            yield f"{sides[place]!r} and {tile.name!r} are both {place}"
    if (mats := len({tile.home for tile in tiles if tile.home})) < settings.players:
        yield f"{settings.players} players need as many empire mats, and the set has {mats}"


def _fill_mats(rules: Rules, catalog: Catalog) -> None:
    homes = sorted((t.home, t.side, number) for number, t in catalog.numbered.items() if t.home)
    numbers = list(dict.fromkeys(mat for mat, _, _ in homes))
    rules.mat_count = len(numbers)
    for mat, _, home in homes:
        record = rules.mats[numbers.index(mat)]
        record.number = mat
        record.homes[bool(record.homes[0])] = home


def _fix_home(rules: Rules, seat: int, name: str, catalog: Catalog) -> None:
    home = catalog.number(name)
    mats = [place for place in range(rules.mat_count) if home in rules.mats[place].homes[:2]]
    if not mats:
        raise InputError(f"{name!r} is not a home colony")
    if rules.first_game and home != rules.mats[mats[0]].homes[0]:
        raise InputError(f"{name!r} is on the side of its mat that a first game does not use")
    for other, opening in enumerate(rules.openings):
        if opening.home and opening.mat == mats[0]:
            raise InputError(f"{name!r} is on the mat that seat {other} has")
    rules.openings[seat].home, rules.openings[seat].mat = home, mats[0]


def _fill_opening(rules: Rules, seat: int, fixed: SeatSettings, catalog: Catalog) -> None:
    if fixed.start_world is not None:
        _fix_home(rules, seat, fixed.start_world, catalog)
    if len(fixed.exact_hand) >= rules.world_limit:
        raise InputError(
            f"exact_hand: the world_limit of {rules.world_limit} leaves room for"
            f" {rules.world_limit - 1} beside the home colony, not {len(fixed.exact_hand)}"
        )
    opening = rules.openings[seat]
    for name in fixed.exact_hand:
        world = catalog.number(name)
        if world > rules.world_count:
            raise InputError(f"{name!r} is not a world from the bag")
        if any(world in other.explored[: other.explored_count] for other in rules.openings):
            raise InputError(f"{name!r} is used twice, and the bag has one")
        opening.explored[opening.explored_count] = world
        opening.explored_count += 1


def build_rules(settings: Settings, catalog: Catalog, goals: Sequence[GoalTile]) -> Rules:
    """Refuses a set that cannot be played."""
    tiles = list(catalog.numbered.values())
    raise_all(f"cards: {problem}" for problem in _problems(settings, tiles))
    rules = Rules()
    rules.players, rules.round_limit = settings.players, settings.round_limit
    rules.first_game, rules.has_goals = settings.first_game, settings.goals
    for name, value in settings.house_rules.items():
        setattr(rules, name, value)
    for kind, count in GOODS_SUPPLY.items():
        rules.goods[KINDS[kind]] = count
    rules.card_count = len(tiles)
    rules.last_development = sum(not tile.home for tile in tiles)
    rules.world_count = rules.last_development - sum(t.type == "development" for t in tiles)
    for number, tile in catalog.numbered.items():
        with mistakes_at(f"cards: {tile.name}"):
            _fill_tile(rules, number, tile, catalog)
    _fill_mats(rules, catalog)
    for seat, fixed in sorted(settings.seats.items()):
        with mistakes_at(f"seats.{seat}"):
            _fill_opening(rules, int(seat), fixed, catalog)
    for record, goal in zip(rules.goals, goals, strict=False):
        record.measure = MEASURES[goal.measure]
        for step in range(GOAL_STEPS):
            last = min(step, len(goal.counts) - 1)
            record.counts[step], record.points[step] = goal.counts[last], goal.points[last]
    return rules
