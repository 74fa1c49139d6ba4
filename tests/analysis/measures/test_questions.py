"""Each table of the report against the same question asked row by row in plain Python."""

import json
import shutil
from collections import Counter, defaultdict
from itertools import permutations
from statistics import fmean, median_low

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import simkit
from simkit.analysis.measures import cards
from simkit.analysis.run import Run
from simkit.analysis.scan import one_pass as scan
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Rate
from simkit.runs.storage.store import Shard
from tests.analysis.played import only, play, tables
from tests.runs.support import write_tables

GAMES = 120
SCENARIO = 'set = "brink_of_war"\nplayers = 3\ngoals = true\ntakeovers = true'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions") / "run"
    return play(folder, GAMES, SCENARIO, ["heuristic", "random", "random"], "decisions")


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


@pytest.mark.parametrize("key", ["start_world", "bot", "seat"])
def test_win_rates_and_scores(run, key):
    frame, players = tables(run)[f"{key}s"], rows(run.players)
    assert_means(frame, key, "win_rate", ((seat[key], seat["win"]) for seat in players))
    assert_means(frame, key, "score", ((seat[key], seat["score"]) for seat in players))
    assert set(frame["par"]) == {1 / 3}


def test_start_worlds_chosen_when_offered(run):
    offers = [
        (world, world == seat["start_world"])
        for seat in rows(run.players)
        for world in seat["start_worlds_offered"]
    ]
    assert_means(tables(run)["start_worlds"], "start_world", "chosen", offers)


def test_a_world_that_nobody_chose_is_still_listed(tmp_path):
    frame = tables(play(tmp_path / "run", 1, SCENARIO))["start_worlds"]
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
    frame = tables(run)["cards"]
    pairs = ((row["card"], row["round_placed"] is not None) for row in seen)
    assert_means(frame, "card", "placed_when_seen", pairs)
    assert_means(frame, "card", "win_rate_when_placed", ((r["card"], r["win"]) for r in placed))
    assert_means(frame, "card", "round_placed", ((r["card"], r["round_placed"]) for r in placed))
    assert cards.pooled(frame, "win_rate_when_placed") == pytest.approx(
        fmean(row["win"] for row in placed)
    )


def test_cards_that_begin_in_a_tableau_are_not_placed_cards(tmp_path):
    scenario = 'players = 2\n[seats.0]\nstart_world = "Old Earth"\ntableau = ["Gem World"]'
    listed = set(tables(play(tmp_path / "run", 30, scenario))["cards"]["card"])
    assert "New Sparta" in listed
    assert not listed & {"Old Earth", "Gem World"}


def test_nor_are_those_of_a_starting_position(tmp_path):
    players = [{"tableau": ["Old Earth", "gem world"]}, {"tableau": ["New Sparta"]}]
    (tmp_path / "start.json").write_text(json.dumps({"round": 3, "players": players}))
    run = play(tmp_path / "run", 30, 'players = 2\nposition = "start.json"')
    listed = set(tables(run)["cards"]["card"])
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
    frame = tables(run)["goals"]
    assert_means(frame, "goal", "claimed", ((goal, when is not None) for goal, when in first))
    assert_means(frame, "goal", "round_claimed", ((goal, when) for goal, when in first if when))
    assert_means(frame, "goal", "holder_win_rate", holders)
    by_round = tables(run)["goals_by_round"]
    for number in set(by_round["round"]):
        pairs = ((goal, when is not None and when <= number) for goal, when in first)
        assert_means(by_round.filter(round=number), "goal", "claimed", pairs)


def test_lengths_and_endings(run):
    games = rows(run.games)
    counts = tables(run)["overview"].select("games", "deals", "games_at_round_limit")
    assert counts.row(0) == (GAMES, GAMES // 3, 0)
    assert dict(tables(run)["lengths"].rows()) == Counter(game["rounds"] for game in games)
    reasons = {game["end_reason"] for game in games}
    pairs = ((reason, game["end_reason"] == reason) for reason in reasons for game in games)
    assert_means(tables(run)["endings"], "end_reason", "share", pairs)


def test_scores_and_their_parts(run):
    players, games = rows(run.players), defaultdict(list)
    for seat in players:
        games[seat["game_id"]].append(seat["score"])
    averages = tables(run)["overview"].row(0, named=True)
    assert averages["rounds"] == pytest.approx(fmean(game["rounds"] for game in rows(run.games)))
    assert averages["winning_score"] == pytest.approx(fmean(map(max, games.values())))
    leads = (max(scores) - sorted(scores)[-2] for scores in games.values())
    assert averages["margin"] == pytest.approx(fmean(leads))
    counts, parts = tables(run)["scores"], tables(run)["score_parts"]
    for group, won in (("winners", True), ("others", False)):
        members = [seat for seat in players if (seat["win"] > 0) == won]
        found = Counter(dict(counts.select("score", group).rows()))
        assert found == Counter(seat["score"] for seat in members)
        pairs = ((part, seat[part]) for part in parts["part"] for seat in members)
        assert_means(parts, "part", group, pairs)
    assert parts["all_seats"][0] == pytest.approx(parts["all_seats"][1:].sum())


def standing(seat, less=0):
    return seat["score"] - less, seat["tie_break"]


def by_game(rows):
    games = defaultdict(list)
    for row in rows:
        games[row["game_id"]].append(row)
    return games


def with_key(frame, *columns):
    return frame.with_columns(key=pl.concat_str(*columns, separator="|"))


def test_start_worlds_head_to_head(run):
    pairs = [
        (
            f"{one['start_world']}|{other['start_world']}",
            fmean([standing(one) > standing(other), standing(one) >= standing(other)]),
        )
        for seats in by_game(rows(run.players)).values()
        for one, other in permutations(seats, 2)
    ]
    assert_means(
        with_key(tables(run)["head_to_head"], "start_world", "rival"), "key", "ahead", pairs
    )


def test_a_goals_worth_is_the_wins_that_its_points_decided(tmp_path):
    run = play(tmp_path / "run", GAMES, SCENARIO, log="games")
    players, tiles, worths = by_seat(run), defaultdict(list), []
    for row in rows(run.goals):
        tiles[row["game_id"], row["goal"]].append(
            row | {"own": players[row["game_id"], row["seat"]]}
        )
    for (_, goal), seats in tiles.items():
        without = [standing(seat["own"], seat["vp"]) for seat in seats]
        for seat, own in zip(seats, without, strict=True):
            if seat["held_at_end"]:
                share = (own == max(without)) / without.count(max(without))
                worths.append((goal, seat["own"]["win"] - share))
    assert any(worth for _, worth in worths)
    assert_means(tables(run)["goals"], "goal", "worth", worths)


def test_a_goal_favours_a_world_by_its_win_rate_with_less_without(run):
    in_play = {(row["game_id"], row["goal"]) for row in rows(run.goals)}
    frame, players = tables(run)["goals_by_world"].drop_nulls("effect"), rows(run.players)
    assert len(frame) > 50
    for goal, world, effect in frame.select("goal", "start_world", "effect").rows():
        wins = {True: [], False: []}
        for seat in (seat for seat in players if seat["start_world"] == world):
            wins[(seat["game_id"], goal) in in_play].append(seat["win"])
        assert effect == pytest.approx(fmean(wins[True]) - fmean(wins[False]))


def test_six_cost_developments(run):
    sixes = run.sql("""
        SELECT card, c.vp FROM cards c JOIN card_info USING (card)
        WHERE in_tableau AND type = 'development' AND cost = 6
    """).rows()
    assert_means(tables(run)["six_costs"], "card", "points", sixes)
    counts = {(card, points): n for card, points, n in tables(run)["six_cost_scores"].rows()}
    assert counts == Counter(sixes)
    for card, median in tables(run)["six_costs"].select("card", "median").rows():
        assert median == median_low(points for name, points in sixes if name == card)


@pytest.mark.parametrize(
    ("tableau", "kind"),
    [
        (["New Sparta", "Rebel Miners", "Outlaw World", "Space Marines"], "Military"),
        (["Old Earth", "Gem World", "Spice World", "Artist Colony"], "Novelty worlds"),
        (["Old Earth", "Public Works", "Drop Ships", "Mining Robots"], "Developments"),
        (["Old Earth", "Gem World", "Comet Zone", "Plague World"], "Mixed production"),
        (["Old Earth", "Gem World", "Comet Zone", "Drop Ships"], "Mixed"),
    ],
)
def test_kinds_of_tableau(tableau, kind, tmp_path):
    players = [{"tableau": tableau}, {"tableau": ["Alpha Centauri"]}]
    (tmp_path / "start.json").write_text(
        json.dumps({"round": 1, "phase": "round_end", "players": players})
    )
    run = play(tmp_path / "run", 2, 'players = 2\nround_limit = 1\nposition = "start.json"')
    shares = dict(tables(run)["tableaus"].select("kind", "share").rows())
    assert shares == ({"Mixed": 1} if kind == "Mixed" else {kind: 0.5, "Mixed": 0.5})


def test_military_against_consumption(run):
    seats = [
        s
        for s in rows(run.players)
        if s["military"] in (1, 2) and s["chip_vp"] <= 0.15 * s["score"]
    ]
    row = tables(run)["military_and_chips"].filter(military="1 or 2", chips="up to 15%")
    expected = len(seats) / (3 * GAMES), fmean(seat["win"] for seat in seats)
    assert row.select("share", "win_rate").row(0) == pytest.approx(expected)


def test_actions_by_round(run):
    frame, players = tables(run)["actions"], by_seat(run)
    third = [row for row in rows(run.rounds) if row["round"] == 3]
    winners = [row for row in third if players[row["game_id"], row["seat"]]["win"]]
    for measure, seats in (("chosen", third), ("chosen_by_winners", winners)):
        pairs = (
            (action, action in row["actions"]) for action in set(frame["action"]) for row in seats
        )
        assert_means(frame.filter(round=3), "action", measure, pairs)


def test_comebacks(run):
    players, frame = by_seat(run), tables(run)["comebacks"]
    lengths = {game["game_id"]: game["rounds"] for game in rows(run.games)}
    found = defaultdict(list)
    for number in frame["round"]:
        going_on = (r for r in rows(run.rounds) if r["round"] == number < lengths[r["game_id"]])
        for game, seats in by_game(going_on).items():
            order = sorted((seat["score"], players[game, seat["seat"]]["win"]) for seat in seats)
            if order[-1][0] > order[-2][0]:
                found["leader_wins"].append((number, order[-1][1]))
            if order[0][0] < order[1][0]:
                found["last_wins"].append((number, order[0][1]))
            behind = sum(win for score, win in order if score < order[-1][0])
            found["winner_trailed"].append((number, behind))
    for measure in ("leader_wins", "last_wins", "winner_trailed"):
        assert_means(frame, "round", measure, found[measure])


@pytest.mark.parametrize(
    ("table", "key", "column"),
    [("searches", "search", "search"), ("prestige_actions", "action", "prestige_action")],
)
def test_uses_of_the_prestige_card(run, table, key, column):
    uses = {(row["game_id"], row["seat"]): row for row in rows(run.rounds) if row[column]}
    frame, players = tables(run)[table], by_seat(run)
    assert_means(frame, key, "round", ((row[column], row["round"]) for row in uses.values()))
    assert_means(frame, key, "win_rate", ((r[column], players[s]["win"]) for s, r in uses.items()))
    assert frame["share"].sum() == pytest.approx(len(uses) / len(players))


def test_takeovers(tmp_path):
    run = simkit.run(
        "takeover_scenario", games=300, bots="random", jobs=1, out=tmp_path, quiet=True
    )
    stories = [run.replay(game) for game in range(40)]
    declared = run.sql("SELECT sum(takeovers_declared) FROM rounds WHERE game_id < 40").item()
    assert declared == sum(story.count("declares a takeover") for story in stories) > 0
    expected = run.sql("""
        SELECT count(DISTINCT game_id) FILTER (tried > 0) / 300, sum(won) / sum(tried),
            avg(win) FILTER (won > 0), avg(win) FILTER (lost > 0)
        FROM players JOIN (
            SELECT game_id, seat, sum(takeovers_declared) AS tried, sum(takeovers_won) AS won,
                sum(worlds_lost) AS lost
            FROM rounds GROUP BY ALL
        ) USING (game_id, seat)
    """).row(0)
    assert tuple(tables(run)["takeovers"]["rate"]) == pytest.approx(expected)


def test_a_draft_has_picks_and_no_effects(tmp_path):
    run = play(tmp_path / "run", 10, 'set = "gathering_storm"\nplayers = 3\ndraft = true')
    picks = [(row["card"], row["draft_pick"]) for row in rows(run.cards) if row["draft_pick"]]
    assert_means(tables(run)["draft_picks"], "card", "pick", picks)
    assert {pick for _, pick in picks} == {1, 2, 3, 4, 5}
    assert not {"card_effects", "pairs"} & tables(run).keys()


def test_the_rotations_of_a_deal_are_one_cluster(run):
    """A fact about the deal is known no better for being logged in nine seats."""

    def tally(games):
        deals = np.arange(games.deal_count), games.seats["deal"]
        return [games.tally(deal, 0, 1, deal % 2 == 0)[0] for deal in deals]

    measures = Rate("once", ""), Rate("nine", "")
    even = Question(table="even", title="", groups=lambda _: {}, measures=measures, tally=tally)
    row = scan.scan(only(run), GroupKeys.of(only(run)), [even]).answers["even"].frame().row(0)
    assert row[7] == 9 * row[3]
    assert row[4:7] == pytest.approx(row[:3])


def resharded(run, folder, spans):
    shutil.copytree(run.path, folder, ignore=lambda *_: ["shards"])
    for first, end in spans:
        within = pl.col("game_id").is_between(first, end, closed="left")
        names = ("games", "players", "goals", "cards", "rounds", "decisions")
        logs = {name: getattr(run, name).filter(within).collect().to_arrow() for name in names}
        write_tables(folder, Shard(first, end), logs)
    return Run(folder)


def test_shards_that_split_deals_change_nothing(run, tmp_path):
    found = tables(resharded(run, tmp_path / "a [b] 'c' *", [(0, 7), (7, 50), (50, GAMES)]))
    assert found.keys() == tables(run).keys()
    for name, frame in tables(run).items():
        assert_frame_equal(found[name], frame)


def test_small_slices_on_several_threads_change_nothing(run, monkeypatch):
    expected = tables(run)
    monkeypatch.setattr(scan, "SLICE_GAMES", 16)
    monkeypatch.setattr(scan, "SLICES_PER_TASK", 2)
    found = tables(Run(run.path))
    for name in ("goals", "bots", "endings", "actions", "six_cost_scores", "head_to_head"):
        keys = found[name].columns[:2]
        assert_frame_equal(found[name].sort(keys), expected[name].sort(keys))


def test_a_run_with_gaps_counts_the_games_that_it_has(run, tmp_path, monkeypatch):
    monkeypatch.setattr(scan, "SLICE_GAMES", 16)
    partial = resharded(run, tmp_path / "gaps", [(4, 20), (100, 110)])
    wins = ((seat["bot"], seat["win"]) for seat in rows(partial.players))
    assert_means(tables(partial)["bots"], "bot", "win_rate", wins)
    assert tables(partial)["overview"]["games"].item() == 26
