"""Powers made of random parts print, parse back, and do what a plain evaluator says."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from simkit.rftg.cards.card import POWER_COLUMNS
from simkit.rftg.powers.language import parse_power
from tests.rftg.powers import plain_parts
from tests.rftg.powers.plain_game import NUMBERS, Game, Power
from tests.rftg.powers.random_parts import (
    COLUMNS_OF,
    DEEDS,
    EVENTS,
    GOALS,
    Inventor,
    PowerInventor,
    plain_cards,
    random_game,
    random_seats,
)
from tests.rftg.table import position

DECKS, POWERS, POSITIONS = 16, 100, 3
MOST_DRAWN = 100
"""Beyond this a hand might fill, or the supply run out."""
COUNTS = [
    *("cards", "sets", "goods", "goods of a kind", "kinds of good", "chips", "prestige", "goals"),
    *("hand", "military", "negative military", "kinds", "phases", "rounds", "rivals", "players"),
    *("rivals' hands", "in rivals' tableaus", "in all tableaus", "that rivals have"),
]
DESCRIPTIONS = ["words", "own keyword", *(tail.label for tail in plain_parts.tails(1))]
CLAUSES = ["N+", "or more", "or fewer", "or less", "exactly", "no", "a", "the most", "the fewest"]
CONDITIONS = {"count": COUNTS, "description": DESCRIPTIONS, "condition": [*CLAUSES, "and", "or"]}
EVERY_PART = {
    **CONDITIONS,
    "effect": COLUMNS_OF,
    "column": [*plain_parts.PHASES, "other", "bonus"],
    "who": ["you", "each rival", "each player"],
    "price": ["cards", "chips", "goods", "prestige", "this_card"],
    "priced": [*NUMBERS, *DEEDS],
    "scope": ["cost", "military", "draw more"],
    "trigger": [*EVENTS, "start", "end", "arrival", "this world", None],
    "actor": ["you", "a rival", "any player"],
    "limit": ["uses", "count"],
    "consume": ["mixed kinds"],
    "in turn": ["produced"],
    "count": [
        *COUNTS,
        *("produced", "kinds produced", "hand-limit discards", "by rivals", "rivals who chose"),
        "rounded down",
    ],
    "condition": [
        *CONDITIONS["condition"],
        *("if you chose", "unless you chose", "if a rival chose", "unless a rival chose"),
    ],
}


def rarely_reached(parts, reached):
    labels = [f"{role}: {name}" for role, names in parts.items() for name in names]
    return {label: reached[label] for label in labels if reached[label] < 2}


def scenario_of(cards, goals):
    return {
        "set": "brink_of_war",
        "cards": {card.name: card.row() for card in cards},
        "goal_tiles": goals,
        "goals": list(goals),
    }


def state_of(game, scenario):
    players = [
        {
            "tableau": [card.name for card in seat.tableau],
            "goods": [card.name for card in seat.worlds_with_goods()],
            "hand": [card.name for card in seat.hand],
            "actions": [seat.action] * bool(seat.action),
            "chips": seat.chips,
            "prestige": seat.prestige,
            "goals": seat.goals,
        }
        for seat in game.seats
    ]
    keys = {"round": game.round, "first_seat": game.first_seat}
    return position(*players, phase=game.phase, scenario=scenario, **keys)


def fixed_choice(decision, hand, card):
    """The pick that `plain_game` takes for granted. `hand` is the seat's first hand."""
    by_card = {option.card: option for option in decision.options}
    by_kind = {option.kind: option for option in reversed(decision.options)}
    if decision.kind in ("develop", "settle"):
        return next((by_card[name] for name in hand if name in by_card), by_kind["pass"])
    if decision.kind in ("discard", "pay", "hand_limit"):
        return max(decision.options, key=lambda o: hand.index(o.card) if o.card in hand else 99)
    if decision.kind == "settle_power":
        return by_kind["pass"]
    if decision.kind in ("consume", "discount") and card in by_card:
        return by_card[card]
    return decision.options[0]


def outcome_of(game, scenario):
    state, offered = state_of(game, scenario), {}
    hands = [[card.name for card in seat.hand] for seat in game.seats]
    while (decision := state.decision()) and decision.kind != "action":
        hand = hands[decision.seat]
        names = {option.card for option in decision.options} & set(hand)
        if decision.kind in ("develop", "settle") and names:
            offered[decision.seat] = names
        state.apply(fixed_choice(decision, hand, game.card.name))
    state.check()
    seats = [
        {
            "tableau": list(empire.tableau),
            "goods": list(empire.goods),
            "hand": empire.hand_size,
            "chips": empire.chips,
            "prestige": empire.prestige,
            "military": empire.military,
            "score": empire.score,
        }
        for empire in state.players
    ]
    return {"seats": seats, "discards": state.discard_size, "offered": offered}


def without_the_power(game):
    seats = [
        replace(seat, tableau=[*seat.tableau], goods={*seat.goods}, hand=[*seat.hand], produced=[])
        for seat in game.seats
    ]
    owner, idle = seats[game.seats.index(game.owner)], Power("bonus", "bonus")
    return Game(seats, owner, game.card, idle, game.phase, game.round, game.first_seat)


def inventors(seed):
    rng = random.Random(seed)
    return rng, [PowerInventor(rng, f"Idea {number}") for number in range(POWERS)]


@pytest.mark.mostly_python
def test_a_power_prints_and_parses_back_whatever_the_order_of_its_parts():
    for seed in range(DECKS):
        for power in (inventor.power for inventor in inventors(seed)[1]):
            timing = POWER_COLUMNS[power.column]
            parsed = parse_power(timing, power.text())
            for text in (str(parsed), power.text(reversed).upper()):
                again = parse_power(timing, text)
                assert (again.effect, again.fields) == (parsed.effect, parsed.fields), text
            assert parse_power(timing, str(parsed)) == parsed


@pytest.mark.mostly_python
def test_a_power_has_the_effect_that_the_plain_evaluator_gives():
    reached = Counter()
    goals = {name: {"type": "first", "condition": "99+ goals"} for name in GOALS}
    for seed in range(DECKS):
        rng, ideas = inventors(seed)
        cards = plain_cards(rng)
        scenario = scenario_of(cards + [idea.card for idea in ideas], goals)
        for idea in ideas * POSITIONS:
            game = random_game(rng, cards, idea)
            outcome, idle = outcome_of(game, scenario), without_the_power(game)
            game.play()
            idle.play()
            if game.drawn <= MOST_DRAWN:
                assert outcome == game.outcome(), f"{idea.power.column}: {idea.power.text()}"
                reached.update(idea.labels if game.outcome() != idle.outcome() else ())
    assert rarely_reached(EVERY_PART, reached) == {}


def test_a_goal_goes_to_those_who_meet_its_condition():
    reached = Counter()
    for seed in range(8):
        rng = random.Random(seed)
        cards, goals, ideas = plain_cards(rng), {}, {}
        while len(goals) < 40:
            idea, name, least = Inventor(rng, on_a_card=False), f"Aim {len(goals)}", len(goals) % 4
            part = idea.count(own=True) if least == 1 else idea.condition()
            text = f"2+ {part.spelled(True)}" if least == 1 else part.text
            if "goal" not in text:  # One would then depend on the order of the others.
                goals[name] = {"type": "most" if least == 1 else "first", "condition": text}
                ideas[name] = (part, idea.labels)
        for _ in range(12):
            seats = [replace(seat, goals=[]) for seat in random_seats(rng, cards, "select")]
            game = Game(seats, None, None, Power("bonus", "bonus"), "select", rng.randint(1, 4), 0)
            game.count_military()
            empires = state_of(game, scenario_of(cards, goals)).players
            for name, (part, labels) in ideas.items():
                met = [part.meaning(game, seat) for seat in seats]
                if goals[name]["type"] == "most":
                    met = [n >= 2 and n == max(met) and met.count(n) == 1 for n in met]
                assert [name in empire.goals for empire in empires] == met, goals[name]
                reached.update(labels if any(met) else ())
    assert rarely_reached(CONDITIONS, reached) == {"count: goals": 0}
