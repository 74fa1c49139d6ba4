"""Cards that are placed more often beside others."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from simkit.analysis.measures import partners
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from tests.analysis.played import only, play, tables

# Only a seat with the start world has the Military for the world.
PLANTED = """
[cards.Barracks]
type = "world"
start_world = 50
settle = "military +15"
[cards.Fortress]
type = "military world"
cost = 15
vp = 7
copies = 4
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return play(tmp_path_factory.mktemp("partners") / "run", 200, PLANTED, "heuristic")


def test_a_pair_that_needs_each_other_is_listed_under_both(run):
    frame = tables(run)["partners"]
    for card, partner in ("Fortress", "Barracks"), ("Barracks", "Fortress"):
        (row,) = frame.filter(card=card, partner=partner).to_dicts()
        assert row["placed"] == "Fortress"
        assert row["rate_with"] > 0.5 > 0.1 > row["rate_without"]


def test_the_rates_are_of_seats_that_saw_the_card_in_the_same_rounds(run):
    cards = run.cards.collect()
    since = cards.filter(card="Barracks").select("game_id", "seat", since="round_placed")
    seats, placed = Counter(), Counter()
    for row in cards.filter(card="Fortress").join(since, ["game_id", "seat"], "left").to_dicts():
        seen = max(1, row["round_seen"])
        key = seen, row["since"] is not None and row["since"] < seen
        seats[key] += 1
        placed[key] += row["round_placed"] is not None
    rounds = [n for n in GroupKeys.of(only(run)).rounds if seats[n, True] and seats[n, False]]
    size = sum(seats[n, True] for n in rounds)
    without = sum(seats[n, True] * placed[n, False] / seats[n, False] for n in rounds)
    row = tables(run)["partners"].filter(card="Fortress", partner="Barracks")
    assert row.select("rate_with_n", "rate_with", "rate_without").row(0) == pytest.approx(
        (size, sum(placed[n, True] for n in rounds) / size, without / size)
    )


def test_neither_luck_nor_the_round_makes_partners():
    """Later seats hold more cards and place more, but no card has to do with another."""
    random, count = np.random.default_rng(1), 60
    counts = np.zeros((3, 2, count, count + 1))
    for stratum, (holds, places) in enumerate([(0.01, 0.02), (0.05, 0.2), (0.3, 0.6)]):
        for placed, seats in enumerate(random.multinomial(400, [1 - places, places], count).T):
            counts[stratum, placed, :, :-1] = random.binomial(seats[:, None], holds, (count, count))
            counts[stratum, placed, :, -1] = seats
    found = SimpleNamespace(
        counts={"partners": counts},
        group_keys=SimpleNamespace(cards=[str(n) for n in range(count)]),
        sample=SimpleNamespace(manifest=SimpleNamespace(rotations=1)),
    )
    assert partners.links(found).is_empty()
    counts[1, :, 7, 9] = 0, 30
    counts[2, :, 7, 9] = 10, 110
    assert partners.links(found).select("placed", "held").rows() == [("7", "9")]


def test_only_the_first_games_of_a_large_run_are_counted(run, monkeypatch):
    monkeypatch.setattr(partners, "MOST_GAMES", 30)
    monkeypatch.setattr("simkit.analysis.scan.one_pass.SLICE_GAMES", 20)
    keys = GroupKeys.of(only(run))
    counts = scan(only(run), keys, [partners.PARTNERS]).counts["partners"]
    early = pl.col("game_id") < 30, pl.col("round_seen") <= keys.last_round
    seen = run.cards.filter(*early, card="Fortress").collect()
    assert counts[:, :, keys.cards.index("Fortress"), -1].sum() == len(seen) > 0


def test_a_development_on_offer_to_all_has_partners_too(tmp_path):
    frame = tables(play(tmp_path / "run", 600, 'game = "frontiers"', "heuristic"))
    developments = frame["cards"].filter(type="development")["card"].to_list()
    both = pl.all_horizontal(pl.col("card", "partner").is_in(developments))
    assert len(frame["partners"].filter(both))
