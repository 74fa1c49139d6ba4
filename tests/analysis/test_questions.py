"""Each table of the report against the same question asked row by row in plain Python."""

import json
import shutil
from collections import Counter, defaultdict
from statistics import fmean

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from simkit.analysis import cards, goals, outcomes, sample, seats
from simkit.analysis.rates import Rate, estimate
from simkit.analysis.run import Run
from simkit.runs.store import Shard, write_shard
from tests.analysis.played import play

GAMES = 120
SCENARIO = 'set = "brink_of_war"\nplayers = 3\ngoals = true\ntakeovers = true'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions") / "run"
    return play(folder, GAMES, SCENARIO, ["heuristic", "random", "random"])


def only(run):
    (found,) = sample.samples(run)
    return found


def rows(table):
    return table.collect().to_dicts()


def by_seat(run):
    return {(seat["game_id"], seat["seat"]): seat for seat in rows(run.players)}


def assert_means(frame, key, measure, pairs):
    """`pairs` holds a key and a value for each row that should count."""
    values = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    assert values
    found = frame.filter(pl.col(f"{measure}_n") > 0)
    assert dict(found.select(key, f"{measure}_n").rows()) == {k: len(v) for k, v in values.items()}
    means = {name: fmean(group) for name, group in values.items()}
    assert dict(found.select(key, measure).rows()) == pytest.approx(means)


@pytest.mark.parametrize(("ask", "key"), [(seats.start_worlds, "start_world"), (seats.bots, "bot")])
def test_win_rates_and_scores(run, ask, key):
    frame, players = ask(only(run)), rows(run.players)
    assert_means(frame, key, "win_rate", ((seat[key], seat["win"]) for seat in players))
    assert_means(frame, key, "score", ((seat[key], seat["score"]) for seat in players))
    assert set(frame["par"]) == {1 / 3}


def test_start_worlds_chosen_when_offered(run):
    offers = [
        (world, world == seat["start_world"])
        for seat in rows(run.players)
        for world in seat["start_worlds_offered"]
    ]
    assert_means(seats.start_worlds(only(run)), "start_world", "chosen", offers)


def test_a_world_that_nobody_chose_is_still_listed(tmp_path):
    frame = seats.start_worlds(only(play(tmp_path / "run", 1, SCENARIO)))
    refused = frame.filter(chosen=0)
    assert refused.select("win_rate", "win_rate_n", "chosen_n").rows() == [(None, 0, 1)] * 3


def test_cards_placed_and_their_win_rates(run):
    players = by_seat(run)
    seen = [
        row | {"win": seat["win"]}
        for row in rows(run.cards)
        if row["card"] not in (seat := players[row["game_id"], row["seat"]])["start_worlds_offered"]
    ]
    placed = [row for row in seen if row["round_placed"] is not None]
    frame = cards.cards(only(run))
    pairs = ((row["card"], row["round_placed"] is not None) for row in seen)
    assert_means(frame, "card", "placed_when_seen", pairs)
    assert_means(frame, "card", "win_rate_when_placed", ((r["card"], r["win"]) for r in placed))
    assert_means(frame, "card", "round_placed", ((r["card"], r["round_placed"]) for r in placed))
    assert cards.usual_win_rate(frame) == pytest.approx(fmean(row["win"] for row in placed))


def test_cards_that_begin_in_a_tableau_are_not_placed_cards(tmp_path):
    scenario = 'players = 2\n[seats.0]\nstart_world = "Old Earth"\ntableau = ["Gem World"]'
    listed = set(cards.cards(only(play(tmp_path / "run", 30, scenario)))["card"])
    assert "New Sparta" in listed
    assert not listed & {"Old Earth", "Gem World"}


def test_nor_are_those_of_a_starting_position(tmp_path):
    players = [{"tableau": ["Old Earth", "gem world"]}, {"tableau": ["New Sparta"]}]
    (tmp_path / "start.json").write_text(json.dumps({"round": 3, "players": players}))
    run = play(tmp_path / "run", 30, 'players = 2\nposition = "start.json"')
    listed = set(cards.cards(only(run))["card"])
    assert "Alpha Centauri" in listed
    assert not listed & {"Old Earth", "Gem World", "New Sparta"}


def test_goals(run):
    players, claims = by_seat(run), defaultdict(list)
    for row in rows(run.goals):
        claims[row["game_id"], row["goal"]] += filter(None, [row["first_round"]])
    first = [(goal, min(rounds, default=None)) for (_, goal), rounds in claims.items()]
    holders = [
        (row["goal"], players[row["game_id"], row["seat"]]["win"])
        for row in rows(run.goals)
        if row["held_at_end"]
    ]
    frame = goals.goals(only(run))
    assert_means(frame, "goal", "claimed", ((goal, when is not None) for goal, when in first))
    assert_means(frame, "goal", "round_claimed", ((goal, when) for goal, when in first if when))
    assert_means(frame, "goal", "holder_win_rate", holders)
    by_round = goals.claims_by_round(only(run), [4, 9])
    for number in (4, 9):
        pairs = ((goal, when is not None and when <= number) for goal, when in first)
        assert_means(by_round.filter(round=number), "goal", "claimed", pairs)


def test_lengths_and_endings(run):
    games = rows(run.games)
    assert outcomes.counts(only(run)) == outcomes.Counts(GAMES, GAMES // 3, 0)
    assert dict(outcomes.lengths(only(run)).rows()) == Counter(game["rounds"] for game in games)
    reasons = {game["end_reason"] for game in games}
    pairs = ((reason, game["end_reason"] == reason) for reason in reasons for game in games)
    assert_means(outcomes.endings(only(run)), "end_reason", "share", pairs)


def test_scores_and_their_parts(run):
    players, tables = rows(run.players), defaultdict(list)
    for seat in players:
        tables[seat["game_id"]].append(seat["score"])
    averages = outcomes.averages(only(run)).row(0, named=True)
    assert averages["rounds"] == pytest.approx(fmean(game["rounds"] for game in rows(run.games)))
    assert averages["winning_score"] == pytest.approx(fmean(map(max, tables.values())))
    leads = (max(scores) - sorted(scores)[-2] for scores in tables.values())
    assert averages["margin"] == pytest.approx(fmean(leads))
    counts, parts = outcomes.scores(only(run)), outcomes.score_parts(only(run))
    for group, won in (("winners", True), ("others", False)):
        members = [seat for seat in players if (seat["win"] > 0) == won]
        found = Counter(dict(counts.select("score", group).rows()))
        assert found == Counter(seat["score"] for seat in members)
        pairs = ((part, seat[part]) for part in parts["part"] for seat in members)
        assert_means(parts, "part", group, pairs)
    assert parts["all_seats"][0] == pytest.approx(parts["all_seats"][1:].sum())


def test_the_rotations_of_a_deal_are_one_cluster(run):
    """A fact about the deal is known no better for being logged in nine seats."""
    even = [Rate("even", "deal_id % 2 = 0")]
    by_deal = estimate(only(run), "SELECT DISTINCT deal_id FROM games", [], even)
    found = estimate(only(run), "FROM seats", [], even)
    assert found["even_n"][0] == 9 * by_deal["even_n"][0]
    assert_frame_equal(found.drop("even_n"), by_deal.drop("even_n"))


def test_shards_that_split_deals_and_small_slices_change_nothing(run, tmp_path, monkeypatch):
    questions = (cards.cards, goals.goals, seats.bots, outcomes.endings)
    expected = [ask(only(run)) for ask in questions]
    folder = shutil.copytree(run.path, tmp_path / "a [b] 'c' *", ignore=lambda *_: ["shards"])
    for first, end in ((0, 7), (7, 50), (50, GAMES)):
        within = pl.col("game_id").is_between(first, end, closed="left")
        names = ("games", "players", "goals", "cards")
        tables = {name: getattr(run, name).filter(within).collect().to_arrow() for name in names}
        write_shard(folder, Shard(first, end), tables)
    monkeypatch.setattr(sample, "SLICE_GAMES", 32)
    monkeypatch.setattr(sample, "DETAILED_SLICE_GAMES", 32)
    for ask, frame in zip(questions, expected, strict=True):
        key = frame.columns[0]
        assert_frame_equal(ask(only(Run(folder))).sort(key), frame.sort(key))
