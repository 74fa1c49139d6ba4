"""The sentences that open a report. They name all that is out of line."""

from collections.abc import Iterator, Sequence

import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import DEAD, LISTED_PAIRS, RATE
from simkit.analysis.stats.rates import ranked
from simkit.analysis.stats.verdicts import flagged
from simkit.core.lexicon import Noun
from simkit.lab.second_opinion import TABLE
from simkit.report.balance.robot import robot_summary
from simkit.report.parts import words
from simkit.report.parts.words import are, listed
from simkit.runs.progress import counted

FEW_OFFERS = 30
NO_VERDICT = "Too few games finished to tell whether anything is out of balance."


def _flags(found: Findings, table: str) -> pl.DataFrame:
    frame = found.tables.get(table)
    return pl.DataFrame() if frame is None else flagged(frame.with_columns(shrunk=0.0))


def _never_chosen(found: Findings) -> pl.DataFrame:
    """The start worlds that seats often had the choice of, and always passed over."""
    frame = found.tables.get("start_worlds", pl.DataFrame())
    if "chosen" not in frame:
        return frame.clear()
    return frame.filter(pl.col("chosen_n") >= FEW_OFFERS, chosen=0)


def _lead(found: Findings) -> str:
    nouns = {
        "start_worlds": found.lexicon.start_world,
        "cards": found.lexicon.card,
        "seats": Noun("seat", "seats"),
        "pairs": Noun("pair", "pairs"),
    }
    counts = {noun: len(_flags(found, table)) for table, noun in nouns.items()}
    counts[found.lexicon.start_world] += (shunned := len(_never_chosen(found)))
    if len(favours := _flags(found, "goals_by_world")):
        counts[Noun("goal", "goals")] = favours["goal"].n_unique()
    size = f"by more than {words.points(found.threshold)} of win rate"
    if not any(counts.values()):
        return f"Nothing is shown to be out of line {size}."
    things = listed([noun.counted(count) for noun, count in counts.items() if count])
    dead = shunned > 0 or ("cards" in found.tables and DEAD in found.tables["cards"]["verdict"])
    verb = "is" if sum(counts.values()) == 1 else "are"
    return f"{things} {verb} out of line, {size}{' or by hardly being played' * dead}."


def _named(noun: Noun, verdict: str, names: pl.Series, figures: Sequence[str], first: str) -> str:
    """Such as `2 worlds are strong: A (wins 40%) and B (36%).` `first` explains the figures."""
    shown = [first.format(figures[0]), *figures[1:]]
    items = [f"{name} ({figure})" for name, figure in zip(names, shown, strict=True)]
    verb = "is" if len(items) == 1 else "are"
    return f"{noun.counted(len(items))} {verb} {verdict}: {listed(items)}."


def _start_worlds(found: Findings) -> Iterator[str]:
    if (frame := found.tables.get("start_worlds")) is None:
        return
    first = f"wins {{}}, where par is {found.sample.par:.1%}"
    for verdict in ("strong", "weak"):
        if len(rows := frame.filter(verdict=verdict)):
            rows = rows.sort("win_rate", descending=verdict == "strong", maintain_order=True)
            rates = [f"{rate:.1%}" for rate in rows["win_rate"]]
            yield _named(found.lexicon.start_world, verdict, rows["start_world"], rates, first)
    if len(rows := _never_chosen(found)):
        offers = [f"{count:,}" for count in rows["chosen_n"]]
        names, first = rows["start_world"], "offered {} times"
        yield _named(found.lexicon.start_world, "never chosen", names, offers, first)


def _cards(found: Findings) -> Iterator[str]:
    if (frame := found.tables.get("cards")) is None:
        return
    if len(rows := frame.filter(verdict="strong")):
        rows = ranked(rows, "effect")
        effects = [f"{100 * effect:.1f}" for effect in rows["effect"]]
        first = "getting it adds {} points of winning chance"
        yield _named(found.lexicon.card, "strong", rows["card"], effects, first)
    if len(rows := frame.filter(verdict=DEAD).sort(RATE, maintain_order=True)):
        rates = [f"{rate:.1%}" for rate in rows[RATE]]
        first = "placed by {} of the seats that see it"
        text = _named(found.lexicon.card, DEAD, rows["card"], rates, first)
        them = "it" if len(rows) == 1 else "them"
        yield text + f" None of the expert's styles found a use for {them}." * (
            TABLE in found.tables
        )


def _niche_cards(found: Findings) -> Iterator[str]:
    if (frame := found.tables.get(TABLE)) is None:
        return
    for rows in frame.filter("has_use").partition_by("style"):
        row, rates = rows.row(0, named=True), [f"{rate:.0%}" for rate in rows[RATE]]
        them = "it" if len(rows) == 1 else "them"
        niche = f"niche. Plain play shuns {them}, but the {row['style']} style has a use for {them}"
        first = "placed {} of the time"
        yield (
            f"{_named(found.lexicon.card, niche, rows['card'], rates, first)} That style wins"
            f" {row['win_rate']:.0%} of its games ({row['win_rate_low']:.0%} to"
            f" {row['win_rate_high']:.0%}), where plain play wins {row['par']:.0%}."
        )


def _rest(found: Findings, table: str, noun: Noun) -> str:
    """The rows that have not been named, so that every row is counted once."""
    if (frame := found.tables.get(table)) is None:
        return ""
    everything = noun.counted(len(frame))
    if table == "start_worlds":
        frame = frame.join(_never_chosen(found), "start_world", how="anti")
    balanced, unjudged = len(frame.filter(verdict="balanced")), frame["verdict"].null_count()
    clauses = [f"{are(balanced)} balanced"] * bool(balanced)
    clauses += [f"{unjudged:,} never came by chance"] * bool(unjudged)
    clauses += filter(None, [words.undecided(frame)])
    return f"Of all {everything}, {listed(clauses)}." if clauses else ""


def _seats(found: Findings) -> str:
    return " ".join(
        f"Seat {row['seat']} is {row['verdict']}: it wins {row['win_rate']:.1%}, where par is"
        f" {found.sample.par:.1%}."
        for row in _flags(found, "seats").to_dicts()
    )


def _goals(found: Findings) -> str:
    if (rows := _flags(found, "goals_by_world")).is_empty():
        return ""
    sentences: list[str] = []
    rows = rows.sort(pl.col("effect").abs(), descending=True, maintain_order=True)
    for group in rows.partition_by("start_world", "verdict"):
        unit = " points of win rate" * (not sentences)
        goals = [
            f"{goal} ({100 * effect:+.1f}{unit * (not place)})"
            for place, (goal, effect) in enumerate(group.select("goal", "effect").rows())
        ]
        sentences.append(f"{group['start_world'][0]} is {group['verdict'][0]} by {listed(goals)}.")
    return " ".join(sentences)


def _pairs(found: Findings) -> str:
    if (rows := _flags(found, "pairs")).is_empty():
        return ""
    rows = ranked(rows, "synergy")
    pairs = [
        f"{card} with {other} ({100 * synergy:+.1f})"
        for card, other, synergy in rows.select("card", "other_card", "synergy").rows()
    ]
    count = "At least " * (len(rows) == LISTED_PAIRS) + counted(len(rows), "pair")
    return (
        f"{count} of {found.lexicon.card.plural} {'is' if len(rows) == 1 else 'are'} not the sum of"
        f" the parts, by these points of winning chance: {listed(pairs)}."
    )


def findings_in_words(found: Findings) -> list[str]:
    """What is out of line, and by how much."""
    nouns = {"start_worlds": found.lexicon.start_world, "cards": found.lexicon.card}
    rest = (_rest(found, table, noun) for table, noun in nouns.items())
    paragraphs = [robot_summary(found), _lead(found), *_start_worlds(found), *_cards(found)]
    paragraphs += _niche_cards(found)
    paragraphs += [_seats(found), _goals(found), _pairs(found), " ".join(filter(None, rest))]
    return list(filter(None, paragraphs))


def _has_blended_rates(found: Findings) -> bool:
    """Whether any start world's win rate shows as other than its plain one."""
    worlds = found.tables.get("start_worlds", pl.DataFrame())
    if "plain_win_rate" not in worlds:
        return False
    return (worlds["win_rate"].round(3) != worlds["plain_win_rate"].round(3)).any()


def summary(found: Findings, caveats: Caveats) -> list[str]:
    """The caveats, the findings, and who played."""
    sample = found.sample
    source = (
        f"This comes from {counted(sample.games, 'game')} played by {sample.bots}. The findings"
        " describe how these bots play; people and other bots may do otherwise."
    )
    source += _has_blended_rates(found) * (
        " The bots' own forecasts cancel some of the luck, so these win rates differ from the plain"
        " counts that the run printed."
    )
    findings = [NO_VERDICT] if caveats.mostly_unfinished else findings_in_words(found)
    return [*caveats.sentences, *findings, source]
