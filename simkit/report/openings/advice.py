"""What to call, in words."""

import textwrap

import polars as pl

from simkit.lab.openings.experiment import FREE, Played
from simkit.lab.openings.ranking import BEST, BETTER, CLOSE, UNTESTED, WORSE
from simkit.report.parts import words
from simkit.report.parts.labels import in_words
from simkit.report.parts.page import is_caveat
from simkit.runs.progress import counted

NEARLY_ALWAYS = 0.95
"""An action that is possible in a smaller share of games is named with that share."""
ROUGH = 8
"""In points: with more noise than this, the answer opens with a note."""
_LABELS = {
    BETTER: "Better still, when possible",
    CLOSE: "Too close to tell",
    WORSE: "Clearly worse",
    UNTESTED: "Too few games to tell",
}
_NO_BREAK = "\N{NO-BREAK SPACE}"


def _best(rows: pl.DataFrame) -> words.Row | None:
    return next(iter(rows.filter(verdict=BEST).to_dicts()), None)


def _named(row: words.Row) -> str:
    """Such as `settle (-1.5)`, or `settle (-1.5, possible in 40%)`."""
    notes = [f"{100 * row['gap']:+z.1f}"] if row["verdict"] not in (BEST, UNTESTED) else []
    if row["possible"] < NEARLY_ALWAYS:
        notes.append(f"possible in {row['possible']:.0%}" if row["possible"] else "never possible")
    if row["verdict"] == BEST and row["usually_with"]:
        notes.append(f"usually with {row['usually_with']}")
    return str(row["action"]) + f" ({', '.join(notes)})" * bool(notes)


def _with_verdict(rows: pl.DataFrame, verdict: str) -> list[str]:
    return [_named(row) for row in rows.filter(verdict=verdict).to_dicts()]


def best_calls(frame: pl.DataFrame) -> pl.DataFrame:
    """A row for each start world, with its actions listed by verdict."""
    found = []
    for rows in frame.partition_by("start_world"):
        lists = {verdict: ", ".join(_with_verdict(rows, verdict)) for verdict in (BEST, *_LABELS)}
        other = (f"{_LABELS[v]}: {lists[v]}." for v in (BETTER, UNTESTED) if lists[v])
        texts = {"best": lists[BEST], "close": lists[CLOSE], "worse": lists[WORSE]}
        texts["other"] = " ".join(other)
        columns = (pl.lit(text or None, pl.String).alias(key) for key, text in texts.items())
        found.append(rows.head(1).select("start_world", *columns, "^win_rate.*$"))
    return pl.concat(found)


def _lines(rows: pl.DataFrame) -> list[str]:
    world = rows["start_world"][0]
    if (best := _best(rows)) is None:
        return [f"{world}: too few games to tell."]
    lead = f"{_named(best)}, which wins {best['win_rate']:.1%}"
    could_be_far_better = rows.filter(pl.col("gap_high") > ROUGH / 100, verdict=CLOSE)
    opening = "call" if could_be_far_better.is_empty() else "no clear best call; the leader is"
    lines = [f"{world}: {opening} {lead}."]
    for verdict, label in _LABELS.items():
        if names := ", ".join(n.replace(" ", _NO_BREAK) for n in _with_verdict(rows, verdict)):
            text = textwrap.fill(
                f"{label}: {names}", 100, initial_indent="  ", subsequent_indent="    "
            )
            lines.append(text.replace(_NO_BREAK, " "))
    return lines


def by_world(frame: pl.DataFrame) -> dict[str, str]:
    """A few lines for each start world."""
    worlds = frame.partition_by("start_world")
    return {rows["start_world"][0]: "\n".join(_lines(rows)) for rows in worlds}


def _winners(played: Played, frame: pl.DataFrame) -> list[str]:
    noun, best = played.sample.lexicon.start_world, frame.filter(verdict=BEST)
    if len(best) < 2:
        return []
    counts = best["action"].value_counts().sort("count", "action", descending=[True, False]).rows()
    tally = [f"{in_words(action)} for {count}" for action, count in counts]
    tally[0] += " of them"
    rivalled = frame.filter(verdict=CLOSE)["start_world"].n_unique()
    some = {0: "none", len(best): "all"}.get(rivalled, rivalled)
    return [
        f"Of {noun.counted(len(best))}, the leading call is {words.listed(tally)}. For {some},"
        " another call is too close to tell from it."
    ]


def _own_choice(overall: pl.DataFrame) -> list[str]:
    (free,) = overall.filter(action=FREE).to_dicts()
    if (best := _best(overall)) is None:
        return []
    gap = f"{abs(100 * free['gap']):.1f} points"
    reading = {
        BETTER: f"wins {gap} more on the same deals, so it pays to fit the call to the position",
        WORSE: f"wins {gap} less on the same deals, so it misjudges this call",
    }.get(free["verdict"], "does no better or worse, as far as these games can tell")
    best = {**best, **{key: in_words(best[key] or "") for key in ("action", "usually_with")}}
    return [
        f"Over all deals, the best fixed call is {_named(best)}, which wins {best['win_rate']:.1%}."
        f" Choosing for itself, the bot {reading}."
    ]


def _noise(played: Played, frame: pl.DataFrame) -> str:
    rivals = frame.filter(pl.col("verdict").is_in([CLOSE, WORSE]))
    if rivals.is_empty():
        return "Note: there are too few games to compare the calls; give more with --games."
    noise = rivals.select(50 * (pl.col("gap_high") - pl.col("gap_low")).median()).item()
    text = f"Gaps of less than about {noise:.1f} points are within the noise."
    if noise > ROUGH:
        text = f"Note: this is a rough answer, and a leading call may not be the best. {text}"
    if played.caveats.mostly_unfinished:
        return text
    return f"{text} To halve that, run it again with --games={4 * played.sample.games}."


def summary(played: Played, overall: pl.DataFrame, frame: pl.DataFrame) -> list[str]:
    """`overall` is the ranking of all deals, and `frame` has each start world's forced actions."""
    sample, reached = played.sample, played.games[FREE]["calls"].count()
    method = (
        f"Seat {played.seat} was made to call each action in round {played.round}, on the same"
        f" {counted(len(sample.deals), 'deal')}. All other picks were by"
        f" {words.listed(list(dict.fromkeys(sample.manifest.bots)))}, and no bot knew of the call"
        " beforehand. A number in brackets is a call's gap to the best, in points of win rate."
    )
    if reached < sample.games:
        method += f" Only the {counted(reached, 'game')} that reached that round count."
    if (overall["possible"] < NEARLY_ALWAYS).any():
        method += " An action is judged on the games in which the rules let the seat call it."
    findings = [*_winners(played, frame), *_own_choice(overall), _noise(played, frame)]
    return [*played.caveats.sentences, *sorted(findings, key=lambda t: not is_caveat(t)), method]
