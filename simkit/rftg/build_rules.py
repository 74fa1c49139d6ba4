"""Compiles settings, cards and goals into the engine's lookup tables."""

from collections.abc import Sequence

from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.names import identity, name_key
from simkit.core.pieces.language import Power
from simkit.rftg.cards.goal_tiles import GoalTile
from simkit.rftg.cards.records import Recorder, fill_selector
from simkit.rftg.cards.traits import categories_of, powers_in_play, traits_of
from simkit.rftg.catalog import Catalog, Dealer
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Flag, Timing, Trigger, Who
from simkit.rftg.kernel.rules import MAX_DECK, MAX_WILD_CARDS, NO_CARD, Opening, Rules
from simkit.rftg.kernel.setup import CARDS_DEALT, CARDS_KEPT
from simkit.rftg.powers.assembly import tallies_of
from simkit.rftg.powers.keywords import MAX_OWN_KEYWORDS
from simkit.rftg.robot.build_rules import fill_robot
from simkit.rftg.robot.settings import complete
from simkit.rftg.settings import SeatSettings, Settings

FIRST_GOALS_DRAWN = 4
MOST_GOALS_DRAWN = 2


def _varies(power: Power) -> bool:
    """Whether the snapshot of a power can change while its owner's tableau does not."""
    fields = power.fields
    if fields["flags"] & Flag.SCALED == 0:
        return bool(fields["flags"] & Flag.IMPOSED)
    clauses = fields["condition"].clauses if "condition" in fields else []
    tallies = [tally for tally in tallies_of(fields) if not tally.reads_production]
    own = all(tally.reads_tableaus_only and tally.whose == Who.YOU for tally in tallies)
    return bool(fields["flags"] & Flag.IMPOSED) or not own or any(c.lead for c in clauses)


def _fill_powers(rules: Rules, recorder: Recorder) -> None:
    problems, catalog = {}, recorder.catalog
    for number, (card, power) in catalog.powers.items():
        record = rules.powers[number]
        try:
            recorder.fill_power(record, card, power)
        except InputError as error:
            place = f"card {catalog.names[card]!r}: {power.timing.name.lower()}"
            problems[place, str(error)] = error.at(place)
        if not rules.prestige:
            # It would give none in any case, and now no bot expects it to.
            record.prestige = min(0, record.prestige)
        if card == NO_CARD:
            continue
        printed = rules.cards[card]
        if printed.first_power == 0:
            printed.first_power = printed.first_bonus = number
        printed.end_bonus = number + 1
        printed.first_bonus += power.timing != Timing.BONUS
        printed.discards_itself |= record.price.this_card
        printed.arrives |= record.trigger == Trigger.ARRIVAL
        if power.effect == Effect.GATHER_GOODS:
            printed.depot, printed.holds = True, record.kinds
        rules.varying |= _varies(power)
    raise_all(problems.values())


def _fill_cards(rules: Rules, catalog: Catalog) -> None:
    rules.card_count = catalog.size
    for card in catalog.cards.values():
        powers = powers_in_play(card, rules.takeovers)
        copies = catalog.copies(card.name)
        traits, categories = traits_of(card, powers), categories_of(card, powers)
        keywords = sum(catalog.keywords.get(name_key(word), 0) for word in card.keywords)
        for number in copies:
            printed = rules.cards[number]
            printed.identity = identity(card.name, catalog.copy_number(number))
            printed.traits, printed.keywords, printed.categories = traits, keywords, categories
            printed.number, printed.design, printed.holds = number, copies[0], traits & ANY_KIND
            printed.cost, printed.vp, printed.prestige = card.cost, card.vp, card.prestige
            printed.wild = card.kind == "any"
            printed.start_world = card.start_world is not None
            printed.start_number = card.start_world or 0


def _fill_goals(
    rules: Rules, settings: Settings, tiles: Sequence[GoalTile], recorder: Recorder
) -> None:
    rules.goal_count = len(tiles)
    drawn = settings.goals is True
    rules.first_goals = FIRST_GOALS_DRAWN if drawn else len(tiles)
    rules.most_goals = MOST_GOALS_DRAWN if drawn else len(tiles)
    house = settings.house
    for goal, tile in zip(rules.goals, tiles, strict=False):
        goal.identity = identity(tile.name)
        goal.most = tile.type == "most"
        goal.vp, goal.tied_vp = tile.points(house)
        goal.tableau_only = all(
            clause.tally.reads_tableaus_only or (clause.tally.reads_military and not rules.varying)
            for clause in tile.parsed.clauses
        )
        with mistakes_at(f"goal {tile.name!r}"):
            recorder.fill_condition(goal.condition, tile.parsed)


def _fill_opening(opening: Opening, seat: SeatSettings, dealer: Dealer) -> None:
    catalog = dealer.catalog
    if seat.start_world is not None:
        opening.start_world = dealer.take(seat.start_world)
        if catalog.cards[catalog.names[opening.start_world]].start_world is None:
            raise InputError(f"{seat.start_world!r} is not a start world; list it under 'tableau'")
    opening.exact = seat.exact_hand is not None
    lists = [
        (opening.hand, seat.exact_hand or seat.hand),
        (opening.extra, seat.extra_cards),
        (opening.tableau, seat.tableau),
    ]
    for numbers, names in lists:
        for index, name in enumerate(names):
            numbers[index] = dealer.take(name)
    placed = catalog.named(opening.tableau[: len(seat.tableau)])
    raise_all(
        f"a tableau holds only one {name!r}"
        for name in dict.fromkeys(placed)
        if placed.count(name) > 1 and catalog.cards[name].type == "development"
    )


def _fill_presets(rules: Rules, dealer: Dealer) -> None:
    cards = dealer.catalog.cards.values()
    for number in range(1, rules.players + 1):
        worlds = [card for card in cards if card.start_world == number]
        hand = [card for card in cards if card.preset_hand == number]
        if (
            len(worlds) != 1
            or len(hand) != CARDS_KEPT
            or any(c.start_world is not None for c in hand)
        ):
            raise InputError(
                f"preset_hands: there is no preset hand {number}, which takes start world "
                f"{number} and {CARDS_KEPT} other cards marked with its number"
            )
        for index, card in enumerate(hand):
            rules.openings[number - 1].hand[index] = dealer.take(card.name)


def _check_start_worlds(rules: Rules, dealer: Dealer) -> None:
    needed = sum(opening.start_world == NO_CARD for opening in rules.openings[: rules.players])
    numbers = [
        rules.cards[card].start_number
        for card in range(1, rules.card_count + 1)
        if rules.cards[card].start_world and card not in dealer.taken
    ]
    red = sum(number % 2 for number in numbers)
    if rules.start_world_choice and min(red, len(numbers) - red) < needed:
        raise InputError(
            f"start_world_choice: {needed} players need {needed} red (odd) and {needed} blue "
            f"(even) start worlds, but there are {red} and {len(numbers) - red}"
        )
    if len(numbers) < needed:
        raise InputError(
            f"cards: {needed} players need a start world, but there are {len(numbers)}"
        )


def _check_deck(settings: Settings, catalog: Catalog) -> None:
    least = settings.seat_count * (CARDS_DEALT + 4)
    problems = []
    if not least <= catalog.size <= MAX_DECK:
        problems.append(
            f"cards: a deck for {settings.seat_count} players has {least} to {MAX_DECK} cards, "
            f"not {catalog.size}"
        )
    wild = sum(card.copies for card in catalog.cards.values() if card.kind == "any")
    if wild > MAX_WILD_CARDS:
        problems.append(f"cards: at most {MAX_WILD_CARDS} can be of kind 'any', not {wild}")
    if (own := len(catalog.keywords)) > MAX_OWN_KEYWORDS:
        problems.append(f"cards: at most {MAX_OWN_KEYWORDS} keywords can be your own, not {own}")
    raise_all(problems)


def build_rules(settings: Settings, catalog: Catalog, goals: Sequence[GoalTile]) -> Rules:
    """The engine checks nothing, so whatever could trouble it is refused here."""
    _check_deck(settings, catalog)
    rules = Rules()
    rules.players, rules.choosers = settings.seat_count, settings.players
    rules.solitaire = settings.robot is not None
    rules.actions = 2 if settings.advanced else 1
    rules.start_world_choice = bool(settings.start_world_choice)
    rules.preset_hands = settings.preset_hands
    rules.takeovers = settings.takeovers
    rules.prestige = settings.prestige
    rules.mix = settings.mixes_explored
    rules.draft_pack = settings.draft_pack
    rules.round_limit = settings.round_limit
    rules.chip_pool = settings.chip_pool
    rules.tableau_end = settings.house.tableau_end
    rules.hand_limit = settings.house.hand_limit
    _fill_cards(rules, catalog)
    recorder = Recorder(rules, catalog)
    _fill_powers(rules, recorder)
    _fill_goals(rules, settings, goals, recorder)
    dealer = Dealer(catalog)
    if settings.preset_hands:
        _fill_presets(rules, dealer)
    for seat, fixed in sorted(settings.seats.items()):
        with mistakes_at(f"seats.{seat}"):
            _fill_opening(rules.openings[int(seat)], fixed, dealer)
    if settings.robot is not None:
        fill_robot(rules, complete(settings.robot), dealer, fill_selector)
    _check_start_worlds(rules, dealer)
    return rules
