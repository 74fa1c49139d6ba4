"""`simkit tune`: sweep a scenario's values, or find the smallest edit that reaches a target."""

import dataclasses
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import tomli_w

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.cards import DEAD
from simkit.analysis.measures.effects import cards_come_by_chance
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.own_files import write_aside
from simkit.core.files.stored_sheets import is_stored_copy
from simkit.lab.folders import Experiment, Out
from simkit.lab.tune.edit_search import CANDIDATES_FOR_ANOTHER
from simkit.lab.tune.lineups import Lineup, Lineups, choose_lineups
from simkit.lab.tune.opponent.history import History, Sources, read_history
from simkit.lab.tune.opponent.records import is_record
from simkit.lab.tune.opponent.set_ups import SetUps
from simkit.lab.tune.opponent.tuning import TunedOpponent, tune_opponent
from simkit.lab.tune.progress import StudyProgress
from simkit.lab.tune.searching import PlayedTrials, Searching, usual_candidates
from simkit.lab.tune.shortlist import by_killing, is_usable, ranked, shortlist, smallest_first
from simkit.lab.tune.study import Changes, Study, StudySource, load_study
from simkit.lab.tune.targets import MET, REACHED, Target, TargetKeys, read_target, status
from simkit.lab.tune.trials import InWords, Trial, Trials
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import Reporter, designers_notes
from simkit.runs.scenario import Scenario

TUNED = "tuned.toml"
CONFIRMATION_FACTOR = 2
"""The winner is confirmed on this many times the games that a candidate gets."""
_SEARCH, _SWEEP, _OTHERS = "Searching", "Sweeping", "Looking for other edits"
_CHECK, _SECOND = "Checking on fresh games", "Asking a second opinion"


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
    in_words: InWords
    history: Sources | None = None


@dataclass(frozen=True)
class Offer:
    """An edit on a study's shortlist."""

    edit: str
    """In words."""
    changes: dict[tuple[str, ...], Any]
    """Each value by its key in a scenario."""
    scenario: Path


@dataclass(frozen=True)
class Tuned:
    """What a study found."""

    study: Study
    folder: Path
    baseline: Sample
    bots: str
    caveats: Caveats
    candidates: pl.DataFrame
    """A row for each candidate and measure."""
    changes: Changes | None = None
    """The winner's, if there is a target."""
    scenario: Path | None = None
    """The winner's file. There is none if most of its games are unfinished."""
    confirmation: pl.DataFrame | None = None
    """A row for each bot and target, with the edit and without, on fresh deals."""
    opponent: TunedOpponent | None = None
    """If that is what the study tunes."""
    offers: Sequence[Offer] = ()
    """The winner, and any other edits that met the targets on fresh games."""
    offered_games: Sequence[Sample] = ()
    """Those fresh games."""
    play_rates: pl.DataFrame | None = None
    """On fresh deals, of the cards that were to stay played."""
    by_killing: Trial | None = None
    """If no edit met the targets and kept those cards played, one that met them and did not."""


def _rows(trial: Trial, **labels: Any) -> pl.DataFrame:
    """One style's neglect of a card does not make it dead, so a second opinion ignores that."""
    dead = [] if labels.get("check") == "second" else trial.dead_cards
    labels = {
        **labels,
        "edit": trial.edit,
        "label": trial.label,
        "games": trial.sample.games,
        "unfinished": trial.sample.unfinished,
        "run": trial.sample.part.name,
        "dead_cards": "; ".join(dead),
    }
    named = (pl.lit(value).alias(name) for name, value in labels.items())
    verdict = status().replace(MET, DEAD) if dead else status()
    return trial.results.select(*named, pl.all(), verdict)


def _meets(trial: Trial) -> bool:
    return bool(_rows(trial)["status"].is_in(MET).all())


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


def _sweep(trials: Trials, lineup: Lineup, deals: int) -> PlayedTrials:
    combinations: list[Changes] = [{}, *filter(None, trials.study.combinations())]
    return [(len(changes), trials.play(changes, lineup, deals)) for changes in combinations]


def _present(trials: Trials, lineup: Lineup, deals: int) -> Trials:
    """Without the subjects that never come up, such as start worlds that a scenario never deals.

    A card that is dead already need not be revived, unless its own effect is a target.
    """
    unchanged = trials.play({}, lineup, deals)
    excused = set(unchanged.dead_cards) - set(trials.study.subjects_of("effect"))
    trials = dataclasses.replace(
        trials, kept_played=[card for card in trials.kept_played if card not in excused]
    )
    if not trials.study.targets:
        return trials
    results = unchanged.results.filter(
        pl.col("miss").is_not_null() | pl.col(BIAS_BOUND).is_infinite()
    )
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


def _deals(trials: Trials, lineup: Lineup, games: float) -> int:
    return math.ceil(games / lineup.seating(trials.study.scenario).rotations)


def _candidates(trials: Trials, lineup: Lineup, games: int) -> tuple[Trials, PlayedTrials, Trial]:
    """With the trials as far as their targets apply, and the winner."""
    study, deals, others = (
        trials.study,
        _deals(trials, lineup, games),
        trials.study.keys.shortlist - 1,
    )
    checks = {
        _CHECK: (2 * CONFIRMATION_FACTOR + others) * games,
        _SECOND: 2 * CONFIRMATION_FACTOR * games,
    }
    if study.sweeps:
        swept = 1 + sum(map(bool, study.combinations()))
        trials.progress.expect({_SWEEP: swept * games, **(checks if study.targets else {})})
        trials = _present(trials, lineup, deals)
        played = _sweep(trials, lineup, deals)
        return trials, played, ranked(played, deals)[0][1]
    tunables = study.tunables()
    stages = {
        _SEARCH: usual_candidates(tunables) * games,
        _OTHERS: others * CANDIDATES_FOR_ANOTHER * games,
    }
    trials.progress.expect({**stages, **checks})
    trials = _present(trials, lineup, deals)
    searching = Searching(trials, tunables, lineup, deals)
    _, winner = searching.find_winner()
    if is_usable(winner) and winner.changes and others:
        trials.progress.begin(_OTHERS)
        searching.find_others(others)
    elif not is_usable(winner):
        if trials.kept_played:
            searching.ignore_play_rates()
        winner = ranked(searching.played, deals)[0][1]
    return trials, searching.played, winner


def _confirmed(trials: Trials, listed: Sequence[Trial], lineup: Lineup, games: int) -> list[Trial]:
    """A shortlist on fresh deals. If the first fails there, the next that does not leads."""
    deals = _deals(trials, lineup, CONFIRMATION_FACTOR * games)
    fresh = [trials.play(listed[0].changes, lineup, deals)]
    for trial in listed[1:]:
        leads = not _meets(fresh[0])
        played = trials.play(
            trial.changes, lineup, deals if leads else _deals(trials, lineup, games)
        )
        fresh.insert(0 if leads and _meets(played) else len(fresh), played)
    return fresh


def _second_opinions(
    trials: Trials, lineups: Sequence[Lineup], changes: Changes, games: int
) -> list[tuple[bool, Trial]]:
    """Whether each is of the edit, and its trial. The lineups share the games of one check."""
    opinions = []
    for lineup in lineups:
        if targets := lineup.measurable(trials.targets, trials.study.scenario):
            own = dataclasses.replace(trials, targets=targets)
            deals = _deals(trials, lineup, CONFIRMATION_FACTOR * games / len(lineups))
            opinions += [
                (False, own.play({}, lineup, deals)),
                (True, own.play(changes, lineup, deals)),
            ]
    return opinions


def _offer(trials: Trials, trial: Trial, number: int) -> Offer:
    study, usual = trials.study, trials.folder / TUNED
    path = usual.with_stem(f"{usual.stem}-{number}") if number > 1 else usual
    description = f"{study.scenario.name}, tuned by {study.name}: {trial.edit}"
    scenario = write_scenario(study.scenario.edited(trial.changes), description, path)
    return Offer(trial.edit, dict(trial.changes), scenario)


def _carry_out(trials: Trials, lineups: Lineups, games: int) -> Tuned:
    trials, played, winner = _candidates(trials, lineups.search, games)
    study, baseline = trials.study, played[0][1]
    rows = pl.concat(_rows(trial, steps=steps) for steps, trial in played)
    if not study.targets:
        rows = rows.drop("status").rename(lambda name: name.replace("miss", "change"))
        rows = rows.rename({"goal": "unchanged", "within": "matters"})
        caveats = Caveats.gathered(trials.caveats.values())
        return Tuned(study, trials.folder, baseline.sample, baseline.bots, caveats, rows)
    others = [trial for _, trial in ranked(played, baseline.deals)]
    trials.progress.begin(_CHECK)
    listed = shortlist(winner, others, study.keys.shortlist)
    fresh = _confirmed(trials, listed, lineups.confirm, games)
    sure = [trial.edit for trial in fresh if (_rows(trial)["status"] == REACHED).all()]
    first, *rest = smallest_first(fresh, {trial.edit: steps for steps, trial in played}, sure)
    checked = [
        ("confirm", False, trials.play({}, lineups.confirm, first.deals)),
        ("confirm", True, first),
        *(("alternative", True, trial) for trial in rest),
    ]
    trials.progress.begin(_SECOND)
    checked += [
        ("second", *one) for one in _second_opinions(trials, lineups.second, first.changes, games)
    ]
    labelled = [
        (trial, {"check": check, "bots": trial.bots, "edited": edited})
        for check, edited, trial in checked
    ]
    rates = [
        trial.play_rates.with_columns(
            edit=pl.lit(trial.edit), **{k: pl.lit(v) for k, v in labels.items()}
        )
        for trial, labels in labelled
        if trial.play_rates is not None
    ]
    finished = not first.results.filter(~mostly_unfinished()).is_empty()
    offered = [first, *filter(_meets, rest)] * finished
    offers = [_offer(trials, trial, number) for number, trial in enumerate(offered, start=1)]
    return Tuned(
        study,
        trials.folder,
        baseline.sample,
        baseline.bots,
        Caveats.gathered(trials.caveats.values()),
        rows.with_columns(chosen=pl.col("edit") == first.edit),
        offers[0].changes if offers else {},
        offers[0].scenario if offers else None,
        pl.concat(_rows(trial, **labels) for trial, labels in labelled),
        offers=offers,
        offered_games=[trial.sample for trial in offered],
        play_rates=pl.concat(rates) if rates else None,
        by_killing=None if _meets(first) else by_killing(played, baseline.deals),
    )


def _with_opponent(trials: Trials, found: TunedOpponent) -> Tuned:
    """All its worlds go into one scenario, unless each has mostly unfinished games."""
    study, scenario = trials.study, None
    if len(found.set_ups.filter(~mostly_unfinished())):
        description = f"{study.scenario.name}, tuned by {study.name}"
        tuned = study.scenario.edited(found.changes)
        scenario = write_scenario(tuned, description, trials.folder / TUNED)
    return Tuned(
        study,
        trials.folder,
        found.baseline,
        found.baseline.bots,
        Caveats.gathered(trials.caveats.values()),
        found.tried,
        found.changes if scenario else {},
        scenario,
        found.checks,
        found,
    )


def _history(study: Study, plan: StudyPlan, set_ups: SetUps | None) -> History | None:
    """The command's, or if it names no player, the study's. A record may stand as the bots."""
    bots, given, folder, place = plan.bots, plan.history, Path(), ""
    if not (bots or given):
        bots, given, folder = study.keys.bots, study.keys.history, study.folder
        place = f"{study.place}: "
    listed = [] if bots is None else bots if isinstance(bots, list | tuple) else [bots]
    records = list(filter(is_record, listed))
    if not (records or given):
        if set_ups and isinstance(bots, str) and re.search(r"(?i)^[^:]+\.(csv|xlsx|txt)$", bots):
            raise InputError(f"{place}bots: {bots!r} is a file; give a history with --history")
        return None
    with mistakes_at(place + ("history" if given else "bots")):
        if set_ups is None:
            raise InputError("a record of games is for a study of the solitaire robot's win rate")
        if len(records) < len(listed):
            raise InputError("stands in place of the bots; give one or the other")
        more = given if isinstance(given, list | tuple) else [given] if given else []
        return read_history([*records, *more], folder, set_ups)


def tune(source: StudySource, plan: StudyPlan, out: Out) -> Tuned:
    """Carry out a study. The same call again finds its games played, and so resumes."""
    seed, jobs = checked_seed(plan.seed), checked_jobs(plan.jobs)
    study = load_study(source, plan.allow_code)
    default = defaults.SOLITAIRE_TUNING_GAMES if study.tunes_opponent else defaults.TUNING_GAMES
    set_ups = SetUps(study) if study.tunes_opponent else None
    history = _history(study, plan, set_ups)
    try:
        usual = checked_games(default if study.keys.games is None else study.keys.games)
    except InputError as error:
        raise error.at(study.place) from None
    most = usual if plan.games is None else checked_games(plan.games)
    bots = defaults.TUNING_BOT if history else plan.bots
    lineups = choose_lineups(study, bots, plan.second_bots, seed)
    seatings = [lineup.seating(study.scenario) for lineup in (*lineups[:2], *lineups.second)]
    identity = {
        "rules": study.scenario.game.resolved(),
        **study.keys.model_dump(mode="json", include={"target", "vary", "keep", "sweep"}),
        "bots": [seating.names for seating in seatings],
        **({"record": "any"} if history else {}),
        "seed": seed,
    }
    if history and not (plan.second_bots or study.keys.second_bots):
        lineups = lineups._replace(second=[])
    reporter = Reporter(plan.quiet)

    def tune_in(folder: Path) -> Tuned:
        reporter.say(f"{study.scenario.game.describe()}; seed {seed}; in {folder}")
        for line in designers_notes(study.scenario.game):
            reporter.say(line)
        targets = study.targets or _watched(study)
        try:
            with reporter.meter(0, "Starting") as show:
                progress = StudyProgress(show)
                trials = Trials(
                    study, targets, study.kept_played, folder, jobs, progress, plan.in_words, {}
                )
                if set_ups:
                    found = tune_opponent(trials, set_ups, lineups, most, history)
                    tuned = _with_opponent(trials, found)
                else:
                    tuned = _carry_out(trials, lineups, most)
                progress.finish()
            return tuned
        except KeyboardInterrupt:
            reporter.say(
                "Stopped. The games so far are kept; run the same command again to resume."
            )
            raise

    specs = [spec for seating in seatings for spec in seating.specs]
    return Experiment("study", study.name, identity, specs).carry_out(out, tune_in, reporter)
