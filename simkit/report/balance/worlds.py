"""The report on start worlds and on bots."""

import dataclasses

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.seats import START_WORLDS
from simkit.core.lexicon import Lexicon
from simkit.report.balance.blocks import against_par, drawn, table_of, win_rates
from simkit.report.parts import figures
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import AgainstPar, CardName, Table, Text, Verdict, columns_of


def world_column(lexicon: Lexicon) -> CardName:
    """The names in a table's `start_world`."""
    return CardName("start_world", lexicon.start_world.capitalized.singular)


def _against_par(found: Findings, frame: pl.DataFrame) -> Section:
    sample, lexicon = found.sample, found.lexicon
    win_rate, *others = (column for column in columns_of(START_WORLDS) if column.key in frame)
    columns = [
        world_column(found.lexicon),
        win_rate,
        AgainstPar("win_rate", "Points above par"),
        Verdict(),
        *others,
    ]
    against = "Against the robot" if sample.solitaire else f"With {sample.players} players"
    paragraphs = [f"{against}, par is a win rate of {sample.par:.1%}."]
    pictures = [
        against_par(found, "start_worlds", frame, "start_world", f"each {lexicon.start_world}")
    ]
    if "chosen" in frame:
        paragraphs.append(
            "Seats chose between two worlds, so a win rate also reflects who chose that world, and"
            " when. The offer is random, so the win rate when offered is a pure effect."
        )
        caption = "How often a seat that was offered the world took it."
        chosen = frame, "start_world", "chosen", "Chosen when offered"
        pictures.append(drawn("start_worlds_chosen", caption, figures.estimates, *chosen))
    if "fixed_openings" in sample.features:
        paragraphs.append(
            f"This scenario fixes {lexicon.card.plural} at the start, so a world's result includes"
            " whatever was fixed along with it."
        )
    table = Table("start_worlds", START_WORLDS.title_in(lexicon), frame, columns)
    return Section("Against par", paragraphs, pictures, [table])


def in_world_order(found: Findings, frame: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """Sorted by columns of start worlds, the strongest first."""
    order = pl.Enum(found.tables["start_worlds"]["start_world"])
    return frame.sort((pl.col(column).cast(order) for column in columns), maintain_order=True)


def _head_to_head(found: Findings, frame: pl.DataFrame) -> Section:
    frame = in_world_order(found, frame, "start_world", "rival")
    caption = "Of the games with both, how often the row's world finished ahead of the column's."
    cells = frame, "start_world", "rival", "ahead", "% ahead of world", 0.5, True
    table = table_of(
        found.lexicon,
        "head_to_head",
        frame,
        world_column(found.lexicon),
        CardName("rival", "Rival"),
        folded=True,
    )
    table = dataclasses.replace(table, both_ways=True)
    return Section("Head to head", [], [drawn(table.name, caption, figures.grid, *cells)], [table])


BLOCKS = {"start_worlds": _against_par, "head_to_head": _head_to_head}


def bots(found: Findings) -> Section | None:
    """For a run of several."""
    if (frame := found.tables.get("bots")) is None:
        return None
    sample = found.sample
    text = f"A win rate is for each seat that the bot played, so par is {sample.par:.1%} for all."
    if sample.manifest.rotations > 1:
        text += f" Each deal is played {sample.manifest.rotations} times, with the seats rotated."
    picture = win_rates(found, "bots", frame, "bot", "each bot")
    return Section(
        "Bots", [text], [picture], [table_of(found.lexicon, "bots", frame, Text("bot", "Bot"))]
    )
