"""Setting up: start worlds, opening hands and start powers."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.keys import Purpose, derive
from simkit.rftg.kernel.goals import draw_goals
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import draw, note_hand_kept, place_new, save, to_discards, to_hand
from simkit.rftg.kernel.options import Move, go_to, next_seat, offer, offer_each
from simkit.rftg.kernel.parts import Effect, Trigger
from simkit.rftg.kernel.prices import ask_discards
from simkit.rftg.kernel.robot_mat import set_up_robot
from simkit.rftg.kernel.rules import NO_CARD, OPENING_CARDS, ROBOT_SEAT, Opening, face
from simkit.rftg.kernel.snapshot import refresh_powers
from simkit.rftg.kernel.supply import Stack, everyone, form_supply, gather, note, push, put, shuffle
from simkit.rftg.kernel.table import NO_HOME, Player, Step, Table, Zone, owns, player_at, power_at
from simkit.rftg.kernel.triggers import arrive, go_on

CARDS_DEALT = 6
CARDS_KEPT = 4
RED, BLUE, EITHER = 0, 1, 2


def colour_of(table: Table, world: int) -> int:
    """Odd start worlds are red, negative ones included."""
    return RED if face(table.rules, world).start_number & 1 else BLUE


def opening_of(table: Table, player: Player) -> Opening:
    """What the scenario fixes for a player. A preset hand goes with its start world."""
    number = player.seat
    if table.rules.preset_hands:
        number = face(table.rules, player.offered[0]).start_number - 1
    return ref(table.rules.openings[number])


def _reserve(table: Table, player: Player, card: int) -> None:
    if card != NO_CARD:
        put(table, card, Zone.ASIDE, player.seat, everyone(table))
        table.spots[card].home = player.seat


def _reserve_opening(table: Table, player: Player) -> None:
    opening = opening_of(table, player)
    for index in range(OPENING_CARDS):
        _reserve(table, player, opening.hand[index])
        _reserve(table, player, opening.extra[index])
        _reserve(table, player, opening.tableau[index])


def _offer_world(table: Table, player: Player, place: int, world: int, known: int) -> None:
    player.offered[place] = world
    put(table, world, Zone.OFFERED, player.seat, known)
    table.spots[world].home = player.seat
    note(table, Event.OFFERED, player.seat, world, 0)


def _next_world(table: Table, worlds: Stack, colour: int) -> int:
    for world in worlds.cards[: worlds.size]:
        if table.spots[world].zone == Zone.BOX and colour in (EITHER, colour_of(table, world)):
            return world
    return NO_CARD


def _deal_to_robot(table: Table, worlds: Stack) -> None:
    """It comes first, since it can play only a world that has a tile."""
    robot = player_at(table, ROBOT_SEAT)
    for world in worlds.cards[: worlds.size]:
        free = table.spots[world].zone == Zone.BOX and face(table.rules, world).robot_tile > 0
        if free and robot.offered[0] == NO_CARD:
            _offer_world(table, robot, 0, world, everyone(table))
    robot.start_world = robot.offered[0]


def _deal_start_worlds(table: Table) -> None:
    """The scenario's checks make sure that there are enough of each colour."""
    rules = table.rules
    worlds = Stack()
    for card in range(1, rules.card_count + 1):
        printed = face(rules, card)
        preset = 1 <= printed.start_number <= rules.players and printed.design == card
        if printed.start_world and (preset or not rules.preset_hands):
            push(worlds, card)
    shuffle(table, worlds, derive(table.key, Purpose.SETUP))
    if rules.solitaire:
        _deal_to_robot(table, worlds)
    for seat in range(rules.players):
        player = player_at(table, seat)
        if player.offered[0] != NO_CARD:
            continue
        if rules.start_world_choice:
            _offer_world(table, player, RED, _next_world(table, worlds, RED), 1 << seat)
            _offer_world(table, player, BLUE, _next_world(table, worlds, BLUE), 1 << seat)
        else:
            _offer_world(table, player, 0, _next_world(table, worlds, EITHER), everyone(table))
        if rules.preset_hands:
            _reserve_opening(table, player)


def begin_setup(table: Table) -> None:
    """Set out chips, goals and start worlds, and shuffle the other cards."""
    rules = table.rules
    table.chip_pool = rules.chip_pool
    draw_goals(table)
    for card in range(1, rules.card_count + 1):
        table.spots[card].home = NO_HOME
    for seat in range(rules.players):
        player = player_at(table, seat)
        player.seat, player.robot = seat, seat >= rules.choosers
        if not rules.preset_hands:
            _reserve_opening(table, player)
            if rules.openings[seat].start_world != NO_CARD:
                _offer_world(table, player, 0, rules.openings[seat].start_world, everyone(table))
    _deal_start_worlds(table)
    rest = Stack()
    gather(table, rest, Zone.BOX, 0)
    form_supply(table, 0, rest)
    table.step = Step.DEAL_PACKS if rules.draft_pack else Step.DEAL_HANDS


def step_deal_hands(table: Table) -> None:
    """Deal six cards each, counting any that the scenario fixes. Preset hands are no secret."""
    preset = table.rules.preset_hands
    for seat in range(table.rules.choosers):
        player = player_at(table, seat)
        for card in opening_of(table, player).hand[:OPENING_CARDS]:
            if card != NO_CARD:
                to_hand(table, player, card, everyone(table) if preset else 0, Event.DREW)
        if not (preset or table.rules.openings[seat].exact):
            draw(table, player, CARDS_DEALT - player.hand.size)
    go_to(table, Step.START_WORLD, 0)


def step_start_world(table: Table, player: Player) -> None:
    """Choose between the start worlds dealt."""
    for world in player.offered[:2]:
        if world != NO_CARD:
            offer(table, Move.START, world)


def pick_start_world(table: Table, player: Player, world: int) -> None:
    """With a choice, worlds are revealed after the discards; otherwise they were dealt face up."""
    player.start_world = world
    choice = table.rules.start_world_choice
    next_seat(table, Step.START_WORLD, Step.OPENING_DISCARDS if choice else Step.REVEAL_START)


def step_opening_discards(table: Table, player: Player) -> None:
    """Discard down to four cards."""
    if player.hand.size > CARDS_KEPT and not table.rules.openings[player.seat].exact:
        ask_discards(table, player.hand.size - CARDS_KEPT, Step.OPENING_DISCARDS)
    else:
        choice = table.rules.start_world_choice
        next_seat(table, Step.OPENING_DISCARDS, Step.REVEAL_START if choice else Step.START_POWERS)


def step_reveal_start(table: Table) -> None:
    """Timing runs clockwise from the lowest-numbered start world for the whole game."""
    lowest = face(table.rules, table.players[0].start_world).start_number
    for seat in range(table.rules.choosers):
        player = player_at(table, seat)
        for world in player.offered[:2]:
            if world != NO_CARD and world != player.start_world:
                to_discards(table, player, world, 1 << seat)
        if face(table.rules, player.start_world).start_number < lowest:
            lowest = face(table.rules, player.start_world).start_number
            table.first_seat = seat
    if table.rules.solitaire:
        set_up_robot(table, player_at(table, ROBOT_SEAT))
    for seat in range(table.rules.choosers):
        player = player_at(table, seat)
        place_new(table, player, player.start_world)
        for card in opening_of(table, player).tableau[:OPENING_CARDS]:
            if card != NO_CARD:
                place_new(table, player, card)
        refresh_powers(table, player)
    choice = table.rules.start_world_choice
    go_to(table, Step.START_POWERS if choice else Step.OPENING_DISCARDS, 0)


def _start_power(table: Table, player: Player, effect: int) -> int:
    """These powers work only on the player's start world."""
    printed = face(table.rules, player.start_world)
    total = 0
    for number in range(printed.first_power, printed.first_bonus):
        if power_at(table, number).effect == effect:
            total += power_at(table, number).amount
    return total


def step_start_powers(table: Table, player: Player) -> None:
    """After the opening discards, a start world counts as just placed."""
    arrive(table, player, player.start_world, Trigger.ARRIVAL | Trigger.SETUP, False)
    go_on(table, player, Step.START_DISCARDS)


def step_start_discards(table: Table, player: Player) -> None:
    """A start world may ask for more discards, then for cards to save."""
    table.task.count = _start_power(table, player, Effect.START_SAVE)
    ask_discards(table, _start_power(table, player, Effect.START_DISCARD), Step.START_SAVE)


def step_start_save(table: Table, player: Player) -> None:
    """After that, the hand is complete but for cards that the scenario adds."""
    can_save = player.hand.size > 0 and owns(table, player, player.start_world)
    if table.task.count > 0 and can_save:
        offer_each(table, Move.SAVE, player.hand)
        return
    for card in opening_of(table, player).extra[:OPENING_CARDS]:
        if card != NO_CARD:
            to_hand(table, player, card, everyone(table), Event.DREW)
    note_hand_kept(table, player)
    next_seat(table, Step.START_POWERS, Step.END_PHASE)


def pick_start_save(table: Table, player: Player, card: int) -> None:
    """Put a card under the start world."""
    note(table, Event.HELD, player.seat, card, 0)
    save(table, player, card, player.start_world)
    table.task.count -= 1
