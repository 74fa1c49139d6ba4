"""A comparison opens with what changed, by how much, and whether it matters."""

import csv
import re
from pathlib import Path

import polars as pl
import pytest

import simkit
from simkit.core.lexicon import Lexicon
from simkit.report.comparison.game import GameChanges
from simkit.report.comparison.wording import Sides

FAN_SET = Path(__file__).with_name("fan_set.csv")
QUICK = {"bots": "heuristic", "log": "cards", "jobs": 1, "quiet": True}
YOURS = Sides("without them", "with your cards")

pytestmark = pytest.mark.usefixtures("no_figures")


def test_the_broken_card_of_a_set_comes_first_and_none_is_left_out(tmp_path):
    fan_set = {"players": 2, "card_file": str(FAN_SET)}
    found = simkit.compare({"players": 2}, fan_set, games=1500, out=tmp_path, **QUICK)
    assert found.summary[0].startswith("Boom Town is new in B, and is too strong.")
    text = " ".join(found.summary)
    names = [row["name"] for row in csv.DictReader(FAN_SET.read_text().splitlines())]
    assert [name for name in names if name not in text] == []
    assert re.search(r"Arms Dealer (is new in B, and is dead|\([^)]*dead\))", text)
    (tally,) = (line for line in found.summary if line.startswith("Of the"))
    total, *parts = map(int, re.findall(r"\d+", tally.replace(",", "").split(". ")[0]))
    assert total == sum(parts) == len(found.differences)


def test_an_edit_gets_its_change_and_its_verdict_and_so_do_length_and_scores(tmp_path):
    cheaper = {"players": 2, "cards": {"Drop Ships": {"cost": 2}}}
    found = simkit.compare({"players": 2}, cheaper, games=1500, out=tmp_path, **QUICK)
    placed = """
        SELECT avg((round_placed IS NOT NULL)::INT) FROM cards
        WHERE card = 'Drop Ships' AND round_seen IS NOT NULL
    """
    a, b = (simkit.open(tmp_path / side).sql(placed).item() for side in "ab")
    assert found.summary[0].startswith("Drop Ships (cost 4 -> 2) is ")
    change = f"up {100 * (b - a):.1f} points from {a:.1%}, which is enough to matter."
    assert f"It is placed {b:.1%} of the times that it is seen, {change}" in found.summary[0]
    for opening in ("Games are", "The winning score is"):
        assert sum(line.startswith(opening) for line in found.summary) == 1
    axes = {figure.axes[0].get_xlabel() for figure in map(found.figures.get, ["overview"])}
    assert axes == {"Change in B, in rounds"}


def row(table, measure, subject, a, b, half_width, verdict, point=0.01):
    change = None if a is None else b - a
    ends = (None, None) if a is None else (change - half_width, change + half_width)
    return {
        "table": table,
        "measure": measure,
        "unit": "rate" if point == 0.01 else "number",
        "subject": subject,
        "detail": "",
        "a": a,
        "b": b,
        "difference": change,
        "joint_low": ends[0],
        "joint_high": ends[1],
        "verdict": verdict,
        "shrunk_points": change and change / point,
    }


def told(*rows, edited=()):
    changes = GameChanges(pl.DataFrame(rows), Lexicon(), YOURS, edited)
    return [finding.text for finding in changes.findings()]


@pytest.mark.parametrize(
    ("b", "half_width", "verdict", "words"),
    [
        (9.0, 0.1, "lower", "1.00 rounds shorter {}, which is enough to matter."),
        (10.25, 0.1, "undecided", "0.25 rounds longer {}, which is real, though its size is"),
        (10.25, 0.3, "undecided", "0.25 rounds longer {}, which could be luck."),
        (10.1, 0.05, "same", "0.10 rounds longer {}, which is too small to matter."),
        (10.02, 0.05, "same", "about as long {}."),
    ],
)
def test_a_change_is_judged_in_its_own_unit(b, half_width, verdict, words):
    (text,) = told(row("overview", "rounds", "", 10.0, b, half_width, verdict, 0.1))
    sides = f"with your cards ({b:.2f} rounds, against 10.00 without them)"
    assert text.startswith(f"Games are {words.format(sides)}")


def test_the_largest_topic_is_first_and_what_it_leaves_out_is_counted():
    cards = [
        row("cards", "placed_when_seen", name, 0.5, b, 0.01, "higher")
        for name, b in {"Small": 0.55, "Mine": 0.9, "Large": 0.7, "Middling": 0.6}.items()
    ]
    first, length, worlds = told(
        row("overview", "rounds", "", 10.0, 9.0, 0.1, "lower", 0.1),
        row("start_worlds", "win_rate", "Old Earth", 0.25, 0.28, 0.04, "undecided"),
        *cards,
        edited=["Mine"],
    )
    assert re.findall("Small|Mine|Large|Middling", first) == ["Large", "Middling"]
    assert first.endswith("Each is enough to matter. The tables have 1 more such change.")
    assert length.startswith("Games are")
    assert "Old Earth" not in worlds and "miss a change of less than 4.0 points" in worlds


def test_another_number_of_players_is_not_taken_for_a_shift_in_balance():
    (text,) = told(
        row("start_worlds", "win_rate", "Old Earth", 0.5, 0.33, 0.01, "lower"),
        row("seats", "win_rate", "seat 2", None, 0.33, 0, "only in B"),
    )
    assert text.startswith("The number of players differs")
