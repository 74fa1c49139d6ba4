"""The report on several runs together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simkit.analysis.across import (
    CARD,
    FAVOUR,
    HOLDS,
    PLACING,
    WORLD,
    agreement,
    flagged_findings,
    worlds_by_run,
)
from simkit.analysis.findings import Findings
from simkit.analysis.measures.outcomes import AVERAGES
from simkit.analysis.stats.rates import SUFFIXES
from simkit.core.lexicon import Lexicon
from simkit.report.balance.blocks import drawn
from simkit.report.balance.cards import card_column, verdict_columns
from simkit.report.balance.summary import NO_VERDICT
from simkit.report.balance.worlds import world_column
from simkit.report.parts import figures
from simkit.report.parts.canvas import SERIES
from simkit.report.parts.profiles import Profile, card_texts
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import (
    AgainstPar,
    Badge,
    CardName,
    Column,
    Exact,
    Percent,
    Points,
    Share,
    Table,
    TableCell,
    Text,
    Verdict,
    columns_of,
)
from simkit.report.parts.words import Row, are, listed
from simkit.runs.progress import counted

MOST_DRAWN = 15
MOST_NAMED = 12
"""Of one kind, among the findings on which the runs do not all agree."""
Names = Mapping[str, str]
"""Those of `series_names`."""


@dataclass(frozen=True)
class _Series(Text):
    """A run, by what tells it from the others."""

    key: str = "run"
    title: str = "Run"
    names: Names = field(default_factory=dict, hash=False)

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        return TableCell(self.names[row[self.key]])


@dataclass(frozen=True)
class _Topic(Text):
    """What a finding is about, in the game's words."""

    key: str = "topic"
    title: str = "As judged by"

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        topics = {WORLD: "win rate", CARD: "effect on winning", PLACING: "play rate"}
        return TableCell(topics.get(row[self.key]) or f"win rate with {row['detail']}")


def _lexicon(findings: Sequence[Findings]) -> Lexicon:
    one_game = len({found.sample.manifest.game for found in findings}) == 1
    return findings[0].lexicon if one_game else Lexicon()


def _by_series(frame: pl.DataFrame, names: Names) -> pl.DataFrame:
    return frame.with_columns(series=pl.col("run").replace_strict(names, return_dtype=pl.String))


def overview_picture(frame: pl.DataFrame, names: str) -> Picture:
    """The averages of whole games, for each row."""
    titles = {measure.name: measure.title for measure in AVERAGES.measures}
    return drawn(
        "overview", "Each run's games, with 95% intervals.", figures.panels, frame, names, titles
    )


def _overview(frame: pl.DataFrame, names: Names) -> Section:
    columns = [
        *(_Series(names=names), Text("run", "Folder"), Text("description", "Game")),
        *(Text("bots", "Bots"), Column("games", "Games")),
        *(Column("games_at_round_limit", "At round limit"), Share("par", "Par")),
        *columns_of(AVERAGES),
    ]
    table = Table("overview", "Runs", frame, columns)
    return Section("The runs", [], [overview_picture(_by_series(frame, names), "series")], [table])


def _worlds(findings: Sequence[Findings], names: Names) -> Section:
    lexicon, frame = _lexicon(findings), worlds_by_run(findings)
    worlds = lexicon.start_world.capitalized.plural
    edges = {f"edge{end}": pl.col(f"win_rate{end}") - pl.col("par") for end in SUFFIXES[:3]}
    shown = _by_series(frame, names).with_columns(**edges)
    caption = f"Each {lexicon.start_world}'s win rate less par"
    if len(names) <= len(SERIES):
        dots = figures.grouped, shown, "start_world", "series", "edge", "Above par"
        picture = drawn("start_worlds_by_run", f"{caption}, with 95% intervals.", *dots)
    else:
        cells = _in_run_order(shown, names), "series", "start_world", "edge", "Points above par", 0
        picture = drawn("start_worlds_by_run", f"{caption}.", figures.grid, *cells)
    columns = [world_column(lexicon), _Series(names=names), Percent("win_rate", "Win rate")]
    columns += [AgainstPar("win_rate", "Points above par"), Verdict()]
    table = Table("start_worlds_by_run", f"{worlds} in each run", frame, columns)
    return Section(worlds, [], [picture], [table])


def _in_run_order(frame: pl.DataFrame, names: Names) -> pl.DataFrame:
    return frame.sort(pl.col("run").cast(pl.Enum(list(names))), maintain_order=True)


def _cards(frame: pl.DataFrame, lexicon: Lexicon, names: Names) -> Section:
    columns = [card_column(lexicon), _Series(names=names), *verdict_columns(frame)]
    columns += [Points("effect", "Effect on winning")] * ("effect" in frame)
    columns.append(Percent("placed_when_seen", "Placed when seen"))
    title = lexicon.card.capitalized.plural
    text = f"Search for a {lexicon.card}, or select its name, to see it in every run."
    return Section(
        title, [text], [], [Table("cards", f"{title} in each run", frame, columns, True)]
    )


def _largest_picture(frame: pl.DataFrame, names: Names) -> Picture:
    favour = pl.format("{} with {}", "subject", "detail")
    role = pl.when(pl.col("topic") == WORLD).then(pl.format("{} (start)", "subject"))
    name = pl.when(pl.col("topic") == FAVOUR).then(favour).otherwise(role.otherwise("subject"))
    effects = _by_series(frame, names).with_columns(name=name).filter(pl.col("topic") != PLACING)
    size = pl.col("shrunk").abs()
    largest = effects.sort(size, descending=True, nulls_last=True, maintain_order=True)
    shown = largest.select("name").unique(maintain_order=True).head(MOST_DRAWN)
    cells = shown.join(effects, on="name", maintain_order="left_right")
    sides = ("name", "series") if len(names) <= len(SERIES) else ("series", "name")
    cells = cells if sides[0] == "name" else _in_run_order(cells, names)
    caption = "The largest findings, in each run. A blank cell is of a run that lacks it."
    return drawn("findings", caption, figures.grid, cells, *sides, "value", "Points of win rate", 0)


def _agreement(frame: pl.DataFrame, names: Names) -> Section:
    text = (
        "Whatever any run flagged. A finding differs if another run flags the opposite or clears"
        " it. If the other runs are undecided, they either all lean in the same direction or leave"
        " it unclear."
    )
    what = [CardName("subject", "Subject"), _Topic()]
    counts = [Column("flagged_in", "Runs that flag it"), Column("runs", "Runs that have it")]
    each = [*what, Badge("verdict", "Flagged as"), Text("holds", "Across runs"), *counts]
    unit = pl.when(pl.col("topic") == PLACING).then(pl.lit("rate")).otherwise(pl.lit("effect"))
    by_run = [*what, _Series(names=names), Badge("verdict", "Verdict"), Exact("value", "Estimate")]
    tables = [
        Table("agreement", "Findings", flagged_findings(frame), each),
        Table("findings", "Findings in each run", frame.with_columns(unit=unit), by_run, True),
    ]
    return Section("Which findings hold", [text], [_largest_picture(frame, names)], tables)


def _kind(row: Row, lexicon: Lexicon) -> str:
    if row["topic"] == FAVOUR:
        return f"{lexicon.start_world.plural} {row['verdict']} by a goal"
    noun = lexicon.start_world if row["topic"] == WORLD else lexicon.card
    return f"{row['verdict']} {noun.plural}"


def _claims(rows: pl.DataFrame, lexicon: Lexicon, most: int) -> str:
    """Such as `Strong cards: A and B. Dead cards: C.`"""
    kinds: dict[str, list[str]] = {}
    topic = pl.col("topic").cast(pl.Enum([WORLD, CARD, PLACING, FAVOUR]))
    for row in rows.sort(topic, "verdict", maintain_order=True).to_dicts():
        goal = f" by {row['detail']}" * (row["topic"] == FAVOUR)
        kinds.setdefault(_kind(row, lexicon), []).append(row["subject"] + goal)
    return " ".join(
        f"{kind.capitalize()}: {listed(names[:most], len(names))}." for kind, names in kinds.items()
    )


def _summary(frame: pl.DataFrame, findings: Sequence[Findings]) -> list[str]:
    bots = dict.fromkeys(bot for found in findings for bot in found.sample.manifest.bots)
    source = (
        f"The runs were played by {listed(list(bots))}. Nothing is pooled: each has its own part"
        " below."
    )
    rows = flagged_findings(frame)
    if rows.is_empty():
        if all(found.sample.caveats().mostly_unfinished for found in findings):
            return [NO_VERDICT, source]
        return ["No run flags anything as out of balance.", source]
    leads = (
        "flagged alike in every run",
        "missing from some runs, and flagged alike in all the rest",
        "flagged in some runs, with the others leaning the same way",
        "flagged in some runs, and unclear in others",
        "cleared or reversed by another run, and so particular to some bots or rules",
        "of something that only one run has",
    )
    sentences = [f"The runs flag {counted(len(rows), 'finding')} between them."]
    for holds, lead in zip(HOLDS, leads, strict=True):
        if len(found := rows.filter(holds=holds)):
            most = len(found) if holds in HOLDS[:2] else MOST_NAMED
            sentences.append(
                f"{are(len(found))} {lead}. {_claims(found, _lexicon(findings), most)}"
            )
    return [*sentences, source]


def across(
    findings: Sequence[Findings], names: Names, frames: Mapping[str, pl.DataFrame], brief: bool
) -> tuple[list[str], list[Section]]:
    """The opening sentences, and the sections that come before each run's own.

    `frames` has every run's rows of each table. If the runs' own parts are `brief`, the cards are
    shown here instead.
    """
    frame = agreement(findings)
    sections = [_agreement(frame, names)] if len(frame) else []
    sections.append(_worlds(findings, names))
    if brief and "cards" in frames:
        sections.append(_cards(frames["cards"], _lexicon(findings), names))
    return _summary(frame, findings), [*sections, _overview(frames["overview"], names)]


def texts_across(findings: Sequence[Findings], names: Names) -> dict[str, str]:
    """Each card's text. If the runs have several versions of it, each says where it is played."""
    versions: dict[str, dict[str, list[str]]] = {}
    for found in findings:
        for card, text in card_texts(found.sample).items():
            versions.setdefault(card, {}).setdefault(text, []).append(names[found.sample.part.name])
    return {
        card: "\n".join(
            f"[{listed(runs[:1], len(runs))}] " * (len(texts) > 1) + text
            for text, runs in texts.items()
        )
        for card, texts in versions.items()
    }


def profiles_across(findings: Sequence[Findings]) -> dict[str, Profile]:
    """How many runs give each verdict."""
    lexicon, sentences = _lexicon(findings), dict[str, list[str]]()
    for table, column, noun in (
        ("cards", "card", lexicon.card),
        ("start_worlds", "start_world", lexicon.start_world),
    ):
        verdicts: dict[str, Counter[str]] = {}
        for frame in (found.tables[table] for found in findings if table in found.tables):
            for name, verdict in frame.select(column, "verdict").drop_nulls().rows():
                verdicts.setdefault(name, Counter())[verdict] += 1
        for name, counts in verdicts.items():
            said = [f"{verdict} in {counted(n, 'run')}" for verdict, n in counts.most_common()]
            sentences.setdefault(name, []).append(f"As a {noun}, it is {listed(said)}.")
    return {name: Profile(sentences=said) for name, said in sentences.items()}
