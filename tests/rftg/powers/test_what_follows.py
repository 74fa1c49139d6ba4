"""Replays, the bots and the tuner each follow a composed power, part by part."""

from pathlib import Path

import pytest

from simkit.core.compiling.native import ref
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel.parts import Effect, Measure
from simkit.rftg.kernel.table import Step
from simkit.rftg.tunables import card_tunables
from simkit_bots.human import HumanBot
from simkit_bots.rftg.features import likeness
from simkit_bots.rftg.features.likeness import Known
from tests.bots.support import pick
from tests.rftg.powers.designs import new_cards
from tests.rftg.table import options, position

FILLER = ["Rebel Outpost", "Rebel Underground", "New Survivalists"]


def game_with(**cells):
    return RaceForTheGalaxy.from_settings(new_cards(New=cells) | {"players": 2}, Path())


def story(cells, own, rival, picks=()):
    players = [{"tableau": ["Old Earth", "New"], **own}, {"tableau": ["Rebel Base"], **rival}]
    phase = own["actions"][0].split("_")[0]
    data = {"scenario": new_cards(New=cells), "phase": phase, "players": players}
    game = RaceForTheGalaxy.from_settings(new_cards(New=cells) | {"players": 2}, Path())
    return RaceForTheGalaxy(game.variant, data).tell(0, 0, bytes(picks), ["a", "b"]).text


def test_a_replay_names_the_power_that_strikes_a_rival():
    text = story(
        {"consume": "each rival discards 1 card"},
        {"actions": ["consume_2x"]},
        {"hand": ["Gem World"]},
    )
    assert "Seat 0 uses New (each rival discards 1 card)." in text
    assert (
        "Seat 1 is affected by seat 0's New (each rival discards 1 card); discards Gem World."
        in text
    )


def test_a_replay_says_what_a_count_came_to():
    own = {
        "actions": ["settle"],
        "hand": ["Public Works", "Drop Ships", "Export Duties", "Space Marines"],
    }
    text = story({"settle": "military +1 per 2 cards in hand"}, own, {})
    assert "Seat 0 has in force New (military +1 per 2 cards in hand), 2 times over." in text


def test_a_replay_lists_explored_cards_once_when_they_mix_with_the_hand():
    own = {"actions": ["explore_+5"], "hand": ["Public Works"]}
    text = story({"explore": "mix with hand"}, own, {})
    seen = next(line for line in text.splitlines() if "Seat 0 sees" in line)
    assert seen.endswith("; mixes them with the hand.")
    assert seen.count(", ") - seen.count(", Inc") == 6


def test_a_person_is_told_which_power_makes_them_discard(monkeypatch, capsys):
    cells = {"develop": "each rival discards 1 card; each rival has cost +1"}
    state = position(
        {"tableau": ["Old Earth", "New"], "actions": ["develop"]},
        {"hand": FILLER},
        scenario=new_cards(New=cells) | {"goals": ["Galactic Riches"]},
    )
    answers = iter(["?galactic riches", "1"])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    HumanBot().choose(state.observation(), state.decision())
    shown = capsys.readouterr().out
    assert "Choose a card to discard, for seat 0's New (each rival discards 1 card):" in shown
    assert "In force: seat 0's New (each rival has cost +1)." in shown
    assert shown.count("Galactic Riches (first: 4+ goods)") == 2


@pytest.mark.parametrize(
    ("column", "better", "worse"),
    [
        ("explore", "none", "see 1 fewer"),
        ("develop", "none", "cost +1"),
        ("other", "none", "hand limit -2"),
        ("produce", "none", "each rival gains 1 card"),
        ("produce", "none", "lose 1 VP"),
        ("consume", "each rival discards 1 card", "none"),
        ("settle", "each rival has cost +1", "none"),
        ("develop", "gain 3 cards after placing this card", "none"),
        ("develop", "gain 1 card after a rival places a development", "none"),
        ("develop", "may spend 1 chip for cost -2", "may spend 3 chips for cost -2"),
        ("produce", "gain 1 card", "gain 1 card if you chose this phase"),
        ("produce", "gain 1 card per card", "gain 1 card per 4 cards"),
        ("produce", "gain 1 card with a Rebel world", "gain 1 card with an Uplift world"),
        ("explore", "see 2 more per Rebel world", "see 2 more per Alien world"),
        ("consume", "1 Genes good + 1 Rare good for 4 VP", "1 Genes good + 1 Rare good for 1 VP"),
        ("bonus", "1 per 2 cards", "-1 per 2 cards"),
    ],
)
@pytest.mark.parametrize("names", [("A", "B"), ("B", "A")])
def test_the_heuristic_prefers_the_better_of_two_cards_that_differ_in_one_part(
    column, better, worse, names
):
    cards = {
        name: {"vp": 9, column: text} for name, text in zip(names, (better, worse), strict=True)
    }
    own = {"tableau": ["Old Earth", "Rebel Miners", "Rebel Warrior Race"], "hand": ["A", "B"]}
    state = position(own | {"actions": ["develop"]}, scenario=new_cards(**cards))
    assert pick("heuristic", state) == f"place:{names[0]}"


@pytest.mark.parametrize(
    ("power", "used"),
    [
        ("may spend 1 chip for 3 cards", True),
        ("may spend 5 chips for 1 card", False),
        ("may spend 1 chip so that each rival discards 3 cards", True),
        ("may spend 1 chip so that each rival gains 3 cards", False),
    ],
)
def test_the_heuristic_pays_a_price_only_for_more_than_it_is_worth(power, used):
    own = {"tableau": ["Old Earth", "New"], "chips": 5, "actions": ["develop"]}
    state = position(own, scenario=new_cards(New={"develop": power}))
    assert options(state) == [f"use:New:{power}", "pass"]
    assert pick("heuristic", state) == options(state)[not used]


def like(column, text):
    game = game_with(**{column: text})
    rules, found = game.variant.rules, likeness.Likeness()
    card = rules.cards[game.variant.catalog.copies("New")[0]]
    likeness.liken(rules, ref(rules.powers[card.first_power]), found)
    return found


@pytest.mark.parametrize(
    ("column", "text", "known", "least", "most"),
    [
        ("settle", "military +1 per military world", Known.MILITARY_PER, 100, 100),
        ("explore", "see 1 more per Alien world", Known.SEE_MORE, 100, 100),
        ("explore", "see 1 fewer", Known.SEE_MORE, -100, -100),
        ("develop", "cost +1", Known.DISCOUNT, -100, -100),
        ("produce", "each rival gains 1 card", Known.GAIN, -100, -100),
        ("consume", "each rival discards 1 card", Known.GAIN, 100, 100),
        ("produce", "gain 1 card if you chose this phase", Known.GAIN, 10, 60),
        ("develop", "gain 1 card after a rival places a card", Known.GAIN_AFTER, 100, 100),
        ("develop", "may spend 1 chip for cost -2", Known.PRICED_DISCOUNT, 100, 100),
        ("bonus", "1 per 2 developments", Known.SCORE_PER_CARD, 50, 50),
    ],
)
def test_the_net_sees_a_new_power_as_so_much_of_one_that_it_knows(column, text, known, least, most):
    found = like(column, text)
    assert found.effect == known
    assert least <= found.weight <= most


def test_the_net_is_shown_a_drawback_as_fewer_points_too():
    game = game_with(develop="cost +1", explore="see 2 fewer")
    card = game.variant.catalog.copies("New")[0]
    assert likeness.drawback_points(game.variant.rules, card) == likeness.DRAWBACK_POINTS + 2


def test_the_net_takes_what_placing_a_card_gives_back_as_printed_on_it():
    game = game_with(develop="gain 1 VP + 3 cards after placing this card")
    rules, card = game.variant.rules, game.variant.catalog.copies("New")[0]
    assert (likeness.refund(rules, card, False), likeness.refund(rules, card, True)) == (3, 1)
    assert like("develop", "gain 3 cards after placing this card").weight == 0


def test_no_effect_step_or_measure_reaches_the_net_by_its_own_number():
    """Each has a place in the tables by name, and one that is not listed is not shown."""
    assert len(likeness.NEAREST) == len(Effect)
    assert [e for e in Effect if likeness.NEAREST[e] == Known.NONE] == [Effect.NONE]
    assert max(likeness.NEAREST_STEP) == Step.MIXED < max(Step)
    assert max(likeness.NEAREST_MEASURE) == Measure.HAND_LIMIT_DISCARDS < max(Measure)
    assert likeness.nearest_known("A_NEW_EFFECT") == Known.NONE


def steps(column, text):
    card = game_with(**{column: text}).variant.catalog.cards["New"]
    (tunable,) = (each for each in card_tunables(card) if each.path[-1] == column)
    return {way[0] for way in tunable.ways}, {step for way in tunable.ways for step in way}


@pytest.mark.parametrize(
    ("column", "text", "first_steps"),
    [
        (
            "settle",
            "military +2 per 3 cards in hand",
            ["+1 per 3", "+3 per 3", "+2 per 2", "+2 per 4"],
        ),
        (
            "settle",
            "military +2 with 3+ worlds",
            ["+1 with 3+", "+3 with 3+", "+2 with 2+", "+2 with 4+"],
        ),
        (
            "develop",
            "may spend 2 chips for cost -2",
            ["1 chip for cost -2", "3 chips", "cost -1", "cost -3"],
        ),
        (
            "settle",
            "cost -2 on a world costing 4 or more",
            ["-1 on", "-3 on", "costing 3", "costing 5"],
        ),
        ("consume", "each rival discards 2 cards", ["discards 1 card", "discards 3 cards"]),
    ],
)
def test_the_tuner_steps_each_number_of_a_power_both_ways(column, text, first_steps):
    first, every = steps(column, text)
    assert len(first) == len(first_steps)
    assert all(any(words in step for step in first) for words in first_steps)
    assert "" in every


def test_the_tuner_never_offers_a_power_that_does_nothing():
    assert not any("+0" in step for step in steps("settle", "each rival has military +1")[1])
