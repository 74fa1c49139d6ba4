"""What a study of the solitaire robot adds to its page: the set-ups, and a card to print."""

import polars as pl

from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.analysis.text_table import text_table
from simkit.lab.difficulty import opponent_of
from simkit.lab.tune.targets import LIKELY, REACHED
from simkit.lab.tune.tuning import Tuned
from simkit.report.balance.blocks import drawn
from simkit.report.parts import figures, words
from simkit.report.parts.page import template
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import CardName, Column, Percent, Table, Text, unfinished_column
from simkit.runs.progress import counted

CARD_PAGE = "set_up.html"


def _goal(found: Tuned) -> str:
    assert found.set_ups is not None
    return f"{found.set_ups['goal'][0]:.0%}"


def _chance(row: words.Row) -> str:
    if row["status"] == UNDECIDED:
        return UNDECIDED
    return f"{row['value']:.0%}" + " (missed)" * (row["status"] not in (REACHED, LIKELY))


def _card(found: Tuned) -> tuple[list[str], list[list[str]]]:
    assert found.set_ups is not None
    titles = opponent_of(found.study.scenario).set_up_titles
    rows = [
        [
            row["subject"],
            *(
                f"{row[key]:+}" if key == "handicap" and row[key] else str(row[key])
                for key in titles
            ),
            _chance(row),
        ]
        for row in found.set_ups.to_dicts()
    ]
    return ["Robot's start world", *titles.values(), "You win"], rows


def _others(found: Tuned) -> str:
    keys = ", ".join(".".join(path) for path in found.study.varied)
    return f" This study also varies {keys}: see the scenario." * bool(keys)


def card_text(found: Tuned) -> str:
    """For the terminal."""
    columns, rows = _card(found)
    return text_table(columns, rows, range(1, len(columns)))


def card_page(found: Tuned) -> str:
    """One sheet of paper."""
    columns, rows = _card(found)
    player = f"someone who {found.skill.record}" if found.skill else found.bots
    legend = opponent_of(found.study.scenario).set_up_legend
    return template(CARD_PAGE).render(
        title=f"Robot set-up for a {_goal(found)} game",
        notes=[
            *found.caveats.warnings,
            f"{found.study.scenario.game.describe().partition(' on ')[0]}, for {player}.",
        ],
        columns=columns,
        rows=rows,
        closing=[legend + _others(found), *found.caveats.notices],
    )


def set_up_section(found: Tuned) -> Section:
    """The set-ups with their results on fresh games."""
    frame, opponent = found.set_ups, opponent_of(found.study.scenario)
    assert frame is not None
    shown = frame, "subject", "value", "Player's win rate", ("the target", frame["goal"][0])
    picture = drawn("set_ups", "On fresh games, with 95% intervals.", figures.estimates, *shown)
    columns = [
        CardName("subject", "Robot's start world"),
        Text("level", "From"),
        Column("steps", "Steps"),
    ]
    columns += [
        *(Column(*entry) for entry in opponent.set_up_titles.items()),
        Percent("value", "Player's win rate"),
    ]
    columns += [Text("status", "Status"), *unfinished_column(frame)]
    table = Table("set_ups", "Set-ups", frame, columns)
    text = f"{opponent.set_up_legend} {CARD_PAGE} has them on one sheet."
    return Section("Set-ups", [text], [picture], [table])


def _skill_sentences(found: Tuned) -> list[str]:
    if found.skill is None or found.confirmation is None:
        return []
    skill, (rate, low, high) = found.skill, found.skill.record.rates()
    text = f"Having {skill.record}, your win rate there is between {low:.0%} and {high:.0%}."
    if rate > skill.best_rate:
        text += (
            f" That is better than {skill.bot}, at {skill.best_rate:.0%}, which stands in for you."
        )
    else:
        text += f" {skill.bot} plays as well as your record."
    ends = (
        found.confirmation.filter(check=check)["value"].to_numpy().mean()
        for check in ("weaker", "stronger")
    )
    least, most = ends
    return [
        f"{text} So against these set-ups you may win anything from {least:.0%} to {most:.0%}"
        f"{' or more' * (high > skill.best_rate)}; a longer record narrows that."
    ]


def set_up_summary(found: Tuned) -> list[str]:
    """Which worlds reach the target."""
    frame = found.set_ups
    assert frame is not None
    undecided = frame.filter(status=UNDECIDED)["subject"].to_list()
    missed = frame.filter(~pl.col("status").is_in([REACHED, LIKELY, UNDECIDED]))
    reached = len(frame) - len(missed) - len(undecided)
    handicapped = len(frame.filter(pl.col("handicap") != 0))
    within = words.points(100 * frame["within"][0])
    sentences = [
        f"For {reached} of {counted(len(frame), 'robot start world')}, a set-up"
        f" gives {found.bots} a win rate within {within} of"
        f" {_goal(found)}, on {counted(frame['games'][0], 'fresh game')} a world."
        + f" {handicapped} of the set-ups need a handicap."
        * (handicapped > 0)
    ]
    if len(missed):
        names = [
            f"{r['subject']} at {words.estimate(r, 'value', 'rate')}" for r in missed.to_dicts()
        ]
        sentences.append(f"These did not get there: {words.listed(names)}.")
    if undecided:
        return [*sentences, f"Unfinished games leave these undecided: {words.listed(undecided)}."]
    return [*sentences, *_skill_sentences(found)]
