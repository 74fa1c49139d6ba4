import polars as pl
import pytest

import simkit
from simkit.core.kernel.batch import Level
from simkit_bots.heuristic import HeuristicBot
from tests.bots.support import ARC, picks, tables, win_rate
from tests.runs.support import assert_same_tables, play, write_bot


def chosen(bot, settings, games=20):
    return tables(bot, games, settings)["decisions"]["chosen"].cast(pl.String)


@pytest.mark.parametrize("bot", ["random", "heuristic", "expert:depth=0"])
@pytest.mark.parametrize(
    ("bar", "pattern"),
    [
        ("settle", "action:settle"),
        ("Consume 2x", "action:consume_2x"),
        ("explore", "action:explore"),
        ("prestige_actions", "^prestige_action"),
        ("space marines", "place:Space Marines"),
        ("Novelty_production_world", "place:(Gem World|Spice World|Artist Colony)"),
        ("develop:bar=produce", "action:(develop|produce)"),
    ],
)
def test_a_bot_never_takes_what_it_is_barred_from(bot, bar, pattern):
    settings = {**ARC, "players": 4, "round_limit": 15}
    assert chosen(bot, settings, 40).str.contains(pattern).any()
    assert not chosen(f"{bot}:bar={bar}", settings).str.contains(pattern).any()


def test_a_bot_barred_from_takeovers_declares_none():
    settings = {"set": "rebel_vs_imperium", "takeovers": True, "players": 2, "round_limit": 12}
    settings["seats"] = {
        0: {"tableau": ["Imperium Seat", "Drop Ships"]},
        1: {"tableau": ["Rebel Miners"]},
    }
    assert chosen("random", settings).str.contains("use:Imperium Seat").any()
    assert not chosen("random:bar=takeovers", settings).str.contains("use:Imperium Seat").any()


def test_no_power_leads_a_bot_to_a_card_that_it_is_barred_from():
    powers = ["Improved Logistics", "Terraforming Engineers", "Imperium Seat", "Rebel Sneak Attack"]
    settings = {**ARC, "players": 2, "seats": {0: {"tableau": powers}}, "round_limit": 15}

    def windfalls(bot):
        played = tables(bot, 200, settings, Level.CARDS)["cards"].filter(pl.col("round_placed") > 0)
        rows = simkit.listing("cards", settings)
        names = [row["name"] for row in rows if row["goods"] == "windfall"]
        return played["card"].cast(pl.String).is_in(names).sum()

    assert windfalls("random") > 100
    assert windfalls("random:bar=windfall_world") == 0


def test_a_searching_bot_keeps_to_its_bar():
    assert (
        not chosen("mcts:iterations=20:bar=settle", {"players": 2}, 2)
        .str.contains("n:settle")
        .any()
    )


def test_a_bot_barred_from_everything_still_finishes():
    bars = "explore:bar=develop:bar=settle:bar=consume:bar=produce:bar=card"
    assert len(picks(f"heuristic:bar={bars}", 2, {"players": 2, "round_limit": 5})) == 2


def test_errors_come_as_often_as_stated(tmp_path):
    """An error is any option, so with n options it is the bot's own pick one time in n."""
    bot = write_bot(tmp_path / "first.py") + ":error=0.3"
    made = tables(bot, 8, {"players": 2, "round_limit": 20})["decisions"]
    counts = made["options"].list.len()
    strayed = made["chosen"].cast(pl.String) != made["options"].list.first().cast(pl.String)
    assert strayed.mean() == pytest.approx((0.3 * (counts - 1) / counts).mean(), abs=0.04)


def test_more_errors_lose_more_games():
    rates = [win_rate(f"heuristic:error={error}", "heuristic", 400) for error in (0, 0.1, 0.5)]
    assert 0.5 == rates[0] > rates[1] > rates[2]


class InPython(HeuristicBot):
    def choose(self, observation, decision):
        assert not any(option.detail == "produce" for option in decision.options)
        return super().choose(observation, decision)


def test_a_python_bot_is_handicapped_just_as_a_compiled_one(tmp_path):
    (tmp_path / "b.py").write_text("from tests.bots.test_handicaps import InPython")
    handicaps = ":error=0.2:bar=produce:bar=military world"
    assert picks(f"{tmp_path / 'b.py'}:InPython{handicaps}", 3) == picks("heuristic" + handicaps, 3)


@pytest.mark.mostly_python
def test_workers_apply_handicaps_too(tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.runs.schedule.PROBE_SECONDS", 0)
    bot = "heuristic:error=0.2:bar=develop"
    assert_same_tables(*(play(tmp_path / str(jobs), bots=bot, jobs=jobs) for jobs in (1, 2)))


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ("error=5", "a chance from 0 to 1"),
        ("error=nan", "a chance from 0 to 1"),
        ("error=often", "a chance from 0 to 1"),
        ("eror=0.1", "the nearest is 'error'"),
        ("bar=setle", "the nearest is 'settle'"),
        ("bar=militry world", "the nearest is 'military world'"),
        ("bar=", "unknown"),
    ],
)
def test_a_bad_handicap_is_refused_before_any_game(parameters, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path / "out", bots=f"random:{parameters}")
    assert not (tmp_path / "out").exists()
