"""The report's section on an annotated run."""

import shlex

import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal
from scipy.stats import ttest_1samp

import simkit
from simkit.analysis.dataset.sample import samples
from simkit.analysis.scan import annotated as slices
from simkit.cli import main
from simkit.report.balance.galaxy.decisions import decisions
from simkit.report.parts.sections import tables_in
from tests.lab.annotate.support import annotated, from_position
from tests.report.reading import Page, rendering
from tests.rftg.powers.designs import PLAIN, ballast, development
from tests.runs.support import SHORT, play


def by(frame, key, *columns):
    return {row[0]: row[1:] for row in frame.select(key, *columns).rows()}


def test_numbers_worked_by_hand(tmp_path):
    """Seat 0 develops for 4, less the bonus and Loan; then doubles Market's chip, and wins."""
    cards = {"Loan": development(develop="cost -1", consume="gain 2 cards")}
    own = {"tableau": ["Rare", "Market", "Loan"], "goods": ["Rare"], "hand": ["Lab 4", *ballast(2)]}
    picks = ["action:consume_2x", "action:develop", "place:Lab 4", "use"]
    scenario = {"cards": PLAIN | cards, "advanced": True}
    players = [own, {"tableau": ["World 0"]}]
    run = from_position(tmp_path, players, picks, scenario, games=2, supply=ballast(9))
    tables = simkit.balance(annotated(run, events_only=True)).tables
    earned = by(tables["card_earnings"], "card", "income", "cards", "discounts", "chips", "chips_n")
    assert (earned["Loan"], earned["Market"]) == ((3, 2, 1, 0, 2), (0, 0, 0, 2, 2))
    assert by(tables["payments"], "way", "per_seat", "per_winner") == {
        "Cards": (1, 2),
        "Discounts by powers": (0.5, 1),
        "Discounts by bonuses": (0.5, 1),
        "Military": (0, 0),
    }
    paid = by(tables["paid_cards"], "card", "paid", "placed")
    assert paid == {"Ballast": (0.5, 0), "Lab 4": (0, 1)}
    assert by(tables["consuming"], "switch", "share", "win_rate") == {"Round 1": (1, 0.5)}


def test_slices_change_nothing_and_rotations_share_a_deal(tmp_path, monkeypatch):
    run = annotated(play(tmp_path, {"players": 2}, games=20, bots="heuristic,random"))
    sample = samples(run)[0]
    whole = {table.name: table.frame for table in tables_in([decisions(sample, tmp_path)])}
    monkeypatch.setattr(slices, "SLICE_GAMES", 7)
    for table in tables_in([decisions(sample, tmp_path)]):
        assert_frame_equal(table.frame, whole[table.name], check_row_order=False)
    deals = run.sql("""
        SELECT sum(loss) / 2 AS loss FROM situations JOIN players USING (game_id, seat)
        WHERE bot = 'random' GROUP BY game_id // 2
    """)["loss"]
    interval = ttest_1samp(deals, 0).confidence_interval()
    found = by(whole["losses"], "bot", "loss_low", "loss_high")["random"]
    assert found == pytest.approx(tuple(interval))


@pytest.mark.parametrize("scenario", ["solitaire", "frontiers"])
def test_each_costly_move_s_command_shows_that_move(scenario, tmp_path):
    run = annotated(play(tmp_path / "my run", scenario, games=3, bots="heuristic"))
    moves = simkit.balance(run).tables["costly_moves"]
    assert set(moves["bot"]) == {"heuristic"}
    assert moves["loss"][0] == run.sql("SELECT max(loss) FROM situations").item()
    move = moves.row(0, named=True)
    result = CliRunner().invoke(main, [*shlex.split(move["command"])[1:], "--games", "2"])
    assert "gap to the best" in result.stdout
    assert result.stdout.endswith(f"Seat {move['seat']} picked {move['chosen']}.\n")


def test_the_page_says_what_annotating_would_add(tmp_path):
    run = play(tmp_path, SHORT)
    assert "simkit annotate DIR" in (text := Page(simkit.write_report(run)).text)
    assert "adds: what each card's powers earn" in text
    with rendering():
        page = Page(simkit.write_report(annotated(run, events_only=True)))
    assert "That adds: each bot's costliest moves." in page.text
    assert {"card_earnings", "payments", "consuming"} <= page.tables.keys()


def test_a_forced_call_is_not_held_against_the_bot(tmp_path):
    rounds = dict.fromkeys(range(1, 9), "consume_2x")
    scenario = {"players": 2, "round_limit": 8, "seats": {0: {"actions": rounds}}}
    run = annotated(play(tmp_path, scenario, games=4, bots="heuristic"))
    forced = "seat = 0 AND kind = 'action'"
    assert run.sql(f"SELECT max(loss) FROM situations WHERE {forced}").item() > 0
    tables = {
        table.name: table.frame for table in tables_in([decisions(samples(run)[0], tmp_path)])
    }
    assert tables["costly_moves"].filter(seat=0, kind="action").is_empty()
    free = run.sql(f"SELECT sum(loss) / 8 FROM situations WHERE NOT ({forced})").item()
    assert tables["losses"]["loss"].to_list() == pytest.approx([free])
    assert tables["consuming"]["chips_low"].min() >= 0
