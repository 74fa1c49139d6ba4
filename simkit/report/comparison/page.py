"""`simkit compare`: its page, and what Python gets back."""

import os
from collections import Counter

import polars as pl

from simkit.analysis.measures.cards import POINT_OF_ROUNDS
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.verdicts import UNDECIDED, flagged
from simkit.core.lexicon import Lexicon
from simkit.lab import compare as lab
from simkit.report.comparison.edits import Edits
from simkit.report.comparison.game import MOST_DRAWN, GameChanges, change_pictures
from simkit.report.comparison.wording import Sides, described, key_columns, value_columns
from simkit.report.parts import words
from simkit.report.parts.page import REPORT, card_texts, experiment_files, write_under
from simkit.report.parts.results import Results
from simkit.report.parts.sections import Section, pictures_in, tables_in
from simkit.report.parts.tables import Table
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import counted

SIDES = Sides()
_KEYS = "table", "measure", "subject", "detail"


def _table(name: str, title: str, frame: pl.DataFrame, folded: bool) -> Table:
    columns = [*key_columns(frame), *value_columns(SIDES)]
    return Table(name, title, frame.drop("name", "point"), columns, folded)


def _section(question: Question, rows: pl.DataFrame, threshold: float, lexicon: Lexicon) -> Section:
    """Its figure is of the first measure."""
    both = rows.drop_nulls("difference")
    first = [m.name for m in question.measures if m.name in both["measure"]][:1]
    shown = both.filter(pl.col("measure").is_in(first))
    pictures = change_pictures(question.table, shown, threshold, SIDES)
    order = pl.col("measure").cast(pl.Enum([m.name for m in question.measures]))
    rows = rows.sort(order, maintain_order=True)
    table = _table(
        question.table, question.title_in(lexicon), rows, folded=len(rows) > 2 * MOST_DRAWN
    )
    return Section(table.title, [], pictures, [table])


def _flags(frame: pl.DataFrame) -> pl.DataFrame:
    return flagged(frame).sort(pl.col("shrunk_points").abs(), descending=True, maintain_order=True)


def _flag_section(flags: pl.DataFrame, threshold: float) -> Section:
    title = "Every change that matters"
    table = _table("flagged", title, flags, folded=len(flags) > 2 * MOST_DRAWN)
    return Section(title, [], change_pictures("flagged", flags, threshold, SIDES), [table])


def _elsewhere(flags: pl.DataFrame, lexicon: Lexicon) -> str:
    """The changes that matter, and that no topic of the summary covers."""
    if flags.is_empty():
        return ""
    counts = Counter(QUESTIONS[table].title_in(lexicon) for table in flags["table"])
    places = [f"{title} ({count})" for title, count in counts.items()]
    return f"The report has other changes that matter under {words.listed(places)}."


def _tally(frame: pl.DataFrame, threshold: float) -> str:
    """Every row is counted once."""
    counts = Counter(frame["verdict"])
    kinds = {
        "changed enough to matter": counts["higher"] + counts["lower"],
        "stayed the same": counts["same"],
        "would need more games to judge": counts[UNDECIDED],
        "came up in only one of the two": counts["only in A"] + counts["only in B"],
    }
    parts = [f"{count:,} {kind}" for kind, count in kinds.items() if count]
    points = words.points(threshold).replace(" ", " percentage ")
    return (
        f"Of the {counted(len(frame), 'figure')} in the report, {words.listed(parts)}. A change"
        f" matters if it is surely more than {points},"
        f" {threshold * POINT_OF_ROUNDS:g} rounds or {threshold * POINT_OF_SCORE:g} VP."
    )


def _source(found: lab.Compared) -> str:
    a, b = found.a, found.b
    bots = a.bots if a.bots == b.bots else f"{a.bots} in A, and {b.bots} in B"
    deals = counted(len(a.deals), "deal")
    text = f"Both played the same {deals}" if found.paired else f"Each played its own {deals}"
    text += f", with {bots}."
    if found.precision is not None and not found.caveats.mostly_unfinished:
        goal, within = words.points(found.precision), found.half_width
        met = "was reached" if within <= found.precision else "was not reached; allow more games"
        text += f" The precision of {goal} {met} (within {within:.2f})."
    return text


def _summary(found: lab.Compared, edits: Edits, game: GameChanges) -> list[str]:
    """The edits' own findings stay together, and come first unless the game changes more."""
    differs, caveats = edits.what_differs(), found.caveats.sentences
    same = ["A and B have the same rules and bots."] * (not differs)
    if found.caveats.mostly_unfinished:
        told = ["Too few games finished to tell how the results of A and B differ."]
    else:
        groups = edits.findings(), game.findings()
        ordered = sorted(groups, key=lambda group: -max((f.size for f in group), default=0))
        frame = described(found.differences, found.a.lexicon)
        rest = _flags(frame).filter(~pl.col("subject").is_in(edits.cards))
        rest = rest.join(game.shown, on=_KEYS, how="anti", maintain_order="left")
        told = [finding.text for group in ordered for finding in group]
        told += [_elsewhere(rest, found.a.lexicon), _tally(frame, found.threshold)]
    return list(filter(None, [*caveats, *same, *told, differs, _source(found)]))


class Comparison(Results):
    """Two scenarios' results, and the paired difference in every measure."""

    def __init__(self, found: lab.Compared) -> None:
        frame, threshold = described(found.differences, found.a.lexicon), found.threshold
        self.folder = found.folder
        self.differences = found.differences
        """A row for each measure of each subject, with `a`, `b`, `difference` and `verdict`."""
        self.flagged = _flags(found.differences)
        """The rows that differ by more than the size that matters, the largest first."""
        lexicon, edits = found.a.lexicon, Edits(found)
        game = GameChanges(found.differences, lexicon, SIDES, edits.cards)
        summary = _summary(found, edits, game)
        groups = frame.partition_by("table", as_dict=True)
        details = [
            _section(question, groups[name,], threshold, lexicon)
            for name, question in QUESTIONS.items()
            if (name,) in groups
        ]
        sections = [
            *filter(None, [edits.section()]),
            game.section("What it does to the game", threshold),
            *([_flag_section(_flags(frame), threshold)] if len(self.flagged) else []),
            *details,
        ]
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
