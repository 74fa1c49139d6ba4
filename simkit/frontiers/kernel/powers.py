"""Which powers an empire has, and the rewards that they give."""

from simkit.core.compiling.engine import exported
from simkit.frontiers.kernel.ledger import Verb, because, enter_credits, enter_from
from simkit.frontiers.kernel.rules import (
    ANY_KIND,
    MAX_TILE_POWERS,
    NO_TILE,
    Effect,
    Power,
    Selector,
    Timing,
    fits,
    printed_power,
    traits_of,
)
from simkit.frontiers.kernel.supply import draw_explored, gain_chips, gain_colonists
from simkit.frontiers.kernel.table import (
    MAX_POWERS,
    Phase,
    Player,
    Table,
    Zone,
    holds,
    power_in,
    tile_at,
    tile_count,
)


def count_fitting(table: Table, player: Player, selector: Selector, kind: int) -> int:
    """Its colonies and developments that fit, with the world of any kind as `kind`."""
    count = 0
    for index in range(tile_count(player)):
        tile = tile_at(player, index)
        count += fits(selector, tile, traits_of(table.rules, tile, kind))
    return count


def _is_fresh(player: Player, index: int) -> bool:
    if index < player.colony_count:
        return player.colonies[index].fresh
    return tile_at(player, index) == player.new_development


def _add_powers(table: Table, player: Player, tile: int, timing: int) -> None:
    for index in range(table.rules.tiles[tile].power_count):
        power = printed_power(table.rules, tile, index)
        if power.timing == timing and player.starts[timing + 1] < MAX_POWERS:
            player.powers[player.starts[timing + 1]] = power.number
            player.starts[timing + 1] += 1


def general_military(table: Table, player: Player, kind: int) -> int:
    """What counts against every military world."""
    military = 0
    for slot in range(player.starts[Timing.SETTLE], player.starts[Timing.SETTLE + 1]):
        power = power_in(table, player, slot)
        if power.effect == Effect.MILITARY:
            military += power.amount
        elif power.effect == Effect.MILITARY_PER:
            for index in range(tile_count(player)):
                tile = tile_at(player, index)
                traits = traits_of(table.rules, tile, kind)
                if not _is_fresh(player, index) and fits(power.tiles, tile, traits):
                    military += power.amount
    return max(-9999, min(9999, military))


@exported
def refresh_powers(table: Table, player: Player) -> None:
    """A tile's powers start in the next action, and outlast the tile to the end of this one."""
    for timing in range(Timing.BONUS + 1):
        player.starts[timing + 1] = player.starts[timing]
        for index in range(tile_count(player)):
            if not _is_fresh(player, index):
                _add_powers(table, player, tile_at(player, index), timing)
        if table.phase == Phase.SETTLE and timing == Timing.SETTLE:
            for tile in range(1, table.rules.card_count + 1):
                if table.zones[tile] == Zone.REPLACED and holds(table, player, tile):
                    _add_powers(table, player, tile, timing)
    player.military = general_military(table, player, player.kind)


def fire(table: Table, power: Power) -> None:
    """Note that a power has had its effect."""
    journal = table.journal
    if journal is not None:
        journal.fired[power.number] = True


def reward(table: Table, player: Player, power: Power, times: int) -> None:
    """Give all that a power shows, so many times."""
    if times > 0:
        fire(table, power)
        because(table, power.tile)
        player.credits += times * power.credits
        enter_credits(table, player, times * power.credits)
        gain_colonists(table, player, times * power.colonists)
        draw_explored(table, player, times * power.worlds)
        if power.vp:
            gain_chips(table, player, times * power.vp)


def gain_at_once(table: Table, player: Player, timing: int) -> None:
    """The rewards that need nothing but the action."""
    for slot in range(player.starts[timing], player.starts[timing + 1]):
        power = power_in(table, player, slot)
        if power.effect == Effect.GAIN:
            reward(table, player, power, 1)
        elif power.effect == Effect.GAIN_PER:
            reward(table, player, power, count_fitting(table, player, power.tiles, player.kind))


def reward_fitting(table: Table, player: Player, timing: int, effect: int, tile: int) -> None:
    """Each power of one effect, if its description fits a tile."""
    traits = traits_of(table.rules, tile, player.kind)
    for slot in range(player.starts[timing], player.starts[timing + 1]):
        power = power_in(table, player, slot)
        if power.effect == effect and fits(power.tiles, tile, traits):
            reward(table, player, power, 1)


def sum_fitting(
    table: Table, player: Player, timing: int, effect: int, tile: int, traits: int
) -> int:
    """The amounts of the powers of one effect whose descriptions fit a tile."""
    total = 0
    for slot in range(player.starts[timing], player.starts[timing + 1]):
        power = power_in(table, player, slot)
        if power.effect == effect and fits(power.tiles, tile, traits):
            total += power.amount
    return total


def tells_kinds_apart(table: Table, player: Player, timing: int) -> bool:
    """Whether a colony's kind matters to any power of a timing."""
    for slot in range(player.starts[timing], player.starts[timing + 1]):
        power = power_in(table, player, slot)
        if power.tiles.kinds or power.tiles.ban & ANY_KIND or power.effect == Effect.UPGRADE:
            return True
    return False


def is_used(table: Table, power: Power) -> bool:
    """By the seat to move, in this action."""
    return table.turn.used[power.tile] & (1 << power.number % MAX_TILE_POWERS) != 0


def use_up(table: Table, power: Power) -> None:
    """Begin to use a power that works once in an action."""
    table.turn.used[power.tile] |= 1 << power.number % MAX_TILE_POWERS
    table.turn.power = power.number
    enter_from(table, power.tile, Verb.USED, table.seat, NO_TILE, 1)
    fire(table, power)
