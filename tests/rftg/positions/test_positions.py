"""Saving, typing and copying positions, and starting a scenario from one."""

import copy
import json
import random
import re
from pathlib import Path

import pytest

from simkit.core.bot import Entrant
from simkit.core.errors import InputError
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.rftg import load_position, new_game, score_tableau
from simkit.rftg.game import RaceForTheGalaxy
from simkit_bots.random_bot import RandomBot
from tests.paths import ROOT
from tests.rftg.kernel.test_hidden import BRINK, each_option_set, outlook
from tests.rftg.table import options, play, position

PAGE = (ROOT / "docs" / "positions.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def example(seat=(), **keys):
    """The page's position, with other values for some of its keys or its first seat's."""
    data = json.loads(blocks("json")[0]) | keys
    if seat:
        data["players"][0] |= seat
    return data


def play_out(state, seed=0):
    rng = random.Random(seed)
    while decision := state.decision():
        state.apply(rng.choice(decision.options))
        state.check()
    return state


def test_the_pages_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("position.json").write_text(blocks("json")[0])
    assert len(blocks("python")) == 2
    for code in blocks("python"):
        exec(code, {})


def test_a_typed_position_is_set_up_as_written():
    state = load_position(example())
    assert (state.round, state.phase, state.chip_pool) == (4, "consume", 22)
    assert options(state) == ["sell:Alpha Centauri", "sell:Gem World"]
    assert [empire.hand_size for empire in state.players] == [1, 3]
    assert (state.discard_size, state.supply_size) == (20, 120 - 20 - 5 - 2 - 4)


@each_option_set
def test_a_game_that_is_saved_and_loaded_at_its_decisions_plays_on_the_same(settings):
    """Each kind of decision is saved the first few times, and the rest now and then."""
    state, rng, saves = new_game(**settings), random.Random(0), []
    loaded = state.copy()
    while decision := state.decision():
        if saves.count(decision.kind) < 2 or rng.random() < 0.02:
            saves.append(decision.kind)
            loaded = load_position(loaded.to_json())
            assert loaded.to_json() == state.to_json()
        assert loaded.decision() == decision
        option = rng.choice(decision.options)
        state.apply(option)
        loaded.apply(option)
    assert load_position(loaded.to_json()).to_json() == state.to_json()


def test_a_saved_position_keeps_what_each_seat_knows():
    state = new_game(players=2, preset_hands=True)
    for _ in range(12):
        state.apply(state.decision().options[0])
    assert state.observation().known_discards
    assert outlook(load_position(state.to_json())) == outlook(state)


def test_a_saved_position_keeps_changed_cards():
    cards = {"New Sparta": {"vp": 7}, "Moon": {"type": "world", "cost": 1, "vp": 3}}
    state = position({"tableau": ["New Sparta", "Moon"]}, scenario={"cards": cards})
    assert load_position(state.to_json()).scores[0] == 10


def test_a_saved_position_can_be_edited_once_its_progress_is_removed():
    saved = json.loads(load_position(example()).to_json())
    saved["players"][0]["chips"] = 9
    with pytest.raises(InputError, match="edited after it was saved; remove 'progress'"):
        load_position(saved)
    del saved["progress"]
    assert load_position(saved).players[0].chips == 9


@pytest.mark.parametrize("duplicate", [lambda state: state.copy(), copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_draws_the_same_cards(duplicate):
    state = load_position(example({"draws": ["New Earth", "Space Marines"]}))
    before, twin = state.to_json(), duplicate(state)
    play_out(twin)
    assert state.to_json() == before
    assert play_out(state).to_json() == twin.to_json()


def test_scripted_draws_come_from_the_supply_the_discards_or_a_good():
    draws = ["Space Marines", "New Earth", "Comet Zone"]
    seller = {"tableau": ["Asteroid Belt"], "goods": ["Asteroid Belt"], "draws": draws}
    state = position(
        seller | {"actions": ["consume_trade"]},
        {"tableau": ["Gem World"], "goods": {"Gem World": "Comet Zone"}},
        discards=["New Earth"],
    )
    state.check()
    assert (state.hands[0], state.players[1].goods) == (tuple(draws), ("Gem World",))


def test_scripted_draws_are_saved_but_not_sampled():
    state = load_position(example({"draws": ["New Earth"]}))
    assert play(load_position(state.to_json()), "sell:Gem").hands[0][1] == "New Earth"
    assert outlook(state) == outlook(load_position(example()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_in_other_letter_case_reads_the_same(tmp_path, encoding):
    text = blocks("json")[0].replace("Gem World", " GEM world").replace("produce", "Produce")
    text = text.replace('"chips": 2', '"chips": 2.0')
    (tmp_path / "saved.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    clean = load_position(example()).to_json()
    assert load_position(tmp_path / "saved.json").to_json() == clean
    assert load_position("\ufeff" + text).to_json() == clean


def scenario(folder, data, **keys):
    (folder / "start.json").write_text(json.dumps(data))
    return RaceForTheGalaxy.from_settings({"players": 2, "position": "start.json"} | keys, folder)


def test_each_deal_of_a_scenario_shuffles_only_what_its_position_leaves_open(tmp_path):
    game = scenario(tmp_path, example())
    states = [play(game.new_state(0, deal), "sell:Gem") for deal in range(5)]
    assert {state.hands[0][:2] for state in states} == {("Mining Robots", "Drop Ships")}
    assert len({state.hands[1] for state in states}) == 5
    again = RaceForTheGalaxy.from_resolved(json.loads(json.dumps(game.resolved())))
    assert again.new_state(0, 3).to_json() == game.new_state(0, 3).to_json()


@pytest.mark.parametrize("first_round", [4, 200])
def test_a_batch_is_logged_from_the_positions_round(tmp_path, first_round):
    game = scenario(tmp_path, example(round=first_round))
    bots = [Entrant("random", RandomBot)] * 2
    tables = game.play(Batch(0, 0, 5, bots, level=Level.DECISIONS, checking=True))
    assert min(tables["rounds"]["round"].to_pylist()) == first_round
    assert tables["players"]["start_world"].to_pylist() == ["Alpha Centauri", "New Sparta"] * 5


def test_a_scenario_keeps_a_saved_positions_hands_and_shuffles_its_supply(tmp_path):
    saved = load_position(example())
    game = scenario(tmp_path, json.loads(saved.to_json()), house={"hand_limit": 5})
    states = [game.new_state(0, deal) for deal in range(5)]
    assert {state.hands for state in states} == {saved.hands}
    assert len({play(state, "sell:Gem").hands[0] for state in states}) == 5
    assert play_out(states[0]).phase == "over"


def test_a_scenario_can_change_cards_in_a_position_saved_between_rounds(tmp_path):
    saved = json.loads(position({"tableau": ["New Sparta"]}).to_json())
    game = scenario(tmp_path, saved, cards={"New Sparta": {"vp": 4}})
    assert game.new_state().scores[0] == 4


@pytest.mark.parametrize(
    ("data", "keys", "message"),
    [
        (example(), {"players": 3}, "players: the scenario has 3, not 2"),
        (example(), {"edition": 1}, "edition: the position has 2, but the scenario has 1"),
        (example(scenario=BRINK), {}, "scenario: sets: the position has"),
        (example({"draws": ["New Earth"]}), {}, "draws: a scenario's games each draw"),
        (json.loads(new_game(players=2).to_json()), {}, "in round 1 or later"),
        (
            json.loads(load_position(example()).to_json()),
            {"cards": {"Trade League": {"consume": ""}}},
            "saved in the middle of a phase with other cards",
        ),
    ],
)
def test_a_position_that_does_not_fit_its_scenario_is_refused(tmp_path, data, keys, message):
    with pytest.raises(InputError, match=f"start.json: .*{message}"):
        scenario(tmp_path, data, **keys)


def nested(depth):
    return '{"scenario": {"cards": ' + "[" * depth + "]" * depth + '}, "players": [{}, {}]}'


BAD_POSITIONS = [
    ('{"players": [}', "line 1, column 14: not valid JSON"),
    ('{"round": 1, "round": 2}', "the key 'round' is given twice"),
    ('{"round": ' + "9" * 5000 + "}", "a number is too long"),
    (nested(100_000), "nested too deeply"),
    ("missing.json", "missing.json: No such file"),
    (None, "a position is a path, JSON text or a dict, not None"),
    ({}, "'players' is missing"),
    (example(format=2), "format: 2 is newer"),
    (example(rund=2), "unknown key 'rund'; the nearest is 'round'"),
    (example(round=0), "a typed position starts a phase of round 1 or later"),
    (example(round="4"), "round: should be a valid integer, not '4'"),
    (example(phase="consum"), "phase: unknown phase 'consum'; the nearest is 'consume'"),
    (example(phase="settle"), "no player's actions select 'settle'"),
    (example(phase="select"), "'select' comes before any actions"),
    (example(first_seat=2), "first_seat: the seats are 0 to 1"),
    (example(key="xyz"), "key: String should match"),
    (example(players=[{"tableau": ["Old Earth"]}]), "players: the scenario has 2, not 1"),
    (
        example(players=[{"tableau": ["Old Earth"]}, {}], phase="select"),
        "[1]: the tableau is empty",
    ),
    (example(scenario={"set": "bass"}), "scenario: set: unknown set 'bass'"),
    (example(scenario={"set": {"base"}}), "type set is not JSON"),
    (example(scenario={"card_file": "cards.csv"}), "a position's scenario names no file"),
    (example(goals=["Galactic Status"]), "goals: the scenario has no goals"),
    (example(discards=-1), "discards: should be greater than or equal to 0"),
    (example(discards=115), "the deck has too few cards"),
    (example(supply=[0] * 100_000), "supply: List should have at most 500 items"),
    (example(supply=["Gem World"]), "supply: 'Gem World' is used more often than the deck has it"),
    (example(progress={}), "progress: the position was edited"),
    (example({"hnd": []}), "players[0]: unknown key 'hnd'; the nearest is 'hand'"),
    (example({"hand": ["Old Erth"]}), "hand: unknown card 'Old Erth'; the nearest is 'Old Earth'"),
    (example({"hand": 129}), "players[0].hand: should be less than or equal to 128"),
    (example({"hand": [3]}), "players[0].hand[0]: should be a valid string"),
    (example({"hand": ["Colony Ship #" + "1" * 5000]}), "at most 200 characters"),
    (example({"tableau": ["Drop Ships"] * 2}), "tableau: a tableau holds only one 'Drop Ships'"),
    (example({"goods": ["Trade League"]}), "goods: 'Trade League' cannot hold a good"),
    (example({"goods": ["Gem World"] * 2}), "goods: 'Gem World' cannot hold a second good"),
    (example({"goods": ["Rebel Miners"]}), "goods: 'Rebel Miners' is not in the tableau"),
    (example({"saved": {"Trade League": ["New Earth"]}}), "'Trade League' is not a world"),
    ('{"players": [{"chips": 2.5}]}', "chips: should be a valid integer, not 2.5"),
    (example({"chips": True}), "chips: should be a valid integer"),
    (example({"prestige": 1}), "prestige: needs The Brink of War"),
    (example({"actions": ["trade"]}), "the nearest is 'consume_trade'"),
    (example({"actions": ["consume_2x"] * 2}), "listed more often than a player has the card"),
    (example({"actions": ["consume_2x", "settle"]}), "a player chooses 1 in a round"),
    (example({"actions": ["settle_2"]}), "a second Develop or Settle needs 'advanced'"),
    (example({"actions": ["search"]}), "need The Brink of War"),
    (example({"prestige_action": "settle"}), "the prestige action 'settle' is not one of them"),
    (example({"draws": ["Nowhere"]}), "players[0]: draws: unknown card 'Nowhere'"),
    (example({"supply": ["New Earth"]}), "supply and discards belong to the table"),
]


@pytest.mark.parametrize(("source", "message"), BAD_POSITIONS, ids=[m for _, m in BAD_POSITIONS])
def test_a_bad_position_gets_one_line_with_the_place_and_the_cause(source, message):
    with pytest.raises(InputError) as caught:
        load_position(source)
    assert message in str(caught.value)
    assert len(str(caught.value).splitlines()) == 1


@pytest.mark.parametrize("depth", range(900, 1000, 7))
def test_nesting_just_short_of_the_parsers_limit_is_refused_too(depth):
    with pytest.raises(InputError):
        load_position(nested(depth))


def random_position(rng):
    """Mostly legal, and often at the limits: huge tableaus and hands, and no cards to draw."""
    keys = {
        **BRINK,
        "takeovers": True,
        "goals": True,
        "advanced": True,
        "draft": rng.random() < 0.3,
    }
    keys["round_limit"] = rng.choice([3, 200])
    cards = list(position({}, scenario=keys).cards.values())
    rng.shuffle(cards)
    actions = ["explore_+5", "develop", "settle", "consume_trade", "produce", "search"]
    players = []
    for _ in range(2):
        tableau = [cards.pop() for _ in range(rng.choice([1, 8, 31, 32]))]
        players.append(
            {
                "tableau": [card.name for card in tableau],
                "goods": [card.name for card in tableau if card.goods and rng.random() < 0.5],
                "hand": rng.choice([0, 5, 70, 128]),
                "chips": rng.choice([0, 0, 10**8]),
                "prestige": rng.choice([0, 3, 10**8]),
                "actions": rng.sample(actions, 2),
            }
        )
    phase = players[0]["actions"][0].partition("_")[0]
    return {"scenario": keys, "players": players, "phase": phase, "round": rng.choice([1, 200])}


def test_any_position_that_loads_plays_to_the_end():
    rng, played = random.Random(0), 0
    for _ in range(40):
        try:
            state = load_position(random_position(rng))
        except InputError as error:
            assert "too few cards" in str(error)
            continue
        played += play_out(state).phase == "over"
    assert played > 20


def test_an_option_that_is_not_offered_is_refused_and_changes_nothing():
    state = load_position(example())
    before = state.to_json()
    with pytest.raises(InputError, match="the nearest is 'sell:Gem World'"):
        state.apply("sell:Gem Wrld")
    assert state.to_json() == before
    with pytest.raises(InputError, match="the game is over"):
        play_out(state).apply("pass")


def test_scoring_a_tableau_counts_chips_and_prestige():
    assert score_tableau([]) == 0
    assert score_tableau(iter(["old earth"]), chips=3, prestige=2, set="brink_of_war") == 2 + 3 + 2


@pytest.mark.parametrize(
    ("cards", "keys", "message"),
    [
        ("Old Earth", {}, "cards: give a list of card names"),
        (None, {}, "cards: give a list of card names"),
        (["Old Erth"], {}, "the nearest is 'Old Earth'"),
        (["Old Earth"] * 2, {}, "used more often than the deck has it"),
        (["Gateway Station"], {"edition": 1}, "unknown card 'Gateway Station'"),
        (["Old Earth"], {"chips": -1}, "^chips: should be greater than or equal to 0"),
        (["Old Earth"], {"goods": ["Old Earth"]}, "cannot hold a good"),
        (["Old Earth"], {"set": "brink"}, "the nearest is 'brink_of_war'"),
        (["Old Earth"], {"edition": {1}}, "edition: should be a valid integer"),
    ],
)
def test_a_bad_tableau_is_refused(cards, keys, message):
    with pytest.raises(InputError, match=message):
        score_tableau(cards, **keys)
