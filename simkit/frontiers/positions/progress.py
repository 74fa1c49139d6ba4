"""A position in the middle of an action."""

from simkit.core.errors import InputError
from simkit.core.names import look_up
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.kernel.actions import order_seats
from simkit.frontiers.kernel.powers import refresh_powers
from simkit.frontiers.kernel.rules import ANY_KIND, GOAL_COUNT, MAX_TILE_POWERS, Effect, Timing
from simkit.frontiers.kernel.table import Phase, Step, Table, disk_count
from simkit.frontiers.positions.keys import TURN_FIELDS, Progress
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.tiles.tile import KINDS

_KINDS = {name: bit for name, bit in KINDS.items() if bit != ANY_KIND}
_FIRST = Step.REVEAL, Step.KIND
_STEPS = {
    Phase.SETUP: (Step.HOME,),
    Phase.EXPLORE: (*_FIRST, Step.EXPLORE, Step.SECOND_WORLD, Step.WORLD_LIMIT),
    Phase.DEVELOP: (Step.KIND, Step.DEVELOP),
    Phase.SETTLE: (
        *_FIRST,
        Step.SETTLE,
        Step.SPEND,
        Step.REPLACE,
        Step.SUCCESSOR,
        Step.WORLD_LIMIT,
    ),
    Phase.PRODUCE: (*_FIRST, Step.SHORTAGE, Step.WINDFALL, Step.STOCKPILE),
    Phase.CONSUME: (*_FIRST, Step.TRADE, Step.TAX, Step.CONSUME, Step.SPEND),
    Phase.CHART: (Step.GOAL, Step.GOAL_ORDER),
}
_REPLACING = Effect.UPGRADE, Effect.REPLACE_THIS


def kind_bit(name: str) -> int:
    """That of a kind of good."""
    return _KINDS[look_up("kind", name, _KINDS)]


def _read_step(table: Table, progress: Progress) -> None:
    phases = {"setup": Phase.SETUP} | {name: p for name, p in ACTIONS.items() if p in _STEPS}
    table.phase = phase = phases[look_up("action", progress.action, phases)]
    steps = {step.name.lower(): step for step in _STEPS[phase]}
    table.step = steps[look_up("step", progress.step, steps)]
    players, order = table.rules.players, table.order
    if progress.seat >= players:
        raise InputError(f"the seats are 0 to {players - 1}")
    if phase == Phase.SETUP:
        waiting = table.players[progress.seat : players]
        homes = [home for player in waiting for home in player.offered if home]
        if table.round or table.selected or any(player.colony_count for player in waiting):
            raise InputError("set-up is in round 0, before the seat has a colony")
        if len(set(homes)) < len(homes) or any(table.holders[home] for home in homes):
            raise InputError("a home colony is offered twice")
    else:
        disks = table.track[: disk_count(table.rules)]
        selectors = [seat for seat in disks if table.players[seat].actions & (1 << phase)]
        if not selectors:
            raise InputError(f"no seat has {progress.action!r} among its 'actions'")
        table.disk -= 1
        table.selector = selectors[0]
        order_seats(table)
        if phase == Phase.CHART:
            order[0] = table.selector
    table.seat = progress.seat
    table.place = order[:players].index(progress.seat) if phase != Phase.CHART else 0
    if table.step == Step.GOAL_ORDER and table.goals.in_play > GOAL_COUNT - 2:
        raise InputError("the stack has no two goals to order")


def _read_turn(ruleset: Ruleset, table: Table, progress: Progress) -> None:
    turn, player, catalog = table.turn, table.players[progress.seat], ruleset.catalog
    powers = {str(catalog.use(n)): n for n in player.powers[: player.starts[Timing.OTHER]]}
    for key in TURN_FIELDS:
        setattr(turn, key, getattr(progress, key))
    for text in progress.used:
        tile, index = divmod(powers[look_up("power", text, powers)], MAX_TILE_POWERS)
        turn.used[tile] |= 1 << index
    turn.power = powers[look_up("power", progress.power, powers)] if progress.power else 0
    turn.kinds_spent = sum(set(map(kind_bit, progress.kinds_spent)))
    turn.old = catalog.number(progress.old) if progress.old else 0
    replacing = table.step in (Step.REPLACE, Step.SUCCESSOR)
    if replacing and ruleset.rules.powers[turn.power].effect not in _REPLACING:
        raise InputError("'power' must be one that replaces a colony")
    colonies = [colony.tile for colony in player.colonies[: player.colony_count]]
    if table.step == Step.SUCCESSOR and turn.old not in colonies:
        raise InputError("'old' must be one of the seat's colonies")


def read_progress(ruleset: Ruleset, table: Table, progress: Progress) -> None:
    """The seats and the track must have been read."""
    _read_step(table, progress)
    for player in table.players[: ruleset.rules.players]:
        refresh_powers(table, player)
    if progress.military is not None:
        table.players[progress.seat].military = progress.military
    table.draws = progress.draws
    _read_turn(ruleset, table, progress)
