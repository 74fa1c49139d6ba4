"""What a seat is told between its decisions, and when that forbids an undo."""

import functools
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from simkit.core.game import Batch, StoredGame
from simkit.core.play.answers import answers_in
from simkit.runs.bots.seating import seat_bots
from simkit.runs.scenario import load_scenario

pytestmark = pytest.mark.mostly_python
SEED, SEAT = 11, 0
SCENARIOS = {
    "solitaire": {"set": "brink_of_war", "players": 1},
    "takeovers": {"set": "brink_of_war", "players": 3, "goals": True, "takeovers": True},
    "draft": {"set": "gathering_storm", "players": 2, "advanced": True, "draft": True},
    "frontiers": {"game": "frontiers", "players": 3, "goals": True},
}
BUYING = ("develop", "settle", "conquer")
each_scenario = pytest.mark.parametrize("name", SCENARIOS)


@functools.cache
def played(name):
    """A game, its picks, and each two answers of the seat in a row with the news between them."""
    game = load_scenario(SCENARIOS[name]).game
    bots = seat_bots("heuristic:error=0.3", game, Path()).entrants
    picks = game.play(Batch(SEED, 0, 1, bots))["games"]["picks"][0].as_py()
    own = [answer for answer in answers_in(game.new_state(SEED), picks) if answer.seat == SEAT]
    turns = [(a, b, game.news(SEED, 0, picks[: b.step], SEAT, a.step)) for a, b in pairwise(own)]
    return game, picks, turns


@functools.cache
def events(name):
    game, picks, _ = played(name)
    scores = game.tell(SEED, 0, picks, ["a"] * game.seats).scores
    return game.annotate(SEED, [StoredGame(0, 0, picks, list(scores))], None).table.to_pylist()


@pytest.mark.parametrize("name", ["solitaire", "takeovers", "draft"])
def test_only_cards_that_the_seat_has_seen_are_named_and_each_that_is_placed(name):
    game, _, turns = played(name)
    cards = sorted(game.new_state().cards, key=len, reverse=True)
    names, face_up = re.compile("|".join(map(re.escape, cards))), ("placed", "acquired", "flipped")
    for last, now, news in turns:
        past = [row for row in events(name) if row["step"] < now.step]
        seen = {row["card"] for row in past if row["seat"] == SEAT or row["event"] in face_up}
        told = set(names.findall("\n".join(news.lines)))
        assert told <= seen
        assert {
            r["card"] for r in past if r["step"] >= last.step and r["event"] == "placed"
        } <= told


def test_a_goal_that_a_rival_holds_face_down_is_neither_named_nor_scored():
    secrets = 0
    for _, now, news in played("frontiers")[2]:
        view = now.state.observation()
        hidden = {goal.name for goal in view._ruleset.goals} - {*view.goals, view.own_goal}
        shown = "\n".join([*news.lines, *view._table_lines(["a", "b", "c"])])
        assert [goal for goal in hidden if goal in shown] == []
        secrets += "has a goal face down" in shown and not view.own_goal
    assert secrets > 3


def test_the_robots_dice_are_told_in_each_round():
    turns = played("solitaire")[2]
    rolls = sum("The robot rolls" in line for _, _, news in turns for line in news.lines)
    assert rolls >= turns[-1][1].decision.round - 1 > 3


@each_scenario
def test_the_points_add_up_to_the_score(name):
    for _, now, _ in played(name)[2]:
        totals = [now.state._points(empire.seat).total() for empire in now.state.players]
        assert totals == [empire.score for empire in now.state.players]


@each_scenario
def test_what_can_be_taken_back_leads_to_the_same_screen_whatever_is_hidden(name):
    rng, open_to_undo = random.Random(1), [t for t in played(name)[2] if not t[2].revealed]
    assert len(open_to_undo) > 2
    for last, now, _ in open_to_undo * 4:
        state = last.state.observation().sample(rng)
        for option in last.options:
            state.apply(option)
        while (decision := state.decision()).seat != SEAT:
            state.apply(rng.choice(decision.options))
        assert set(decision.options) == set(now.decision.options)
        assert state.players == now.state.players
        assert sorted(state.observation().hand) == sorted(now.state.observation().hand)


def test_a_tiles_price_is_what_is_paid_for_it():
    bought = [last for last, _, _ in played("frontiers")[2] if last.options[0].kind in BUYING]
    assert len(bought) > 3
    for answer in bought:
        price = answer.state.observation()._remarks()[answer.options[0]]
        paid = sum(
            abs(row["amount"])
            for row in events("frontiers")
            if (row["step"], row["seat"], row["event"]) == (answer.step, SEAT, "paid")
        )
        assert price == (f"pay ${paid}" if paid else "free")
