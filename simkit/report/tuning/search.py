"""The sections of a study with a target: its shortlist, its check and its candidates."""

import polars as pl

from simkit.analysis.measures.cards import RATE
from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.lab.tune.tuning import Tuned
from simkit.report.balance.blocks import drawn
from simkit.report.parts import figures
from simkit.report.parts.page import card_texts
from simkit.report.parts.sections import Picture, PrintedCard, Section
from simkit.report.parts.tables import (
    Badge,
    CardName,
    Column,
    Exact,
    Percent,
    Share,
    Table,
    Text,
    Value,
    unfinished_column,
)
from simkit.report.tuning.answer import OFF, reached
from simkit.report.tuning.wording import EDIT, MOST_DRAWN, named, player, what_columns

MOST_PRINTED = 8


def _result_columns(frame: pl.DataFrame) -> list[Column]:
    """A lone target is named in the heading."""
    keys = what_columns(frame)
    title = "Result" if keys else named(frame.head(1))["name"][0]
    return [*keys, Value("value", title), Badge("status", "Status"), Exact("goal", "Target")]


def _miss_picture(name: str, caption: str, frame: pl.DataFrame, names: str) -> Picture:
    """In the targets' own unit, if they share one."""
    shared = frame.select("measure", "unit", "within").unique()
    ends = {f"off{end}": pl.col(f"miss{end}") / pl.col("within") for end in ("", "_low", "_high")}
    rows = frame.with_columns(
        **ends, joint_low=float("nan"), joint_high=float("nan"), verdict="status"
    )
    if len(shared) == 1:
        measure, unit, within = shared.row(0)
        counted_in = "points" if unit != "number" else "rounds" if measure == "rounds" else "VP"
        shown = rows, names, "miss", f"{counted_in} from the target", within, 0, unit != "number"
    else:
        shown = rows, names, "off", "distance from the target, where 1 is allowed", 1, 0, False
    caption += " Lines are 95% intervals, and the band is the target."
    title = shown[3][0].upper() + shown[3][1:]
    return drawn(name, caption, figures.verdicts, *shown[:3], title, *shown[4:])


def _worst(frame: pl.DataFrame) -> pl.DataFrame:
    """Each run's row for the target that it misses most."""
    rows = frame.filter(OFF.fill_null(-1) == OFF.fill_null(-1).max().over("run"))
    return rows.unique("run", keep="first", maintain_order=True)


def _printed(found: Tuned) -> list[PrintedCard]:
    """Each edited card as it was, and as each offer has it."""
    before = card_texts(found.baseline)
    edited = [
        PrintedCard(name, text, offer.scenario.name)
        for offer, sample in zip(found.offers, found.offered_games, strict=True)
        for name, text in card_texts(sample).items()
        if text != before.get(name)
    ]
    names = dict.fromkeys(card.name for card in edited if card.name in before)
    cards = [*(PrintedCard(name, before[name], "As it is") for name in names), *edited]
    return cards * (len(cards) <= MOST_PRINTED)


def _shortlist(found: Tuned, confirmation: pl.DataFrame) -> Section:
    files = pl.DataFrame(
        {"edit": [o.edit for o in found.offers], "file": [o.scenario.name for o in found.offers]}
    )
    fresh = confirmation.filter(pl.col("check") != "second", edited=True)
    rows = files.join(_worst(fresh).drop("check", "edited"), on="edit", maintain_order="left")
    columns = [EDIT, *_result_columns(rows)]
    if found.play_rates is not None:
        rates = found.play_rates.filter(pl.col("check") != "second", edited=True)
        least = rates.sort(RATE, nulls_last=True).unique("edit", keep="first")
        rows = rows.join(least.select("edit", f"^{RATE}.*$"), on="edit", maintain_order="left")
        several = rates["card"].n_unique() > 1
        columns.append(Percent(RATE, "Lowest play rate" if several else "Play rate"))
    title = "Edits that reach the target" if reached(found) else "The nearest edit"
    table = Table("shortlist", title, rows, [*columns, Text("file", "Scenario")])
    picture = _miss_picture("shortlist", "On fresh games.", rows, "label")
    method = [
        "Each was played on deals that had no part in the search, and is shown by the target that"
        " it misses most. Its file is in the study's folder, and any command takes it."
    ]
    return Section(title, [], [picture], [table], printed=_printed(found), method=method)


def _check(found: Tuned, confirmation: pl.DataFrame) -> Section:
    state = pl.when("edited").then(pl.lit("edited")).otherwise(pl.lit("unchanged"))
    rows = named(confirmation.filter(pl.col("check").is_in(["confirm", "second"])))
    rows = rows.with_columns(label=pl.format("{}, {}", "name", state))
    pictures = []
    for place, own in enumerate(rows.partition_by("check", "bots")):
        name = ("confirmation", "second_opinion", f"second_opinion_{place}")[min(place, 2)]
        caption = f"With {player(own['bots'][0])}."
        pictures.append(_miss_picture(name, caption, own.sort("name", "edited"), "label"))
    columns = [EDIT, Text("bots", "Bots"), *_result_columns(confirmation)]
    columns += unfinished_column(confirmation)
    tables = [Table("confirmation", "Fresh games", confirmation, columns, len(confirmation) > 30)]
    if found.play_rates is not None:
        columns = [CardName("card", "Card"), EDIT, Text("bots", "Bots"), Percent(RATE, "Play rate")]
        columns.append(Share("limit", "Dead below"))
        tables.append(Table("play_rates", "Play rates", found.play_rates, columns, folded=True))
    method = (
        "These deals played no part in the search. Reached means that the whole interval is"
        " inside the target, and missed that none of it is. An effect is in points."
        + " Undecided means that unfinished games could put the result on either side."
        * (UNDECIDED in confirmation["status"])
    )
    return Section("The check on fresh games", [], pictures, tables, method=[method])


def _candidates(found: Tuned) -> Section:
    order = ~pl.col("chosen"), pl.col("dead_cards") != "", OFF.max().over("run"), "run"
    rows = found.candidates.sort(*order, nulls_last=True, maintain_order=True)
    caption = "The nearest candidates, each by the target that it misses most."
    picture = _miss_picture("candidates", caption, _worst(rows).head(MOST_DRAWN), "label")
    columns = [EDIT, *_result_columns(rows)]
    columns += [Text("dead_cards", "Dead cards")] * (rows["dead_cards"] != "").any()
    columns += [Column("steps", "Steps"), Column("games", "Games"), *unfinished_column(rows)]
    note = "The winner is first. It was picked for these results, so they flatter it."
    table = Table("candidates", "Candidates", rows, columns)
    return Section("Every edit that was tried", [note] * bool(found.scenario), [picture], [table])


def search_sections(found: Tuned, confirmation: pl.DataFrame) -> list[Section]:
    """With no shortlist if there is no winner."""
    shortlist = [_shortlist(found, confirmation)] if found.offers else []
    return [*shortlist, _check(found, confirmation), _candidates(found)]
