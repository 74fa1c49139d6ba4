"""The sentences that open a report."""

import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.findings import Findings
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.stats.verdicts import LOWERED, RAISED, flagged
from simkit.core.lexicon import Noun
from simkit.report.balance.robot import robot_summary
from simkit.report.parts import words
from simkit.report.parts.words import Row, are, listed
from simkit.runs.progress import counted

NAMED = 3
NO_VERDICT = "Too few games finished to tell whether anything is out of balance."


def _tally(frame: pl.DataFrame, noun: Noun, threshold: float) -> str:
    """How many rows have each verdict."""
    counts = dict(frame["verdict"].value_counts().rows())
    kinds = [kind for kind in ("strong", "weak") if kind in counts]
    flags = listed([f"{are(counts[kind])} {kind}" for kind in kinds] or ["none is shown to be off"])
    size = words.points(threshold)
    text = f"Of {noun.counted(len(frame))}, {flags} by more than {size} of win rate."
    rest = [f"{are(counts['balanced'])} balanced"] if "balanced" in counts else []
    rest += [f"{are(counts['dead'])} dead"] if "dead" in counts else []
    rest += filter(None, [words.undecided(frame)])
    return f"{text} {', and '.join(rest)}." if rest else text


def _joint(row: Row) -> str:
    return words.span(row["joint_low"], row["joint_high"])


def _extremes(frame: pl.DataFrame) -> list[tuple[str, Row]]:
    """The largest flagged row on each side."""
    rows = flagged(frame)
    sides = {"strongest": RAISED, "weakest": LOWERED}
    found = {side: rows.filter(pl.col("verdict").is_in(kinds)) for side, kinds in sides.items()}
    return [(side, rows.row(0, named=True)) for side, rows in found.items() if len(rows)]


def _start_worlds(found: Findings) -> str:
    if (frame := found.tables.get("start_worlds")) is None:
        return ""
    sentences = [_tally(frame, found.lexicon.start_world, found.threshold)]
    for side, row in _extremes(frame):
        sentences.append(
            f"The {side}, {row['start_world']}, wins {row['win_rate']:.1%} where par is"
            f" {row['par']:.1%} ({_joint(row)} points)."
        )
    return " ".join(sentences)


def _cards(found: Findings) -> str:
    if (effects := found.tables.get("card_effects")) is None:
        return ""
    noun = found.lexicon.drawn_card or found.lexicon.card
    cards = found.tables["cards"].drop_nulls("verdict")
    sentences = [_tally(cards, noun, found.threshold)]
    for side, row in _extremes(effects.filter(stage=ANY_STAGE).remove(verdict="dead")):
        stage = row["stage"]
        when = "at any time" if stage == ANY_STAGE else f"in {found.group_keys.stage_spans[stage]}"
        sentences.append(
            f"The largest {'gain' if side == 'strongest' else 'loss'} is from getting {row['card']}"
            f" {when}: {100 * row['effect']:+.1f} points of winning chance ({_joint(row)})."
        )
    return " ".join(sentences)


def _dead_cards(found: Findings) -> str:
    if (frame := found.tables.get("dead_cards")) is None or not len(
        dead := frame.filter(verdict="dead")
    ):
        return ""
    names = [
        f"{card} ({rate:.1%})" for card, rate in dead.select("card", "placed_when_seen").rows()
    ]
    cards = found.lexicon.card.counted(len(dead))
    return (
        f"{cards} {'is' if len(dead) == 1 else 'are'} dead, placed by under"
        f" {dead['limit'][0]:.1%} of the seats that see {'it' if len(dead) == 1 else 'them'}:"
        f" {listed(names[:NAMED], len(names))}."
    )


def _others(found: Findings) -> str:
    forms = {
        "seats": "Seat {seat} is {verdict}",
        "pairs": "{card} and {other_card} have a {verdict}",
        "goals_by_world": "{start_world} is {verdict} when the goal {goal} is in play",
    }
    sentences = []
    for name, form in forms.items():
        if name in found.tables and len(rows := flagged(found.tables[name])):
            row = rows.row(0, named=True)
            more = f", the largest of {len(rows)} such findings" * (len(rows) > 1)
            sentences.append(f"{form.format(**row)} ({_joint(row)} points){more}.")
    return " ".join(sentences)


def summary(found: Findings, caveats: Caveats) -> list[str]:
    """The caveats; what is out of balance, by how much and how surely; and who played."""
    sample = found.sample
    source = (
        f"This comes from {counted(sample.games, 'game')} played by {sample.bots}. The findings"
        " describe how these bots play; people and other bots may do otherwise. The ranges hold"
        " for all the rows of a table at once, with 95% confidence."
    )
    if caveats.mostly_unfinished:
        return [*caveats.sentences, NO_VERDICT, source]
    parts = (write(found) for write in (robot_summary, _start_worlds, _cards, _dead_cards, _others))
    return [*caveats.sentences, *filter(None, parts), source]
