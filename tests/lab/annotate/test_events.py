"""`events` accounts for everything, and names its source."""

import shutil
from pathlib import Path

import polars as pl
import pytest

from benchmarks.frontiers_soak import random_tiles
from benchmarks.soak import SoakCase, random_scenario
from benchmarks.support.accounts import faults
from tests.lab.annotate.support import annotated, from_position
from tests.rftg.powers.designs import PLAIN, ballast, development, world
from tests.runs.support import play, rewrite

STORED = Path(__file__).parents[2] / "stored"
SCENARIOS = ["base", "takeovers", "draft", "solitaire", "xeno_invasion", "frontiers"]


def events_of(run):
    return annotated(run, events_only=True)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_they_add_up_to_what_was_logged(scenario, tmp_path):
    run = play(tmp_path, scenario, games=60, bots="heuristic", log="rounds")
    assert faults(events_of(run)) == {}


@pytest.mark.parametrize("seed", range(2))
def test_they_add_up_with_random_cards(seed, tmp_path):
    keys, _ = random_scenario(SoakCase(seed, 1, random_cards=True))
    assert faults(events_of(play(tmp_path, keys, log="rounds"))) == {}


def test_they_add_up_with_random_tiles(tmp_path):
    keys = {"game": "frontiers", "goals": True, **random_tiles(0)}
    assert faults(events_of(play(tmp_path, keys, games=30, log="rounds"))) == {}


def test_the_accounts_notice_a_missing_card(tmp_path):
    play(tmp_path, log="rounds")
    rewrite(tmp_path, "rounds", pl.col("hand") + 1)
    assert faults(events_of(tmp_path)) == {"a seat's totals": 32}


@pytest.mark.parametrize("folder", sorted(STORED.glob("run_*")), ids=lambda path: path.name)
def test_a_run_of_any_version(folder, tmp_path):
    run = annotated(shutil.copytree(folder, tmp_path / "run"))
    shared = "SELECT game_id, step, seat, round, kind, options, chosen FROM {} ORDER BY ALL"
    assert run.sql(shared.format("situations")).equals(run.sql(shared.format("decisions")))
    assert faults(run) == {}


def happened(folder, cards, own, *picks, rival=None, **keys):
    """The total of each event and source for seat 0, in the phase that the position begins."""
    scenario = {"set": "brink_of_war", "cards": PLAIN | cards}
    players = [own, rival or {"tableau": ["World 0"]}]
    run = from_position(folder, players, picks, scenario, supply=ballast(20), **keys)
    rows = events_of(run).sql(f"""
        SELECT event, source, sum(amount) FROM events
        WHERE seat = 0 AND phase = '{keys["phase"]}' AND source != 'position' AND event != 'used'
        GROUP BY ALL
    """)
    return {(event, source): total for event, source, total in rows.rows()}


def test_a_sale_is_shared_between_the_bonus_and_each_trade_power(tmp_path):
    cards = {
        "Duty": development(trade="draw 1 more"),
        "Broker": development(trade="draw 2 more for a Rare good"),
        "Idle": development(trade="draw 3 more for a Genes good"),
    }
    own = {"tableau": ["Rare", *cards], "goods": ["Rare"], "actions": ["consume_trade"]}
    assert happened(tmp_path, cards, own, phase="consume") == {
        ("sold", "trade_bonus"): 1,
        ("drew", "trade_bonus"): 3,
        ("drew", "Duty"): 1,
        ("drew", "Broker"): 2,
    }


def test_doubled_chips_are_the_power_s(tmp_path):
    own = {"tableau": ["Rare", "Market"], "goods": ["Rare"], "actions": ["consume_2x"]}
    found = happened(tmp_path, {}, own, phase="consume")
    assert found == {("consumed", "Market"): 1, ("gained", "Market"): 2}


def test_exploring_is_shared_between_the_rule_the_bonus_and_the_powers(tmp_path):
    cards = {"Lens": development(explore="see 2 more"), "Bag": development(explore="keep 1 more")}
    own = {"tableau": ["World 1", *cards], "actions": ["explore_+1+1"]}
    assert happened(tmp_path, cards, own, phase="explore") == {
        ("saw", "explore"): 2,
        ("saw", "explore_bonus"): 1,
        ("saw", "Lens"): 2,
        ("kept", "explore"): 1,
        ("kept", "explore_bonus"): 1,
        ("kept", "Bag"): 1,
        ("rejected", "explore"): 2,
    }


def test_a_discount_counts_only_down_to_nothing(tmp_path):
    cards = {"Loan": development(develop="cost -1"), "Grant": development(develop="cost -3")}
    own = {"tableau": ["World 1", *cards], "hand": ["Lab 3"], "actions": ["develop"]}
    assert happened(tmp_path, cards, own, "place", phase="develop") == {
        ("discounted", "develop_bonus"): 1,
        ("discounted", "Loan"): 1,
        ("discounted", "Grant"): 1,
        ("placed", "purchase"): 1,
    }


def test_a_forced_payment_and_what_follows_a_placing(tmp_path):
    cards = {
        "Mine": world("Rare", cost=2, prestige=1),
        "Crew": development(settle="gain 2 cards after placing a world"),
    }
    own = {"tableau": ["World 1", "Crew"], "hand": ["Mine", *ballast(2)], "actions": ["settle"]}
    assert happened(tmp_path, cards, own, "place", phase="settle") == {
        ("paid", "Mine"): 2,
        ("placed", "purchase"): 1,
        ("produced", "Mine"): 1,
        ("gained_prestige", "Mine"): 1,
        ("drew", "settle_bonus"): 1,
        ("drew", "Crew"): 2,
    }


def test_production_and_the_bonuses_that_follow_a_power(tmp_path):
    cards = {"Rent": development(produce="gain 1 card")}
    own = {"tableau": ["Rare Farm", "Genes", "Rent"], "actions": ["produce"]}
    assert happened(tmp_path, cards, own | {"prestige_action": "produce"}, phase="produce") == {
        ("produced", "Rare Farm"): 1,
        ("produced", "produce_bonus"): 1,
        ("drew", "Rent"): 1,
        ("drew", "prestige_bonus"): 3,
    }


def test_a_rival_s_power_is_the_source_of_what_it_takes(tmp_path):
    cards = {"Tax": development(produce="each rival discards 1 card at the start")}
    own = {"tableau": ["World 1"], "hand": ["Lab 1", "Lab 2"], "actions": ["produce"]}
    rival = {"tableau": ["World 0", "Tax"]}
    assert happened(tmp_path, cards, own, rival=rival, phase="produce") == {("discarded", "Tax"): 1}


def test_sources_in_new_frontiers(tmp_path):
    """A good sells for 1 to 4 credits by its kind, and each bonus is as the rules give it."""
    run = events_of(play(tmp_path, "frontiers", games=30, bots="heuristic"))
    sales = run.sql("""
        SELECT DISTINCT kind, price FROM (
            SELECT card, event, lead(amount) OVER () AS price FROM events
        ) JOIN card_info USING (card) WHERE event = 'sold' AND kind != 'any' ORDER BY price
    """)
    assert sales.rows() == [("Novelty", 1), ("Rare", 2), ("Genes", 3), ("Alien", 4)]
    bonuses = run.sql("""
        SELECT DISTINCT source, event, amount FROM events
        WHERE source LIKE '%_bonus' AND (source, event) != ('produce_bonus', 'gained_credits')
    """)
    assert set(bonuses.rows()) == {
        ("explore_bonus", "kept", 1),
        ("develop_bonus", "discounted", 1),
        ("settle_bonus", "gained_colonists", 1),
        ("produce_bonus", "produced", 1),
        ("consume_bonus", "gained", 1),
        ("envoys_bonus", "gained", 1),
        ("chart_bonus", "gained_credits", 1),
    }
    earners = """
        SELECT game_id, seat, source FROM events
        WHERE (event LIKE 'gained%' OR event = 'discounted')
            AND source IN (SELECT card FROM card_info)
        EXCEPT SELECT game_id, seat, card FROM events WHERE event IN ('placed', 'acquired')
    """
    assert run.sql(earners).is_empty()


def test_an_event_has_the_step_of_the_pick_that_led_to_it(tmp_path):
    run = events_of(play(tmp_path, games=3, log="decisions"))
    unmatched = run.sql("""
        SELECT game_id, step, seat, chosen[5:] FROM decisions WHERE kind = 'pay'
        EXCEPT SELECT game_id, step, seat, card FROM events WHERE event = 'paid'
    """)
    assert unmatched.is_empty()
    dealt = run.sql("SELECT count(*) FROM events WHERE step = -1 AND event = 'drew'").item()
    assert dealt == 3 * 4 * 6
