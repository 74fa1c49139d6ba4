"""`simkit compare`: its page, and what Python gets back."""

import os

import polars as pl

from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.measures.solitaire import OVERALL
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.verdicts import flagged
from simkit.core.lexicon import Lexicon
from simkit.lab import compare as lab
from simkit.report.balance.blocks import BAND, drawn
from simkit.report.parts import figures, words
from simkit.report.parts.page import REPORT, card_texts, experiment_files, write_under
from simkit.report.parts.results import Results
from simkit.report.parts.sections import Section, pictures_in, tables_in
from simkit.report.parts.tables import CardName, Change, Table, Text, Value, Verdict, number_text
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import counted
from simkit.runs.storage.folder import differences

MOST_DRAWN = 15
MOST_NAMED = 4
MOST_EDITS = 8
_JOINT = "Thick lines are 95% intervals, and thin ones hold for the whole comparison at once."
_TITLES = {(q.table, m.name): m.title for q in QUESTIONS.values() for m in q.measures}


def _titled(frame: pl.DataFrame) -> pl.DataFrame:
    """With each measure's `title`, and a `name` that says all of what a row is."""
    titles = [_TITLES[key] for key in frame.select("table", "measure").rows()]
    keys = [", ".join(filter(None, row)) for row in frame.select("subject", "detail").rows()]
    names = [f"{k}: {t[0].lower()}{t[1:]}" if k else t for k, t in zip(keys, titles, strict=True)]
    return frame.with_columns(
        pl.Series("title", titles, pl.String), pl.Series("name", names, pl.String)
    )


def _largest(frame: pl.DataFrame) -> pl.DataFrame:
    size = pl.col("shrunk_points").abs()
    return frame.sort(size, descending=True, nulls_last=True, maintain_order=True)


def _table(name: str, title: str, frame: pl.DataFrame, folded: bool) -> Table:
    keys = [CardName("subject", "Subject"), Text("detail", "Detail"), Text("title", "Measure")]
    used = [column for column in keys if (frame[column.key] != "").any()]
    values = [Value("a", "A"), Value("b", "B"), Change("difference", "B less A"), Verdict()]
    return Table(name, title, frame.drop("name"), [*used, *values], folded)


def _section(question: Question, rows: pl.DataFrame, threshold: float, lexicon: Lexicon) -> Section:
    """Its figure is of the first measure."""
    measure = next(m for m in question.measures if m.name in rows["measure"])
    shown = _largest(rows.filter(measure=measure.name).drop_nulls("difference")).head(MOST_DRAWN)
    key = pl.concat_str(
        "subject", pl.col("detail").replace("", None), separator=", ", ignore_nulls=True
    )
    shown = shown.sort("difference", descending=True).with_columns(
        key=key.replace("", measure.title)
    )
    rate = measure.unit != "number"
    picture = drawn(
        question.table,
        f"{measure.title}: the largest differences. {_JOINT} {BAND}",
        figures.verdicts,
        *(shown, "key", "difference", "B less A" + ", in points" * rate),
        *(threshold * measure.point, 0, rate),
    )
    order = pl.col("measure").cast(pl.Enum([m.name for m in question.measures]))
    rows = _largest(rows).sort(order, maintain_order=True)
    table = _table(
        question.table, question.title_in(lexicon), rows, folded=len(rows) > 2 * MOST_DRAWN
    )
    return Section(table.title, [], [picture], [table])


def _flags(frame: pl.DataFrame) -> pl.DataFrame:
    return _largest(flagged(frame))


def _flag_section(flags: pl.DataFrame, threshold: float) -> Section:
    point = pl.col("shrunk") / pl.col("shrunk_points")
    scaled = flags.head(MOST_DRAWN).with_columns(
        pl.col("^difference(|_low|_high)$", "^joint_.*$") / point / 100
    )
    caption = f"A point is 0.1 of a round, or 0.25 of a score. {_JOINT} {BAND}"
    shown = scaled, "name", "difference", "B less A, in points", threshold / 100
    table = _table("flagged", "Flagged differences", flags, folded=False)
    return Section(
        "What changed", [], [drawn("flagged", caption, figures.verdicts, *shown)], [table]
    )


def _edits(found: lab.Compared) -> str:
    a, b = (side.manifest.rules | {"bots": side.bots} for side in (found.a, found.b))
    edits = [
        text.removeprefix("settings.").removeprefix("cards.")
        for text in differences("", a, b, ("in A", "in B"))
    ]
    one, other = found.a.manifest, found.b.manifest
    if one.same_simkit(other):
        edits += [f"the code of the bot {bot}" for bot in one.edited_bots(other)]
    else:
        edits.append("the version of simkit, or its data")
    if not edits:
        return "A and B have the same rules and bots."
    return (
        f"What differs: {'; '.join(edits[:MOST_EDITS])}{'; and more' * (len(edits) > MOST_EDITS)}."
    )


def _change(row: words.Row, joint: bool = False) -> str:
    unit = row["unit"]
    if row["difference"] is None:
        side = "a" if row["b"] is None else "b"
        return f"{words.estimate(row, side, unit)} in {side.upper()}"
    ends = ("joint_low", "joint_high") if joint else ("difference_low", "difference_high")
    limits = words.span(row[ends[0]], row[ends[1]], unit, change=True)
    return (
        f"{number_text(row['a'], unit)} in A and {number_text(row['b'], unit)} in B"
        f" ({limits}{' points' * (unit != 'number')})"
    )


def _card_sentence(frame: pl.DataFrame, card: str, lexicon: Lexicon) -> str:
    own = frame.filter(pl.col("detail").is_in(["", ANY_STAGE]), subject=card)
    leads = {
        ("start_worlds", "win_rate"): f"as a {lexicon.start_world} it wins",
        ("card_effects", "effect"): "getting it is worth, in points of winning chance,",
        ("cards", "placed_when_seen"): "it is placed by",
    }
    facts = [
        f"{lead} {_change(row)}"
        for (table, measure), lead in leads.items()
        for row in own.filter(table=table, measure=measure).iter_rows(named=True)
    ]
    return f"{card}: {'; '.join(facts)}." if facts else ""


def _reading(row: words.Row) -> str:
    """Of a difference in win rate that was asked about, so that it needs no joint interval."""
    if row["difference_low"] is None:
        return "too few games to tell"
    size = (
        f"{abs(100 * row['difference']):.1f} points {'more' if row['difference'] > 0 else 'less'}"
    )
    sure = row["difference_low"] > 0 or row["difference_high"] < 0
    return f"{size} in B, which {'is more than' if sure else 'could be'} luck"


def _seat_sentences(found: lab.Compared) -> list[str]:
    """For each seat whose opening or forced actions differ."""
    a, b = (side.manifest.rules["settings"].get("seats", {}) for side in (found.a, found.b))
    wins = found.differences.filter(measure="win_rate")
    return [
        f"Seat {seat} wins {_change(row)}: {_reading(row)}."
        for seat in sorted(a | b)
        if a.get(seat) != b.get(seat)
        for row in wins.iter_rows(named=True)
        if (row["table"], row["subject"]) == ("seats", f"seat {seat}")
        or row["table"] == OVERALL.table
    ]


def _verdicts(frame: pl.DataFrame, threshold: float, cards: list[str]) -> str:
    """The changed cards have had their own sentences."""
    flags, size = _flags(frame), f"{words.points(threshold)} of win rate, or the like"
    verb = (
        f"{len(flags):,} differ{'s' * (len(flags) == 1)}"
        if len(flags)
        else "none is shown to differ"
    )
    rest = [f"{words.are(len(frame.filter(verdict='same')))} the same", words.undecided(frame)]
    text = f"Of {counted(len(frame), 'measure')}, {verb} by more than {size}."
    text += f" {', and '.join(filter(None, rest))}."
    others = flags.filter(~pl.col("subject").is_in(cards))
    if others.is_empty():
        return text + " All the differences are of what was edited." * (len(flags) > 0)
    named = [f"{row['name']}, {_change(row, True)}" for row in others.head(MOST_NAMED).to_dicts()]
    return f"{text} The largest{' others' * (len(others) < len(flags))}: {'; '.join(named)}."


def _source(found: lab.Compared) -> str:
    a, b = found.a, found.b
    bots = a.bots if a.bots == b.bots else f"{a.bots} in A, and {b.bots} in B"
    deals = counted(len(a.deals), "deal")
    text = f"Both played the same {deals}" if found.paired else f"Each played its own {deals}"
    text += f", with {bots}."
    if found.caveats.mostly_unfinished:
        return text
    worlds = found.differences.filter(table="start_worlds", measure="win_rate")
    gains = worlds["pairing_gain"].drop_nulls().to_numpy()
    if found.paired and len(gains):
        gain = len(gains) / (1 / gains).sum()
        text += (
            f" For {a.lexicon.start_world.plural}' win rates, separate deals would need"
            f" {gain:.1f} times the games."
        )
    if found.precision is not None:
        goal, within = words.points(found.precision), found.half_width
        met = "was reached" if within <= found.precision else "was not reached; allow more games"
        text += f" The precision of {goal} {met} (within {within:.2f})."
    return text


class Comparison(Results):
    """Two scenarios' results, and the paired difference in every measure."""

    def __init__(self, found: lab.Compared) -> None:
        frame, threshold = _titled(found.differences), found.threshold
        self.folder = found.folder
        self.differences = found.differences
        """A row for each measure of each subject, with `a`, `b`, `difference` and `verdict`."""
        self.flagged = _flags(found.differences)
        """The rows that differ by more than the size that matters, the largest first."""
        lexicon = found.a.lexicon
        described = found.changed_cards[:MOST_NAMED]
        cards = (_card_sentence(frame, card, lexicon) for card in described)
        findings = [
            *_seat_sentences(found),
            *filter(None, cards),
            _verdicts(frame, threshold, described),
        ]
        if found.caveats.mostly_unfinished:
            findings = ["Too few games finished to tell how the results of A and B differ."]
        summary = [*found.caveats.sentences, _edits(found), *findings, _source(found)]
        groups = frame.partition_by("table", as_dict=True)
        order = sorted(groups, key=lambda key: key != ("start_worlds",))
        sections = [_section(QUESTIONS[key[0]], groups[key], threshold, lexicon) for key in order]
        if len(self.flagged):
            sections.insert(0, _flag_section(_flags(frame), threshold))
        title = f"{found.a.manifest.name} (A) against {found.b.manifest.name} (B)"
        tables = {table.name: table.frame for table in tables_in(sections)}
        super().__init__(title, summary, tables, pictures_in(sections))
        texts = card_texts(found.a, found.b)
        files = experiment_files("comparison", title, sections, summary, texts)
        self.page = write_under(self.folder, REPORT, files)


def compare(
    a: lab.Side,
    b: lab.Side,
    *,
    games: int | None = None,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    log: str = defaults.COMPARING_LOG,
    precision: float | None = None,
    threshold: float = defaults.THRESHOLD,
    paired: bool = True,
    quiet: bool = False,
    allow_code: bool = False,
) -> Comparison:
    """Play two scenarios on the same deals, as `simkit compare` does. The same call resumes.

    `a` and `b` may instead be two finished runs. With a `precision`, in points of win rate, play
    stops once it is reached, and `games` is the most to play.
    """
    plan = lab.ComparisonPlan(games, seed, jobs, bots, log, precision, paired, quiet, allow_code)
    return Comparison(lab.compare(a, b, plan, out, threshold))
