"""The card of set-ups that a player keeps in the box: one sheet of paper, or text."""

from pathlib import Path
from typing import NamedTuple

from simkit.analysis.text_table import text_table
from simkit.core.opponent import Assumption
from simkit.lab.difficulty import opponent_of
from simkit.lab.tune.opponent.tuning import TunedOpponent
from simkit.lab.tune.targets import MET
from simkit.lab.tune.tuning import Tuned
from simkit.report.parts import words
from simkit.report.parts.page import template
from simkit.report.parts.results import wrapped
from simkit.report.tuning.set_up import history_text, how_sure, likely_range, off_the_scale

CARD_PAGE = "set_up.html"
DECISIVE = 0.05
"""An assumed value is worth checking if another would move the win rate this far."""
MARK = "*"


class _Card(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    rules: list[str]
    """What else must be done at the table."""
    checks: list[Assumption]
    how_to_check: str


def _chance(row: words.Row) -> str:
    if row["value"] is None:
        return "not measured"
    return f"{row['value']:.0%}" + f" ({row['status']})" * (row["status"] not in MET)


def _card(found: Tuned, tuned: TunedOpponent) -> _Card:
    opponent, worlds = opponent_of(found.study.scenario), tuned.set_ups["subject"].to_list()
    checks = [
        each
        for each in opponent.assumptions()
        if each.shift >= DECISIVE and each.world in (None, *worlds)
    ]
    order = [None, *worlds]
    checks.sort(key=lambda each: order.index(each.world))
    marked, person = {each.world for each in checks}, tuned.standing is not None
    rows = [
        [
            row["subject"] + f" {MARK}" * (row["subject"] in marked),
            *(f"{row[k]:+}" if k == "handicap" and row[k] else str(row[k]) for k in tuned.keys),
            _chance(row),
            *([likely_range(row)] if person else []),
        ]
        for row in tuned.set_ups.to_dicts()
    ]
    columns = ["Robot's start world", *map(opponent.title, tuned.keys), "You win"]
    rules = []
    if any(" + " in cell for row in rows for cell in row[1:]):
        rules.append(
            "In a pair, the first is for the robot's action, and the second for its response."
        )
    if changed := opponent.house_rules(worlds, tuned.keys):
        rules.append(
            f"These set-ups also take the robot to have these values. {'. '.join(changed)}."
        )
    file = Path(found.study.place).name if found.study.place != found.study.name else "your study"
    how_to_check = (
        "simkit had to assume these parts of the robot, and the set-ups depend on them. Look at"
        f" yours once. If an answer is no, put its line, corrected, in {file}, under the line"
        f" [{opponent.level_path[0]}]. Add that at the end if it is not there. Then tune again."
        f" {opponent.assumptions_legend}"
    )
    return _Card(columns + ["Very likely"] * person, rows, rules, checks, how_to_check)


def card_text(found: Tuned, tuned: TunedOpponent) -> str:
    """For the terminal."""
    card = _card(found, tuned)
    parts = [text_table(card.columns, card.rows, range(1, len(card.columns)))]
    parts += map(wrapped, card.rules)
    if card.checks:
        lines = (
            f"{MARK if each.world else ' '} {each.question}\n      {each.line}"
            for each in card.checks
        )
        parts.append("\n".join([wrapped(f"Check your box. {card.how_to_check}"), *lines]))
    return "\n\n".join(parts)


def card_page(found: Tuned, tuned: TunedOpponent) -> str:
    """It fits on Letter and on A4."""
    card, standing, like = _card(found, tuned), tuned.standing, found.study.targets[0].like
    game = found.study.scenario.game.describe().partition(" on ")[0]
    notes, closing = [f"{game}, for {found.bots}."], []
    if standing:
        first = tuned.set_ups.row(0, named=True)
        numbers = " ".join(card.rows[0][1 : 1 + len(tuned.keys)])
        notes = [f"{game}, tuned to {history_text(standing)}. {how_sure(tuned)}"]
        notes += off_the_scale(standing)
        if all(type(first[key]) is int for key in tuned.keys):
            closing.append(
                "To note a game, give the numbers of its row as the level:"
                f" won 41-38 on {numbers} against {first['subject']}"
            )
    goal = tuned.set_ups["goal"][0]
    return template(CARD_PAGE).render(
        title=f"Robot set-up as hard as {like.name}"
        if like
        else f"Robot set-up for you to win {goal:.0%}",
        notes=[*found.caveats.warnings, *notes],
        card=card,
        mark=MARK,
        closing=[opponent_of(found.study.scenario).set_up_legend, *card.rules, *closing],
    )
