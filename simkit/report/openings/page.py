"""`simkit openings`: its page, and what Python gets back."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl

from simkit.lab.openings.experiment import FREE, Played, Request, play_openings
from simkit.lab.openings.ranking import WORSE, by_start_world, ranking
from simkit.report.balance.blocks import drawn
from simkit.report.openings import advice
from simkit.report.parts import figures
from simkit.report.parts.labels import in_words, worded
from simkit.report.parts.page import REPORT, card_texts, experiment_files, is_caveat, write_under
from simkit.report.parts.results import Results, wrapped
from simkit.report.parts.sections import Section, pictures_in, tables_in
from simkit.report.parts.tables import (
    Badge,
    CardName,
    Column,
    Key,
    Percent,
    Points,
    Share,
    Table,
    TableCell,
    Text,
)
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import Reporter
from simkit.runs.scenario import ScenarioSource

_GAPS = (
    "Every action is played on the same deals, so a gap to the best is more precise than two win"
    " rates suggest. The gaps' intervals hold for all of a {world}'s actions at once. An action is"
    " worse if its whole interval is below 0."
)


@dataclass(frozen=True)
class _Calls(Text):
    """A list of calls. The CSV file has them as `--actions` does, and the page in words."""

    actions: tuple[str, ...] = ()

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        parts = re.split(r"([\w+]+)", row[self.key] or "")
        return TableCell("".join(in_words(p) if p in self.actions else p for p in parts))


def _columns(frame: pl.DataFrame) -> list[Column]:
    columns = [Key("action", "Action"), Percent("win_rate", "Win rate")]
    columns += [Points("gap", "Gap to the best"), Badge("verdict", "Verdict")]
    columns += [Share("possible", "Possible")] * bool((frame["possible"] < 1).any())
    columns += [Share("chosen", "The bot's own choice")]
    return columns + [Key("usually_with", "Usually with")] * bool(frame["usually_with"].count())


def _calls(played: Played, frame: pl.DataFrame, world: Column) -> Section:
    order = pl.col("action").cast(pl.Enum([action for action in played.games if action != FREE]))
    is_sure = pl.col("verdict") == WORSE
    cells = frame.sort(order, maintain_order=True).select(
        "start_world", "action", gap=pl.when(is_sure).then("gap")
    )
    picture = drawn(
        "openings",
        "What each clearly worse call costs, in points of win rate. A blank cell is the best call"
        " of its row, or one that these games cannot tell from it.",
        figures.grid,
        *(worded(cells, "action"), "start_world", "action", "gap", "Gap to the best call", 0),
    )
    listing = partial(_Calls, actions=(*played.games, *played.sample.lexicon.actions))
    columns = [world, listing("best", "Best call"), Percent("win_rate", "Its win rate")]
    columns += [listing("close", "Too close to tell"), listing("worse", "Clearly worse")]
    calls = advice.best_calls(frame)
    columns += [listing("other", "Others")] * bool(calls["other"].count())
    return Section(
        "What to call", [], [picture], [Table("best_calls", "The calls", calls, columns)]
    )


def _details(played: Played, frame: pl.DataFrame, world: Column) -> Section:
    table = Table("openings", "Each action", frame, [world, *_columns(frame)], folded=True)
    text = _GAPS.format(world=played.sample.lexicon.start_world)
    return Section("The numbers", [], [], [table], method=[text])


def _overall(played: Played, frame: pl.DataFrame) -> Section:
    shown = worded(frame, "action"), "action", "win_rate", "Win rate"
    picture = drawn("all_deals", "With 95% intervals.", figures.estimates, *shown)
    text = f"The same games, whatever the {played.sample.lexicon.start_world}."
    table = Table("all_deals", "Each action", frame, _columns(frame))
    return Section("Over all deals", [text], [picture], [table])


def _own_choice(frame: pl.DataFrame, world: Column) -> Section:
    text = (
        "A forced call takes no notice of the seat's cards. Where the bot does better by choosing"
        " for itself, the right call depends on them. Where it does worse, the bot misjudges this"
        " call."
    )
    frame = frame.select("start_world", "^win_rate.*$", "^gap.*$")
    columns = [world, Percent("win_rate", "Win rate"), Points("gap", "Against the best call")]
    return Section("Left to the bot", [text], [], [Table(FREE, "Its own choice", frame, columns)])


class Openings(Results):
    """What each action does for a seat that is made to call it."""

    def __init__(self, played: Played) -> None:
        rotations, lexicon = played.sample.manifest.rotations, played.sample.lexicon
        overall, worlds = ranking(played.games, rotations), by_start_world(played.games, rotations)
        forced = pl.col("action") != FREE
        world = CardName("start_world", str(lexicon.start_world.capitalized))
        frame = worlds.filter(forced)
        sections = [
            _calls(played, frame, world),
            _details(played, frame, world),
            _overall(played, overall.filter(forced)),
            _own_choice(worlds.filter(~forced), world),
        ]
        title = f"Round {played.round} of {played.scenario.game.describe()}"
        summary = advice.summary(played, overall, frame)
        tables = {table.name: table.frame for table in tables_in(sections)}
        super().__init__(title, summary, tables, pictures_in(sections))
        self.advice = advice.by_world(frame)
        """For each start world, what to call, in a few lines."""
        self.folder, texts = played.folder, card_texts(played.sample)
        files = experiment_files("openings", title, sections, self.summary, texts)
        self.page = write_under(self.folder, REPORT, files)

    def __str__(self) -> str:
        caveats = [wrapped(text) for text in self.summary if is_caveat(text)]
        findings = [wrapped(text) for text in self.summary if not is_caveat(text)]
        return "\n\n".join([self.title, *caveats, *self.advice.values(), *findings])


def openings(
    scenario: ScenarioSource = "base",
    *,
    round: int = 1,
    seat: int = 0,
    actions: str | Sequence[str] | None = None,
    games: int = defaults.OPENINGS_GAMES,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    allow_code: bool = False,
    quiet: bool = False,
) -> Openings:
    """Force each action on a seat in one round, as `simkit openings` does. The same call resumes.

    `games` is for each action. `bots` are by default the scenario's, or `expert:depth=0`.
    """
    request = Request(round, seat, actions, games, seed, jobs, bots, allow_code)
    return Openings(play_openings(scenario, request, out, Reporter(quiet)))
