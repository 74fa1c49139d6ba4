"""`simkit tune`: its page, and what Python gets back."""

import os
from pathlib import Path
from typing import Any

import polars as pl

from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.lab.tune import tuning as lab
from simkit.lab.tune.study import StudySource
from simkit.lab.tune.targets import LIKELY, REACHED
from simkit.lab.tune.trials import describe_changes
from simkit.report.balance.blocks import drawn
from simkit.report.parts import figures, words
from simkit.report.parts.page import REPORT, card_texts, experiment_files, page_files, write_under
from simkit.report.parts.results import Results
from simkit.report.parts.sections import Picture, Section, pictures_in, tables_in
from simkit.report.parts.tables import (
    CardName,
    Change,
    Column,
    Exact,
    Table,
    Text,
    Value,
    number_text,
    unfinished_column,
)
from simkit.report.tuning.set_up import (
    CARD_PAGE,
    card_page,
    card_text,
    set_up_section,
    set_up_summary,
)
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import counted

MOST_DRAWN = 15
MOST_NAMED = 3
MOST_FIGURES = 8
NO_VERDICT = "Too few games finished to tell whether any edit reaches the target."
_WHAT = [Text("measure", "Measure"), CardName("subject", "Of")]
_NOUNS = {
    "placed_when_seen": "play rate",
    "claimed": "rate of being claimed",
    "rounds": "number of rounds",
    "margin": "lead over second",
}
_EDIT, _GAMES = Text("edit", "Edit"), Column("games", "Games")
_NAME = pl.concat_str(
    pl.col("subject").replace("", None), "measure", separator=": ", ignore_nulls=True
)


def _what(row: words.Row) -> str:
    measure = _NOUNS.get(row["measure"], row["measure"].replace("_", " "))
    return f"{row['subject']}'s {measure}" if row["subject"] else f"the mean {measure}"


def _relative(frame: pl.DataFrame) -> pl.DataFrame:
    """With the miss as `off`, in units of what the target allows."""
    ends = {f"off{end}": pl.col(f"miss{end}") / pl.col("within") for end in ("", "_low", "_high")}
    return frame.with_columns(**ends, name=_NAME)


def _miss_picture(name: str, caption: str, frame: pl.DataFrame, names: str) -> Picture:
    """In the targets' own unit, if they share one."""
    shared = frame.select("unit", "within").unique()
    rows = _relative(frame).with_columns(
        joint_low=float("nan"), joint_high=float("nan"), verdict="status"
    )
    if len(shared) == 1:
        unit, within = shared.row(0)
        scale = "miss", "Distance from the target" + ", in points" * (unit != "number"), within
        shown = rows, names, *scale, 0, unit != "number"
    else:
        shown = rows, names, "off", "Distance from the target, where 1 is allowed", 1, 0, False
    caption += " Lines are 95% intervals, and the band is the target."
    return drawn(name, caption, figures.verdicts, *shown)


def _outcome(rows: pl.DataFrame) -> str:
    """How some targets stand with an edit, beside how they stood without."""
    before = {(r["measure"], r["subject"]): r for r in rows.filter(edited=False).to_dicts()}
    after = _relative(rows.filter(edited=True))
    worst = after.sort(pl.col("off").abs(), descending=True, maintain_order=True).head(MOST_NAMED)
    facts = []
    for row in worst.to_dicts():
        unit, old = row["unit"], before[row["measure"], row["subject"]]
        goal = "its target" if row["goal"] is None else number_text(row["goal"], unit)
        within = f"{row['within']:g}" if unit == "number" else words.points(100 * row["within"])
        was = "none" if old["value"] is None else number_text(old["value"], unit)
        facts.append(
            f"{_what(row)} goes from {was} to {words.estimate(row, 'value', unit)}, against {goal}"
            f" within {within}: {row['status']}"
        )
    lead = ""
    if len(after) > 1:
        inside = len(after.filter(pl.col("status").is_in([REACHED, LIKELY])))
        lead = f"{inside} of {len(after)} targets are met. Furthest off: "
    return f"{lead}{'; '.join(facts)}."


def _meets(found: lab.Tuned, check: str) -> bool:
    assert found.confirmation is not None
    rows = found.confirmation.filter(check=check, edited=True)
    return bool(rows["status"].is_in([REACHED, LIKELY]).all())


def _undecided(found: lab.Tuned, check: str) -> bool:
    assert found.confirmation is not None
    return UNDECIDED in found.confirmation.filter(check=check, edited=True)["status"]


def _effort(found: lab.Tuned) -> str:
    runs = found.candidates.unique("run")
    dropped = len(runs.filter(pl.col("games") < pl.col("games").max()))
    return (
        f"{counted(len(runs), 'candidate')} played {counted(int(runs['games'].sum()), 'game')} with"
        f" {found.baseline.bots}" + f"; {dropped} were dropped early" * (dropped > 1) + "."
    )


def _search_summary(found: lab.Tuned, confirmation: pl.DataFrame, scenario: Path) -> list[str]:
    edit = describe_changes(found.study, found.changes or {})
    lead = f"The smallest edit found that reaches the target: {edit}."
    if not _meets(found, "confirm"):
        lead = f"No edit was shown to reach the target. The nearest: {edit}."
    elif not found.changes:
        lead = "The scenario meets the target as it is."
    sentences = [lead]
    for check, opening in {"confirm": "On", "second": "As a second opinion, on"}.items():
        rows = confirmation.filter(check=check)
        played = f"{opening} {counted(rows['games'][0], 'fresh game')} with {rows['bots'][0]},"
        stopped = rows.filter(lab.mostly_unfinished(), edited=True)
        sentences.append(f"{played} {'too few finished.' if len(stopped) else _outcome(rows)}")
    closing = f"{_effort(found)} The scenario is in {scenario.name}."
    return [*sentences, *_disagreement(found), closing]


def _disagreement(found: lab.Tuned) -> list[str]:
    if found.confirmation is None or _undecided(found, "confirm") or _undecided(found, "second"):
        return []
    if found.set_ups is not None:
        second = found.confirmation.filter(check="second")
        rate = float(second["value"].to_numpy().mean())
        text = f"These set-ups are for one skill: {second['bots'][0]} wins {rate:.0%} against them."
        return [f"Warning: the bots disagree. {text}"] * (
            abs(rate - second["goal"][0]) > second["within"][0]
        )
    if _meets(found, "confirm") == _meets(found, "second"):
        return []
    return [
        "Warning: the bots disagree. The edit meets the target with one and not with the other, so"
        " it depends on how the game is played."
    ]


def _search_sections(found: lab.Tuned, confirmation: pl.DataFrame) -> list[Section]:
    results = [Value("value", "Result"), Exact("goal", "Target"), Change("miss", "Distance")]
    results.append(Text("status", "Status"))
    state = pl.when("edited").then(pl.lit("edited")).otherwise(pl.lit("unchanged"))
    pictures = []
    for name, check in {"confirmation": "confirm", "second_opinion": "second"}.items():
        rows = confirmation.filter(check=check).sort("measure", "subject", "edited")
        rows = rows.with_columns(
            label=pl.format(
                "{}, {}", pl.coalesce(pl.col("subject").replace("", None), "measure"), state
            )
        )
        pictures.append(_miss_picture(name, f"With {rows['bots'][0]}.", rows, "label"))
    columns = [Text("bots", "Bots"), _EDIT, *_WHAT, *results, *unfinished_column(confirmation)]
    note = (
        "These deals played no part in the search. Reached means that the whole interval is"
        " inside the target."
        + " Undecided means that unfinished games could put the result on either side."
        * (UNDECIDED in confirmation["status"])
    )
    fresh = Section(
        "Confirmation",
        [note],
        pictures,
        [Table("confirmation", "Fresh games", confirmation, columns)],
    )

    off = (pl.col("miss") / pl.col("within")).abs()
    ranked = found.candidates.sort(
        ~pl.col("chosen"), off.max().over("run"), "run", nulls_last=True, maintain_order=True
    )
    worst = ranked.filter(off == off.max().over("run")).unique(
        "run", keep="first", maintain_order=True
    )
    caption = "The nearest candidates, each by the target that it misses most."
    picture = _miss_picture("candidates", caption, worst.head(MOST_DRAWN), "label")
    columns = [
        _EDIT,
        Column("steps", "Steps"),
        _GAMES,
        *_WHAT,
        *results,
        *unfinished_column(ranked),
    ]
    note = "The winner is first. It was picked for these results, so they flatter it."
    table = Table("candidates", "Candidates", ranked, columns)
    return [fresh, Section("Candidates", [note] * bool(found.scenario), [picture], [table])]


def _sweep_summary(found: lab.Tuned) -> list[str]:
    varied = {found.study.subject_of(path) for path in found.study.varied}
    rows = found.candidates.drop_nulls("value").filter(pl.col("subject").is_in([*varied, ""]))
    stopped = rows.filter(lab.mostly_unfinished())["label"].unique(maintain_order=True).to_list()
    sentences = []
    if stopped:
        named = words.listed([f"[{label}]" for label in stopped[:MOST_NAMED]], len(stopped))
        sentences.append(f"Too few games finished to give a result for {named}.")
    rows = rows.filter(~lab.mostly_unfinished())
    for group in rows.partition_by("measure", "subject")[:MOST_FIGURES]:
        low, high = (group.sort("value").row(place, named=True) for place in (0, -1))
        ends = (
            f"{words.estimate(row, 'value', row['unit'])} [{row['label']}]" for row in (low, high)
        )
        what = _what(low)
        sentences.append(f"{what[0].upper()}{what[1:]} runs from {' to '.join(ends)}.")
    return [*sentences, _effort(found)]


def _sweep_sections(found: lab.Tuned) -> list[Section]:
    frame = found.candidates.filter(pl.col("value_n") > 0)
    varied = {found.study.subject_of(path) for path in found.study.varied}
    groups = frame.filter(pl.col("subject").is_in([*varied, ""])).with_columns(name=_NAME)
    pictures: list[Picture] = []
    for group in groups.sort(pl.col("subject") == "", maintain_order=True).partition_by("name"):
        what, rate = _what(group.row(0, named=True)), group["unit"][0] != "number"
        name = what[0].upper() + what[1:]
        shown = figures.ends(group, MOST_DRAWN), "label", "value", name, None, rate
        key = name if pictures else "candidates"
        pictures.append(drawn(key, f"{name}, with 95% intervals.", figures.estimates, *shown))
    columns = [_EDIT, *_WHAT, Value("value", "Result"), Change("change", "Change")]
    columns += unfinished_column(frame)
    note = (
        "All played the same deals, and each change is from the unchanged scenario, deal by deal."
    )
    table = Table("candidates", "Candidates", frame, columns)
    return [Section("Sweep", [note], pictures[:MOST_FIGURES], [table])]


class Tuning(Results):
    """What a study found. There is no winner without a target, or if too few games finish."""

    def __init__(self, found: lab.Tuned) -> None:
        confirmation, has_winner = found.confirmation, found.confirmation is not None
        self.folder = found.folder
        self.changes: dict[tuple[str, ...], Any] = dict(found.changes or {})
        """The winner's values, each by its key in a scenario: `("house", "chip_pool")`."""
        self.scenario: Path | None = found.scenario
        """The winner, as a scenario's file."""
        self.reached = has_winner and _meets(found, "confirm")
        """Whether every estimate from fresh games is within its target."""
        self.warnings = [*found.caveats.warnings, *_disagreement(found)]
        """Of unfinished games, and of bots that disagree."""
        self.card: str | None = None
        """For the solitaire robot, its set-up for each start world, as text."""
        pages = {}
        if confirmation is None:
            summary, sections = _sweep_summary(found), _sweep_sections(found)
        elif found.scenario is None:
            summary, sections = [NO_VERDICT, _effort(found)], _search_sections(found, confirmation)
        elif found.set_ups is not None:
            summary = [*set_up_summary(found), *_disagreement(found), _effort(found)]
            sections = [set_up_section(found), *_search_sections(found, confirmation)]
            self.card, pages[CARD_PAGE] = card_text(found), card_page(found)
        else:
            summary = _search_summary(found, confirmation, found.scenario)
            sections = _search_sections(found, confirmation)
        study, summary = found.study, [*found.caveats.sentences, *summary]
        title = f"{study.keys.description or study.name}: {study.scenario.game.describe()}"
        tables = {table.name: table.frame for table in tables_in(sections)}
        super().__init__(title, summary, tables, pictures_in(sections))
        files = experiment_files("study", title, sections, summary, card_texts(found.baseline))
        self.page = write_under(self.folder, REPORT, files | page_files(pages, {}, ()))


def tune(
    study: StudySource,
    *,
    games: int | None = None,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    second_bots: Bots | None = None,
    quiet: bool = False,
    allow_code: bool = False,
) -> Tuning:
    """Carry out a study, a TOML file or a dict, as `simkit tune` does. The same call resumes.

    `games` is the most that one candidate plays.
    """
    plan = lab.StudyPlan(games, seed, jobs, bots, second_bots, quiet, allow_code)
    return Tuning(lab.tune(study, plan, out))
