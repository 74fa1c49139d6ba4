"""The report on several runs together."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.across import HOLDS, agreement, worlds_by_run
from simkit.analysis.findings import Findings
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.outcomes import AVERAGES
from simkit.analysis.stats.rates import SUFFIXES
from simkit.analysis.stats.verdicts import LOWERED, RAISED
from simkit.core.lexicon import Lexicon
from simkit.report.balance.blocks import drawn
from simkit.report.balance.summary import NO_VERDICT
from simkit.report.balance.worlds import world_column
from simkit.report.parts import figures
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import (
    AgainstPar,
    CardName,
    Column,
    Exact,
    Percent,
    Share,
    Table,
    Text,
    Verdict,
    columns_of,
)
from simkit.report.parts.words import Row, are, listed
from simkit.runs.progress import counted

MOST_DRAWN = 15
NAMED = 4
RUN = Text("run", "Run")
_KEYS = ["topic", "subject", "detail"]


def overview_picture(frame: pl.DataFrame, names: str) -> Picture:
    """The averages of whole games, for each row."""
    titles = {measure.name: measure.title for measure in AVERAGES.measures}
    return drawn(
        "overview", "Each run's games, with 95% intervals.", figures.panels, frame, names, titles
    )


def _overview(findings: Sequence[Findings]) -> Section:
    frame = pl.concat(
        found.tables["overview"].select(pl.lit(found.sample.part.name).alias("run"), pl.all())
        for found in findings
    )
    columns = [
        *(RUN, Text("description", "Game"), Text("bots", "Bots"), Column("games", "Games")),
        *(Column("games_at_round_limit", "At round limit"), Share("par", "Par")),
        *columns_of(AVERAGES),
    ]
    table = Table("overview", "Runs", frame, columns)
    return Section("The runs", [], [overview_picture(frame, "run")], [table])


def _worlds(findings: Sequence[Findings]) -> Section:
    one_game = len({found.sample.manifest.game for found in findings}) == 1
    lexicon = findings[0].lexicon if one_game else Lexicon()
    frame, worlds = worlds_by_run(findings), lexicon.start_world.capitalized.plural
    edges = {f"edge{end}": pl.col(f"win_rate{end}") - pl.col("par") for end in SUFFIXES[:3]}
    series = pl.format("{} players: {}", "players", "run")
    picture = drawn(
        "start_worlds_by_run",
        f"Each {lexicon.start_world}'s win rate less par, with 95% intervals.",
        figures.grouped,
        *(frame.with_columns(series=series, **edges), "start_world", "series", "edge", "Above par"),
    )
    columns = [world_column(lexicon), Column("players", "Players"), Text("bots", "Bots"), RUN]
    columns += [
        Percent("win_rate", "Win rate"),
        AgainstPar("win_rate", "Points above par"),
        Verdict(),
    ]
    table = Table("start_worlds_by_run", f"{worlds} in each run", frame, columns)
    return Section(f"{worlds} by player count and bot", [], [picture], [table])


def _names(frame: pl.DataFrame) -> pl.Series:
    detail = pl.when(pl.col("topic") == "placed when seen").then(pl.lit("dead")).otherwise("detail")
    name = pl.when(detail == "").then("subject").otherwise(pl.format("{} ({})", "subject", detail))
    return frame.select(name=name).to_series()


def _agreement(frame: pl.DataFrame) -> Section:
    text = (
        "Whatever any run flagged, as each run found it. A finding differs if another run flags"
        " the opposite or clears it. If the other runs are undecided, they either all lean in the"
        " same direction or leave it unclear."
    )
    rare = pl.col("topic") == "placed when seen"
    effects = frame.with_columns(_names(frame)).filter(~rare)
    largest = effects.sort(
        pl.col("shrunk").abs(), descending=True, nulls_last=True, maintain_order=True
    )
    shown = largest.select("name").unique(maintain_order=True).head(MOST_DRAWN)
    cells = shown.join(effects, on="name", maintain_order="left_right")
    picture = drawn(
        "findings",
        "The largest findings, in each run.",
        figures.grid,
        *(cells, "name", "run", "value", "Points of win rate", 0),
    )
    frame = frame.with_columns(unit=pl.when(rare).then(pl.lit("rate")).otherwise(pl.lit("effect")))
    columns = [CardName("subject", "Subject"), Text("topic", "Topic"), Text("detail", "Detail")]
    columns += [Text("holds", "Across runs"), RUN, Text("verdict", "Verdict")]
    table = Table("findings", "Findings", frame, [*columns, Exact("value", "Estimate")])
    return Section("Which findings hold", [text], [picture], [table])


def _claim(row: Row) -> str:
    claim = f"{row['subject']} is {row['verdict']}"
    if row["topic"] == "card":
        return claim if row["detail"].startswith(ANY_STAGE) else f"{claim} in the {row['detail']}"
    return f"{claim} with {row['detail']}" if row["detail"] else claim


def _summary(frame: pl.DataFrame, findings: Sequence[Findings]) -> list[str]:
    players = sorted({len(found.sample.manifest.bots) for found in findings})
    bots = dict.fromkeys(bot for found in findings for bot in found.sample.manifest.bots)
    source = (
        f"The runs are for {listed([str(count) for count in players])} players, and by"
        f" {listed(list(bots))}. Nothing is pooled: each run has its own part below."
    )
    rows = frame.filter(pl.col("verdict").is_in(RAISED + LOWERED))
    rows = rows.unique(_KEYS, keep="first", maintain_order=True)
    if rows.is_empty():
        if all(found.sample.caveats().mostly_unfinished for found in findings):
            return [NO_VERDICT, source]
        return ["No run flags anything as out of balance.", source]
    everywhere, same_way, _, differs, _ = HOLDS
    leads = {
        everywhere: "flagged alike in every run",
        same_way: "flagged in some runs, with the others leaning the same way",
        differs: "cleared or reversed by another run, and so particular to some bots or rules",
    }
    sentences = [f"The runs flag {counted(len(rows), 'finding')} between them."]
    for holds, lead in leads.items():
        if len(found := rows.filter(holds=holds)):
            named = found.unique("subject", keep="first", maintain_order=True).head(NAMED)
            claims = listed([_claim(row) for row in named.to_dicts()], len(found))
            sentences.append(f"{are(len(found))} {lead}: {claims}.")
    return [*sentences, source]


def across(findings: Sequence[Findings]) -> tuple[list[str], list[Section]]:
    """The opening sentences, and the sections that come before each run's own."""
    frame = agreement(findings)
    sections = [
        _worlds(findings),
        *([_agreement(frame)] if len(frame) else []),
        _overview(findings),
    ]
    return _summary(frame, findings), sections
