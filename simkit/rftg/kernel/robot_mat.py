"""What the solitaire robot does in each phase. Its hand is its face-down draw stack."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Rule, Verb, because, enter
from simkit.rftg.kernel.moves import (
    add_card,
    discard_all,
    discard_from_tableau,
    flip,
    gain_chips,
    gain_prestige,
    join_tableau,
    remove_card,
    to_discards,
)
from simkit.rftg.kernel.parts import Selector, Trait
from simkit.rftg.kernel.robot_dice import EXPLORE_SPACES
from simkit.rftg.kernel.rules import NO_CARD, ROBOT_SEAT, Face, MatRow, Tile, face, fits, has_trait
from simkit.rftg.kernel.supply import everyone, note, put, take_to_look_at
from simkit.rftg.kernel.table import (
    MAX_HAND,
    MAX_TABLEAU,
    Action,
    Phase,
    Player,
    Table,
    Zone,
    chose_phase,
    owns,
    player_at,
    tile_of,
)


def draw_to_stack(table: Table, robot: Player, count: int) -> None:
    """Nobody sees these cards."""
    before = robot.hand.size
    for _ in range(min(count, MAX_HAND - before)):
        card = take_to_look_at(table, robot.seat)
        if card != NO_CARD:
            add_card(robot.hand, card)
            put(table, card, Zone.HAND, robot.seat, 1 << robot.seat)
            enter(table, Verb.DREW, robot.seat, card, 1)
    if robot.hand.size > before:
        note(table, Event.STACKED, robot.seat, robot.hand.size - before, robot.hand.size)


def change_credit(table: Table, robot: Player, amount: int) -> None:
    """An increase past the end of the track is lost."""
    credit = min(table.rules.robot.max_credit, robot.credit + amount)
    if credit != robot.credit:
        note(table, Event.CREDIT, robot.seat, credit - robot.credit, credit)
    robot.credit = credit


def _grow_economy(table: Table, robot: Player, amount: int) -> None:
    economy = min(table.rules.robot.max_economy, robot.economy + amount)
    if economy != robot.economy:
        note(table, Event.ECONOMY, robot.seat, economy - robot.economy, economy)
    robot.economy = economy


def set_up_robot(table: Table, robot: Player) -> None:
    """Its start world gives it no good, and settles its tracks and its draw stack."""
    tile = tile_of(table, robot)
    join_tableau(table, robot, robot.start_world)
    gain_prestige(table, robot, face(table.rules, robot.start_world).prestige)
    robot.face = tile.face
    change_credit(table, robot, tile.credit)
    _grow_economy(table, robot, tile.economy + tile.extra_economy)
    draw_to_stack(table, robot, tile.cards)


def count_placed(table: Table, robot: Player, cards: Selector) -> int:
    """The cards of its tableau that fit a description."""
    count = 0
    for card in robot.tableau.cards[: robot.tableau.size]:
        count += fits(table.rules, cards, card)
    return count


def _place(table: Table, robot: Player, card: int) -> None:
    join_tableau(table, robot, card)
    earned = fits(table.rules, tile_of(table, robot).prestige_for_placing, card)
    gain_prestige(table, robot, face(table.rules, card).prestige + earned)


def _price(table: Table, tile: Tile, row: MatRow, card: int) -> int:
    """The credit that a flipped card costs, or -1 if it is not what the robot is looking for."""
    if fits(table.rules, tile.never_places, card):
        return -1
    if table.phase in (Phase.SETTLE, Phase.SETTLE_2):
        wanted = fits(table.rules, row.settles, card) or fits(table.rules, row.also_settles, card)
        return row.settle_cost if wanted and has_trait(table.rules, card, Trait.WORLD) else -1
    if not has_trait(table.rules, card, Trait.DEVELOPMENT):
        return -1
    return row.six_cost if has_trait(table.rules, card, Trait.SIX_COST) else row.develop_cost


def _flip_to_find(table: Table, robot: Player, row: MatRow) -> None:
    """A card that it cannot pay for is discarded like any other."""
    while robot.hand.size > 0 and robot.tableau.size < MAX_TABLEAU:
        card = robot.hand.cards[0]
        remove_card(robot.hand, card)
        note(table, Event.FLIPPED, robot.seat, card, 0)
        price = _price(table, tile_of(table, robot), row, card)
        if 0 <= price <= robot.credit:
            _place(table, robot, card)
            change_credit(table, robot, -price)
            return
        to_discards(table, robot, card, everyone(table))
        enter(table, Verb.DISCARDED, robot.seat, card, 1)


def _explore(table: Table, robot: Player, tile: Tile, row: MatRow) -> None:
    cards = row.explore_draw
    if robot.actions & EXPLORE_SPACES == EXPLORE_SPACES:
        cards += tile.second_explore_draw
    draw_to_stack(table, robot, cards)
    change_credit(table, robot, row.explore_credit)


def _develop(table: Table, robot: Player, tile: Tile, row: MatRow) -> None:
    if robot.counters < tile.counters and robot.credit >= row.counter_cost:
        robot.counters += 1
        note(table, Event.COUNTER, robot.seat, tile.counter_vp, 0)
        change_credit(table, robot, -row.counter_cost)
    elif robot.credit >= min(row.develop_cost, row.six_cost):
        draw_to_stack(table, robot, row.develop_draw)
        _flip_to_find(table, robot, row)


def will_replace_start_world(table: Table, robot: Player) -> bool:
    """Whether its next Settle action trades its start world for a better one."""
    return tile_of(table, robot).move_vp > 0 and owns(table, robot, robot.start_world)


def _can_replace_start_world(table: Table, tile: Tile, card: int) -> bool:
    printed = face(table.rules, card)
    peaceful = printed.traits & (Trait.WORLD | Trait.MILITARY) == Trait.WORLD
    return peaceful and printed.vp >= tile.move_vp


def _replace_start_world(table: Table, robot: Player, tile: Tile) -> None:
    """It flips from the supply. Misses wait aside, so that the search ends."""
    card = flip(table, robot)
    while card != NO_CARD and not _can_replace_start_world(table, tile, card):
        card = flip(table, robot)
    discard_from_tableau(table, robot, robot.start_world)
    if card != NO_CARD:
        _place(table, robot, card)
    discard_all(table, robot, Zone.ASIDE, robot.seat)
    change_credit(table, robot, tile.move_credit)
    _grow_economy(table, robot, tile.move_economy)


def settle_draws(table: Table, robot: Player, row: MatRow) -> int:
    """The cards that it draws before looking for a world."""
    return row.settle_draw + count_placed(table, robot, tile_of(table, robot).settle_draw_per)


def _settle(table: Table, robot: Player, tile: Tile, row: MatRow) -> None:
    if chose_phase(table, robot) and will_replace_start_world(table, robot):
        _replace_start_world(table, robot, tile)
    elif robot.credit >= row.settle_cost:
        draw_to_stack(table, robot, settle_draws(table, robot, row))
        _flip_to_find(table, robot, row)


def _turn_counter(table: Table, robot: Player, shown: int, other_side: int) -> None:
    if robot.face == shown and other_side != Face.NONE:
        robot.face = other_side
        note(table, Event.TURNED, robot.seat, other_side, 0)


def _consume(table: Table, robot: Player, tile: Tile) -> None:
    """With both actions it scores once, at the higher rate."""
    trades, doubles = robot.actions & Action.CONSUME_TRADE, robot.actions & Action.CONSUME_2X
    rate = tile.trade_vp if trades else tile.consume_response_vp
    gain_chips(table, robot, robot.economy * (tile.double_vp if doubles else rate))
    if trades:
        change_credit(table, robot, tile.trade_credit)
        _turn_counter(table, robot, Face.TRADE, tile.after_trade)
    if doubles and table.rules.prestige and count_placed(table, robot, tile.double_prestige_with):
        gain_prestige(table, robot, 1)
        _grow_economy(table, robot, tile.economy_with_prestige)
    elif doubles:
        _grow_economy(table, robot, tile.double_economy)


def _produce(table: Table, robot: Player, tile: Tile, row: MatRow) -> None:
    _grow_economy(table, robot, row.produce_economy)
    change_credit(table, robot, row.produce_credit)
    if chose_phase(table, robot):
        _turn_counter(table, robot, Face.PRODUCE, tile.after_produce)


def resolve_robot(table: Table) -> None:
    """After the player: the mat's top row if a die is on this phase, and otherwise its bottom."""
    robot, phase = player_at(table, ROBOT_SEAT), table.phase
    if not Phase.EXPLORE <= phase <= Phase.PRODUCE:
        return
    tile = tile_of(table, robot)
    because(table, Rule.ROBOT)
    row = ref(tile.rows[not chose_phase(table, robot)])
    if phase == Phase.EXPLORE:
        _explore(table, robot, tile, row)
    elif phase in (Phase.DEVELOP, Phase.DEVELOP_2):
        _develop(table, robot, tile, row)
    elif phase in (Phase.SETTLE, Phase.SETTLE_2):
        _settle(table, robot, tile, row)
    elif phase == Phase.CONSUME:
        _consume(table, robot, tile)
    else:
        _produce(table, robot, tile, row)
