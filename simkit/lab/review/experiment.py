"""A review from start to finish."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures import partners
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.core.compiling.engine import slow_reason
from simkit.core.errors import InputError, SimkitError
from simkit.core.lexicon import Lexicon
from simkit.lab.compare import Compared, compare_samples
from simkit.lab.folders import Out, claim, folder_for
from simkit.lab.pace import cores_for, game_cost
from simkit.lab.review.assessment import Assessment, explain, price
from simkit.lab.review.edits import PieceEdits
from simkit.lab.review.forecasts import ByForks, ByRuns, Forecaster
from simkit.lab.review.jury import STYLE_SHARE, Jury, Sides, first_look
from simkit.lab.review.studio import LOG, Studio
from simkit.lab.review.subjects import Piece, Role, new_or_changed
from simkit.lab.review.suggestions import suggest
from simkit.lab.review.verdicts import DEAD, TOO_STRONG
from simkit.lab.tune.tuning import write_scenario
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed, thread_count
from simkit.runs.bots.seating import Bots
from simkit.runs.bots.styles import style_bots
from simkit.runs.progress import Reporter, designers_notes, duration
from simkit.runs.runner import seating_for, unattended_seating
from simkit.runs.scenario import Scenario, ScenarioSource, build_scenario, load_scenario

SUGGESTED = "suggested.toml"
SHEETS = (".csv", ".xlsx")
FIXED_SECONDS = 6
"""For starting workers, reading runs and drawing the page."""
_EXPLAINING = {Role.DRAWN: 0.8, Role.START: 1.0, Role.CHOSEN: 2.5, Role.GOAL: 1.0}
"""What it takes to explain one piece, or to repair it, as a multiple of the first look's games."""


@dataclass(frozen=True)
class Request:
    """How a review is to be played, as the user gave it."""

    against: ScenarioSource | None
    games: int | None
    seed: int
    jobs: int | None
    bots: Bots | None
    allow_code: bool

    def checked(self) -> "Request":
        """With its numbers as plain ones."""
        games = None if self.games is None else checked_games(self.games)
        seed, jobs = checked_seed(self.seed), checked_jobs(self.jobs)
        return dataclasses.replace(self, games=games, seed=seed, jobs=jobs)


@dataclass(frozen=True)
class Reviewed:
    """What a review found."""

    scenario: Scenario
    folder: Path
    assessments: Sequence[Assessment]
    compared: Compared
    """The published game as A, and the designer's as B."""
    partners: pl.DataFrame | None
    """The report's table, for the designer's pieces."""
    games: int
    caveats: Caveats
    suggested: Path


def is_sheet(source: str | os.PathLike[str]) -> bool:
    """A sheet stands for the base game with its cards."""
    return Path(source).suffix.lower() in SHEETS


def _load(source: ScenarioSource, allow_code: bool) -> Scenario:
    if isinstance(source, str | os.PathLike) and is_sheet(source):
        path = Path(os.path.expanduser(source))
        keys = {"card_file": path.name}
        return build_scenario(path.stem, keys, path.parent, os.fspath(source), allow_code)
    return load_scenario(source, allow_code)


def _notes(sides: Sides, request: Request) -> list[str]:
    if request.against is None:
        return designers_notes(sides.own)
    changes = sides.own.cards_changed_from(sides.published).items()
    notes = [sides.own.notice(sides.own.resolved()), *sides.own.remarks()]
    return [*filter(None, notes), *(f"{name}: {change}." for name, change in changes)]


def sides_of(scenario: Scenario, request: Request) -> Sides:
    """A scenario, what it is set against, and their bots."""
    game = scenario.game
    if request.against is None:
        published = game.as_published()
    else:
        published = _load(request.against, request.allow_code).game
        if published.name != game.name:
            raise InputError(f"against: is of the game {published.name!r}, not {game.name!r}")
    seating, others = (
        unattended_seating(side, request.bots, defaults.REVIEW_BOT)
        for side in (scenario, dataclasses.replace(scenario, game=published))
    )
    styles = {style: seating_for(scenario, bot) for style, bot in style_bots(game).items()}
    return Sides(game, published, seating, others, styles)


def _is_unchanged(sides: Sides, pieces: Sequence[Piece]) -> bool:
    own, published = sides.own.resolved(), sides.published.resolved()
    same_pieces = all(len(own[key]) == len(published[key]) for key in ("cards", "goals"))
    return not pieces and same_pieces and own["settings"] == published["settings"]


def _lost_openings(sides: Sides) -> Caveats:
    own, published = (game.features(game.resolved()) for game in (sides.own, sides.published))
    text = "Note: the game that yours is set against was played without its fixed openings."
    return Caveats(notices=(text,) * ("fixed_openings" in own - published))


def usual_games(pieces: Sequence[Piece]) -> int:
    """One run judges every piece, so a larger set can afford more games for a close verdict."""
    more = defaults.REVIEW_GAMES_PER_CARD * max(0, len(pieces) - 1)
    return min(defaults.MOST_REVIEW_GAMES, defaults.REVIEW_GAMES + more)


def check_games(most: int, pieces: Sequence[Piece]) -> int:
    """The fresh games that confirm the suggestions."""
    return min(most, first_look(most) * (1 + (len(pieces) > 2)))


def forecasters_for(jury: Jury, assessments: Sequence[Assessment]) -> dict[Piece, Forecaster]:
    """For each piece that could be measured and judged."""
    studio, forecasters = jury.studio, dict[Piece, Forecaster]()
    for one in assessments:
        if one.standard and one.reading.strength:
            run = jury.first_run(one.piece)
            edits = PieceEdits(run.game, one.piece, jury.peers)
            if one.piece.role in (Role.DRAWN, Role.START):
                forecasters[one.piece] = ByForks(studio, run, edits, one.reading, one.standard)
            else:
                forecasters[one.piece] = ByRuns(studio, run, edits, one.reading, jury.pieces)
    return forecasters


class _Review:
    """The work on one scenario, in a folder that has been claimed."""

    def __init__(
        self,
        studio: Studio,
        sides: Sides,
        pieces: Sequence[Piece],
        seed: int,
        most: int,
        reporter: Reporter,
    ) -> None:
        self.studio, self.sides, self.pieces, self.seed = studio, sides, pieces, seed
        self.most, self.reporter = most, reporter
        self.check_games = check_games(most, pieces)
        seconds = 0.0 if reporter.quiet else game_cost(sides.own, sides.seating, seed, most, LOG)[0]
        self.look_seconds = seconds * first_look(most) / cores_for(studio.jobs)

    def _time(self, looks: float) -> str:
        return duration(looks * self.look_seconds + FIXED_SECONDS)

    def _looks_after_verdicts(self, repaired: Sequence[Piece]) -> float:
        checks = bool(repaired) * self.check_games / first_look(self.most)
        return checks + sum(_EXPLAINING[piece.role] for piece in [*self.pieces, *repaired])

    def _say_checking(self, count: int) -> None:
        explaining = sum(_EXPLAINING[piece.role] for piece in self.pieces)
        looks = self.check_games / first_look(self.most) + explaining
        edits = "an edit" if count == 1 else f"{count} edits"
        self.reporter.say(f"Checking {edits} on fresh games: about {self._time(looks)} left.")

    def carry_out(
        self, tell: Callable[[Assessment, Lexicon], str]
    ) -> tuple[list[Assessment], Compared]:
        say, studio = self.reporter.say, self.studio
        looks = 2 + STYLE_SHARE * len(self.sides.styles)
        say(
            f"This takes about {self._time(looks + self._looks_after_verdicts(self.pieces[::2]))},"
            f" or longer if a verdict is close. Its games go in {studio.folder}"
        )
        jury = Jury(studio, self.sides, self.pieces, self.seed, self.most)
        assessments = jury.settle(lambda assessment: say(tell(assessment, self.sides.own.lexicon)))
        repaired = [one.piece for one in assessments if one.verdict in (TOO_STRONG, DEAD)]
        if assessments:
            say(f"Trying edits: about {self._time(self._looks_after_verdicts(repaired))} left.")
        whole, forecasters = jury.hearings[0], forecasters_for(jury, assessments)
        suggest(studio, whole.first, assessments, forecasters, self.check_games, self._say_checking)
        for assessment in assessments:
            if assessment.piece in forecasters:
                explain(assessment, forecasters[assessment.piece])
                price(assessment, forecasters[assessment.piece])
        own, published = whole.own.sample, jury.published.sample
        return assessments, compare_samples(studio.folder, published, own, defaults.THRESHOLD)


def _partners(sample: Sample, pieces: Sequence[Piece]) -> pl.DataFrame | None:
    found = scan(sample, GroupKeys.of(sample), partners.QUESTIONS)
    table = partners.tables(found, EquivalenceTest(defaults.THRESHOLD, sample.games)).get(
        "partners"
    )
    return None if table is None else table.filter(pl.col("card").is_in([p.name for p in pieces]))


def _write_suggested(scenario: Scenario, assessments: Sequence[Assessment], folder: Path) -> Path:
    edits = {one.piece.name: one.suggestion for one in assessments if one.suggestion}
    changes = {path: value for edit in edits.values() for path, value in edit.changes.items()}
    told = (
        "; ".join(f"{name}: {edit.words}" for name, edit in edits.items()) or "no edit is suggested"
    )
    description = f"{scenario.name}, as reviewed: {told}"
    return write_scenario(scenario.edited(changes), description, folder / SUGGESTED)


def play_review(
    source: ScenarioSource,
    request: Request,
    out: Out,
    reporter: Reporter,
    tell: Callable[[Assessment, Lexicon], str],
    check: Callable[[], None],
) -> Reviewed | Scenario:
    """Returns the scenario if it changes nothing. The request has been checked.

    `tell` gives the line for a verdict. A folder serves every version of one scenario,
    and keeps each run under a hash of its rules.
    """
    seed, jobs, asked = request.seed, request.jobs, request.games
    scenario = _load(source, request.allow_code)
    sides = sides_of(scenario, request)
    pieces = new_or_changed(sides.own, sides.published)
    if _is_unchanged(sides, pieces):
        for line in scenario.game.remarks():
            reporter.say(line)
        return scenario
    if reason := slow_reason():
        raise SimkitError(f"a review would take days, since the engine is not compiled: {reason}")
    identity = {
        "scenario": scenario.name,
        "game": sides.own.name,
        "bots": sides.seating.names,
        "seed": seed,
    }
    # Scenarios of one name are told apart by their place, or without a file by their rules.
    where = (
        os.path.abspath(scenario.folder)
        if isinstance(source, str | os.PathLike)
        else sides.own.resolved()
    )
    folder = folder_for(out, "review", scenario.name, {**identity, "where": where})
    bots = ", ".join(dict.fromkeys(sides.seating.names))
    for line in (f"{sides.own.describe()}; {bots}; seed {seed}", *_notes(sides, request)):
        reporter.say(line)
    pool = ThreadPoolExecutor(min(thread_count(jobs), thread_count(None)))
    try:
        with claim(folder, "review", identity):
            studio = Studio(scenario, folder, jobs, pool, check)
            review = _Review(studio, sides, pieces, seed, asked or usual_games(pieces), reporter)
            assessments, compared = review.carry_out(tell)
            check()
            suggested = _write_suggested(scenario, assessments, folder)
    except KeyboardInterrupt:
        reporter.say(f"Stopped: the games are kept in {folder}. The same command resumes.")
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    found = assessments, compared, _partners(compared.b, pieces)
    caveats = Caveats.gathered([studio.caveats(), _lost_openings(sides)])
    return Reviewed(scenario, folder, *found, studio.games, caveats, suggested)
