"""`simkit tune`: sweep a scenario's values, or find the smallest edit that reaches a target."""

import dataclasses
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import tomli_w

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.effects import cards_come_by_chance
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.core.errors import InputError
from simkit.core.files.own_files import write_aside
from simkit.core.files.stored_sheets import is_stored_copy
from simkit.core.kernel.keys import derive
from simkit.lab.folders import Experiment, Out
from simkit.lab.tune.opponent_tuning import find_skill, set_up_rows, tune_world
from simkit.lab.tune.searching import search
from simkit.lab.tune.skill import Record, Skill, read_record
from simkit.lab.tune.study import Changes, Study, StudySource, load_study
from simkit.lab.tune.targets import Target, TargetKeys, read_target, status
from simkit.lab.tune.trials import Lineup, Trial, Trials, describe_changes, worst_miss
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed
from simkit.runs.bots.seating import Bots, refuse_code
from simkit.runs.progress import Reporter, designers_notes
from simkit.runs.scenario import Scenario

TUNED = "tuned.toml"
CONFIRMATION_FACTOR = 2
"""The winner is confirmed on this many times the games that a candidate gets."""


@dataclass(frozen=True)
class StudyPlan:
    """How a study is to be played, as the user gave it. None leaves a choice to the study."""

    games: int | None
    seed: int
    jobs: int | None
    bots: Bots | None
    second_bots: Bots | None
    quiet: bool
    allow_code: bool


@dataclass(frozen=True)
class Tuned:
    """What a study found."""

    study: Study
    folder: Path
    baseline: Sample
    caveats: Caveats
    candidates: pl.DataFrame
    """A row for each candidate and measure."""
    changes: Changes | None = None
    """The winner's, if there is a target."""
    scenario: Path | None = None
    """The winner's file. There is none if most of its games are unfinished."""
    confirmation: pl.DataFrame | None = None
    """A row for each bot and target, with the edit and without, on fresh deals."""
    set_ups: pl.DataFrame | None = None
    """For a solitaire opponent: a row for each of its start worlds."""
    skill: Skill | None = None


def _rows(trial: Trial, **labels: Any) -> pl.DataFrame:
    labels = {
        **labels,
        "edit": trial.edit,
        "label": trial.label,
        "games": trial.sample.games,
        "unfinished": trial.sample.unfinished,
        "run": trial.sample.part.name,
    }
    named = (pl.lit(value).alias(name) for name, value in labels.items())
    return trial.results.select(*named, pl.all(), status())


def mostly_unfinished() -> pl.Expr:
    """For a study's rows: whether too few games finished for any result."""
    return pl.col(BIAS_BOUND).is_infinite()


def _watched(study: Study) -> list[Target]:
    """What a sweep with no target measures, each against the unchanged scenario."""
    game = study.scenario.game
    names = [*["overall_win_rate"] * bool(game.automata), "rounds", "winning_score", "win_rate"]
    keys = [TargetKeys(measure=name, like="") for name in names]
    if cards := [name for name in dict.fromkeys(map(study.subject_of, study.varied)) if name]:
        by_chance = cards_come_by_chance(game.features(game.resolved()))
        measures = ["placed_when_seen", *["effect"] * by_chance]
        keys += [TargetKeys(measure=name, of=cards, like="") for name in measures]
    return [read_target(target, game, study.scenario) for target in keys]


def _sweep(trials: Trials, lineup: Lineup, deals: int) -> list[tuple[int, Trial]]:
    combinations: list[Changes] = [{}, *filter(None, trials.study.combinations())]
    return [(len(changes), trials.play(changes, lineup, deals)) for changes in combinations]


def _present(trials: Trials, lineup: Lineup, deals: int) -> Trials:
    """Without the subjects that never come up, such as start worlds that a scenario never deals."""
    results = trials.measure({}, lineup, deals).results
    results = results.filter(pl.col("miss").is_not_null() | pl.col(BIAS_BOUND).is_infinite())
    targets = []
    for target in trials.targets:
        found = results.filter(measure=target.measure.name)["subject"].to_list()
        subjects = tuple(name for name in target.subjects if name in found)
        if not subjects or (target.named and subjects != target.subjects):
            absent = next(name for name in target.subjects if name not in found)
            raise InputError(
                f"{trials.study.place}: target: no game gave a {target.measure.name} for {absent!r}"
            )
        targets.append(dataclasses.replace(target, subjects=subjects))
    return dataclasses.replace(trials, targets=targets)


def _best_swept(played: Sequence[tuple[int, Trial]]) -> Trial:
    """Of those within the targets, the one with the fewest edits; or else the nearest."""

    def rank(entry: tuple[int, Trial]) -> tuple[float, int, float]:
        worst = worst_miss(entry[1])
        return max(1, worst), entry[0], worst

    return min(played, key=rank)[1]


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(k): _without_none(v) for k, v in value.items() if v is not None}
    return value


def _copy_name(scenario: Path, key: str, source: Path) -> str:
    """A sheet from an experiment of format 1 keeps the name that says how to read it."""
    if is_stored_copy(source):
        return source.name
    return f"{scenario.stem}-{key.replace('_', '-')}{source.suffix}"


def write_scenario(scenario: Scenario, description: str, usual: Path) -> Path:
    """Write a scenario, with a copy beside it of each file that it names. Returns its path."""

    def files_for(path: Path) -> dict[str, bytes]:
        keys = {"description": description} | {
            key: value for key, value in scenario.keys.items() if key not in ("description", "bots")
        }
        copies = {}
        for key in scenario.game.file_keys:
            if keys.get(key):
                source = scenario.folder / keys[key]
                keys[key] = _copy_name(path, key, source)
                copies[keys[key]] = source.read_bytes()
        return {**copies, path.name: tomli_w.dumps(_without_none(keys)).encode()}

    path, warning = write_aside(usual, "scenario", files_for)
    if warning:
        Reporter(False).say(warning)
    return path


def _written(
    trials: Trials, changes: Changes, description: str, confirmation: pl.DataFrame
) -> Path | None:
    """The winner's file, unless all of its confirmation is mostly unfinished."""
    rows = confirmation.filter(check="confirm", edited=True)
    if rows.filter(~mostly_unfinished()).is_empty():
        return None
    return write_scenario(trials.study.scenario.edited(changes), description, trials.folder / TUNED)


def _lineups(study: Study, bots: Bots | None, second: Bots | None, seed: int) -> list[Lineup]:
    """For the search, for its confirmation, and for the second opinion."""
    scenario, keys = study.scenario, study.keys
    choices: list[tuple[Any, Path, str, bool]] = [
        (bots, Path(), "bots", True),
        (keys.bots, study.folder, f"{study.place}: bots", study.may_run_code),
        (
            scenario.keys.get("bots"),
            scenario.folder,
            f"{scenario.place}: bots",
            scenario.may_run_code,
        ),
        (defaults.TUNING_BOT, Path(), "bots", True),
    ]

    def first_given(role: str, number: int) -> tuple[Lineup, set[str]]:
        named, folder, place, may_run_code = next(one for one in choices if one[0] is not None)
        lineup = Lineup(role, named, folder, number)
        try:
            if not may_run_code:
                refuse_code(named)
            seating = lineup.seating(scenario)
            if seating.has_person:
                raise InputError("a person cannot play so many games; name another bot")
        except InputError as error:
            raise error.at(place) from None
        return lineup, set(seating.names)

    search, names = first_given("search", seed)
    fresh = derive(seed, 1) >> 1
    other = (
        defaults.TUNING_BOT if names == {defaults.SECOND_TUNING_BOT} else defaults.SECOND_TUNING_BOT
    )
    choices = [
        (second, Path(), "second_bots", True),
        (keys.second_bots, study.folder, f"{study.place}: second_bots", study.may_run_code),
        (other, Path(), "second_bots", True),
    ]
    confirm = dataclasses.replace(search, role="confirm", seed=fresh)
    return [search, confirm, first_given("second", fresh)[0]]


def _confirm(
    trials: Trials, lineups: Sequence[Lineup], changes: Changes, games: int
) -> pl.DataFrame:
    frames = []
    for lineup in lineups:
        deals = math.ceil(games / lineup.seating(trials.study.scenario).rotations)
        for edited in (False, True):
            trial = trials.play(changes if edited else {}, lineup, deals)
            labels = {"check": lineup.role, "bots": trial.sample.bots, "edited": edited}
            frames.append(_rows(trial, **labels))
    return pl.concat(frames)


def _carry_out(trials: Trials, lineups: Sequence[Lineup], games: int) -> Tuned:
    study, (lineup, *checks) = trials.study, lineups
    deals = math.ceil(games / lineup.seating(study.scenario).rotations)
    trials = _present(trials, lineup, deals) if study.targets else trials
    if study.sweeps:
        played = _sweep(trials, lineup, deals)
        winner = _best_swept(played) if study.targets else None
    else:
        played, (_, winner) = search(trials, study.tunables(), lineup, deals)
    rows = pl.concat(_rows(trial, steps=steps) for steps, trial in played)
    baseline = played[0][1].sample
    if winner is None:
        rows = rows.drop("within", "status").rename(lambda name: name.replace("miss", "change"))
        caveats = Caveats.gathered(trials.caveats.values())
        return Tuned(study, trials.folder, baseline, caveats, rows.rename({"goal": "unchanged"}))
    confirmation = _confirm(trials, checks, winner.changes, CONFIRMATION_FACTOR * games)
    edit = describe_changes(study, winner.changes)
    description = f"{study.scenario.name}, tuned by {study.name}: {edit}"
    scenario = _written(trials, winner.changes, description, confirmation)
    rows = rows.with_columns(chosen=pl.col("run") == winner.sample.part.name)
    caveats, changes = Caveats.gathered(trials.caveats.values()), winner.changes if scenario else {}
    return Tuned(study, trials.folder, baseline, caveats, rows, changes, scenario, confirmation)


def _tune_opponent(
    trials: Trials, lineups: Sequence[Lineup], games: int, skill: Skill | None
) -> Tuned:
    """Each start world is searched and confirmed by itself, and all go into one scenario."""
    study, (lineup, confirm, second) = trials.study, lineups
    (target,) = trials.targets
    set_ups = [tune_world(trials, world, lineup, games) for world in target.subjects]
    checks = [(confirm, -(-games // 2)), (second, -(-games // 8))]
    for role in ("weaker", "stronger") if skill else ():
        checks.append(
            (dataclasses.replace(confirm, role=role, bots=getattr(skill, role)), -(-games // 16))
        )
    frames = []
    for found, (check, deals) in itertools.product(set_ups, checks):
        trial = found.trials.play(found.changes, check, deals)
        labels = {"check": check.role, "bots": trial.sample.bots, "edited": True}
        frames.append(_rows(trial, **labels))
    confirmation = pl.concat(frames)
    results = confirmation.filter(check="confirm").select(
        "subject", "^value.*$", "goal", "within", "games", "unfinished", "status"
    )
    rows = pl.concat(
        _rows(trial, steps=steps, chosen=trial.changes == found.changes)
        for found in set_ups
        for steps, trial in found.played
    )
    changes = {path: value for found in set_ups for path, value in found.values.items()}
    description = f"{study.scenario.name}, tuned by {study.name}"
    scenario = _written(trials, changes, description, confirmation)
    table = set_up_rows(set_ups).join(results, on="subject", maintain_order="left")
    baseline = set_ups[0].played[0][1].sample
    return Tuned(
        study,
        trials.folder,
        baseline,
        Caveats.gathered(trials.caveats.values()),
        rows,
        changes if scenario else {},
        scenario,
        confirmation,
        table,
        skill,
    )


def _record(study: Study, plan: StudyPlan) -> Record | None:
    """A person's record, if one stands in place of the bots."""
    opponent, given = study.scenario.game.opponent(), plan.bots or study.keys.bots
    try:
        return read_record(given, opponent) if opponent and study.tunes_opponent else None
    except InputError as error:
        raise error.at("bots" if plan.bots else f"{study.place}: bots") from None


def tune(source: StudySource, plan: StudyPlan, out: Out) -> Tuned:
    """Carry out a study. The same call again finds its games played, and so resumes."""
    seed, jobs = checked_seed(plan.seed), checked_jobs(plan.jobs)
    study = load_study(source, plan.allow_code)
    default = defaults.SOLITAIRE_TUNING_GAMES if study.tunes_opponent else defaults.TUNING_GAMES
    record = _record(study, plan)
    try:
        usual = checked_games(default if study.keys.games is None else study.keys.games)
    except InputError as error:
        raise error.at(study.place) from None
    most = usual if plan.games is None else checked_games(plan.games)
    lineups = _lineups(study, defaults.TUNING_BOT if record else plan.bots, plan.second_bots, seed)
    seatings = [lineup.seating(study.scenario) for lineup in lineups]
    identity = {
        "rules": study.scenario.game.resolved(),
        **study.keys.model_dump(mode="json", include={"target", "vary", "keep", "sweep"}),
        "bots": [seating.names for seating in seatings],
        **({"record": str(record)} if record else {}),
        "seed": seed,
    }
    reporter = Reporter(plan.quiet)

    def tune_in(folder: Path) -> Tuned:
        reporter.say(f"{study.scenario.game.describe()}; seed {seed}; in {folder}")
        for line in designers_notes(study.scenario.game):
            reporter.say(line)
        trials = Trials(study, study.targets or _watched(study), folder, jobs, reporter, {})
        try:
            if not study.tunes_opponent:
                return _carry_out(trials, lineups, most)
            if not record:
                return _tune_opponent(trials, lineups, most, None)
            skill = find_skill(trials, lineups[0], record)
            matched = [dataclasses.replace(lineup, bots=skill.bot) for lineup in lineups[:2]]
            return _tune_opponent(trials, [*matched, *lineups[2:]], most, skill)
        except KeyboardInterrupt:
            reporter.say(
                "Stopped. The games so far are kept; run the same command again to resume."
            )
            raise

    specs = [spec for seating in seatings for spec in seating.specs]
    return Experiment("study", study.name, identity, specs).carry_out(out, tune_in, reporter)
