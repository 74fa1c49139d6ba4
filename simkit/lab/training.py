"""Training a bot by self-play, with checkpoints and a learning curve."""

import io
import os
import time
import tomllib
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.frame_html import frame_html
from simkit.core.bot import CompiledBot, Entrant
from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.own_files import replace_all, scratch_file, write_aside, writing
from simkit.core.files.toml_files import read_toml
from simkit.core.game import Game
from simkit.core.html_text import block, paragraph
from simkit.core.kernel.batch import MAX_PARTNERS
from simkit.core.kernel.keys import derive
from simkit.core.learning import Learner, LearningBot, Spread, TrainingPlan, TrainingSettings
from simkit.lab.exploit import Exploit, judge_exploiter
from simkit.lab.folders import claim, folder_for
from simkit.lab.matches import play_match
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed, thread_count
from simkit.runs.bots.input_files import InputFile
from simkit.runs.bots.seating import Bots, BotSpec, as_list, find_bots
from simkit.runs.cluster.connection import Cluster, current_cluster
from simkit.runs.cluster.worker_bundle import UnpackedBundle, pack
from simkit.runs.progress import Reporter, check_engine, counted, designers_notes
from simkit.runs.scenario import ScenarioSource, load_scenario
from simkit.runs.version import digest

CHECKPOINT = "checkpoint.npz"
WEIGHTS = "weights.npz"
SETTINGS = "settings.json"
CHECKPOINT_SECONDS = 30
CURVE_POINTS = 10
_TEST_SHARE = 0.5
"""Test games for each game of training, which takes about ten times as long."""
_TEST_GAMES = (60, 3000)
_MOST_TESTED_SCENARIOS = 3
_CURVE = ["games", "ratio", "ratio_low", "ratio_high", "ratio_n", "unfinished"]

RecipeSource = str | os.PathLike[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class Training:
    """What `train` leaves."""

    folder: Path
    weights: Path
    """The file for the bot's `weights` parameter."""
    description: str
    opponent: str
    curve: pl.DataFrame
    """After so many `games`: the `ratio` of the learner's wins among `opponent` to par."""
    notice: str = ""
    """What a reader must know first: unfinished games, and stand-in or assumed values."""
    exploit: Exploit | None = None
    """What was found, if the training was an exploiter's."""

    def __repr__(self) -> str:
        return f"<Training {self.weights}: {self.curve['games'][-1]:,} games>"

    def _repr_html_(self) -> str:
        title = paragraph(f"{self.description}, against {self.opponent}", bold=True)
        return block(title, *map(paragraph, self.notice.splitlines()), frame_html(self.curve))


def _games(scenario: ScenarioSource) -> tuple[str, list[Game]]:
    text = resources.files("simkit_data").joinpath("curriculum.toml").read_text("utf-8")
    curricula = tomllib.loads(text)
    if not isinstance(scenario, str) or scenario not in curricula:
        loaded = load_scenario(scenario)
        return loaded.name, [loaded.game]
    rows = curricula[scenario]
    shares = [row.pop("share") for row in rows]
    games = [load_scenario({**row, "round_limit": 40}).game for row in rows]
    turns = range(max(shares))
    return scenario, [g for turn in turns for g, n in zip(games, shares, strict=True) if turn < n]


class _Trainer:
    def __init__(
        self, folder: Path, plan: TrainingPlan, learner: Learner, opponent: Entrant
    ) -> None:
        self.folder, self.plan, self.learner, self.opponent = folder, plan, learner, opponent
        self.curve: list[list[float]] = []
        self.weights = folder / WEIGHTS

    def restore(self) -> None:
        path = self.folder / CHECKPOINT
        if not path.exists():
            return
        try:
            with np.load(path, allow_pickle=False) as file:
                self.learner.restore(dict(file))
                # A checkpoint's points may lack the count of unfinished games.
                self.curve = [[*row, np.nan][: len(_CURVE)] for row in file["curve"].tolist()]
        except InputError as error:
            raise error.at(path) from None
        except (LookupError, ValueError, EOFError, zipfile.BadZipFile):
            raise InputError(f"{path}: damaged; delete it to train from the start") from None
        # Weights that equal the checkpoint's are simkit's own, with or without a record.
        if self.learner.has_weights_of(self.weights):
            self._write(WEIGHTS, "weights", self.weights.read_bytes(), self.weights)
        self._save_weights()

    def _write(self, name: str, what: str, data: bytes, last: Path) -> Path:
        path, warning = write_aside(self.folder / name, what, lambda at: {at.name: data})
        if warning and path != last:
            Reporter(False).say(warning)
        return path

    def save_settings(self) -> None:
        text = self.learner.settings.model_dump_json(indent=1)
        self._write(SETTINGS, "settings", text.encode(), self.folder / SETTINGS)

    def _save_weights(self) -> None:
        with scratch_file(self.folder / WEIGHTS, "weights") as draft:
            self.learner.save_weights(draft)
            data = draft.read_bytes()
        self.weights = self._write(WEIGHTS, "weights", data, self.weights)

    def save(self) -> None:
        arrays: dict[str, Any] = {"curve": np.array(self.curve), **self.learner.checkpoint()}
        np.savez(checkpoint := io.BytesIO(), **arrays)
        replace_all(self.folder, [(CHECKPOINT, checkpoint.getvalue())], "checkpoint")
        self._save_weights()

    def test(self) -> None:
        """Add a point to the curve: one seat against the opponent, on the same deals each time."""
        bot = self.learner.bot()
        games = self.plan.games[:_MOST_TESTED_SCENARIOS]
        wanted = np.clip(self.plan.length * _TEST_SHARE / CURVE_POINTS, *_TEST_GAMES) / len(games)
        estimates, tested, unfinished = [], 0, 0
        for game in games:
            match = play_match(
                game, bot, self.opponent, int(wanted), derive(self.plan.seed, 1) >> 1
            )
            tested, unfinished = tested + match.games, unfinished + match.unfinished
            spread = [match.rate, match.rate - match.low, match.high - match.rate]
            estimates.append(game.seats * np.array(spread))
        rates, below, above = np.array(estimates).T
        half_width = np.array([-np.linalg.norm(below), np.linalg.norm(above)]) / len(games)
        self.curve.append(
            [
                self.learner.games_played,
                rates.mean(),
                *(rates.mean() + half_width),
                tested,
                unfinished,
            ]
        )

    def run(self, jobs: int, reporter: Reporter, spread: Spread | None) -> None:
        learner, length = self.learner, self.plan.length
        if not self.curve:
            self.test()
        saved, done = time.monotonic(), learner.games_played
        with reporter.bar(done, length) as advance, closing(learner.learn(jobs, spread)) as steps:
            for _ in steps:
                before, done = done, min(length, learner.games_played)
                advance(done - before)
                if done * CURVE_POINTS // length > before * CURVE_POINTS // length:
                    self.test()
                if time.monotonic() - saved > CHECKPOINT_SECONDS:
                    self.save()
                    saved = time.monotonic()
        self.save()


def _bots(
    bots: Bots | None, usual: Sequence[str], game: Game
) -> tuple[LearningBot, list[Entrant], list[BotSpec]]:
    """The learner, its partners, and each one's spec in that order."""
    listed = as_list(usual[0] if bots is None else bots)
    if len(listed) == 1:
        listed += usual[1:]
    if len(listed) > 1 + MAX_PARTNERS:
        raise InputError(f"a learner takes at most {MAX_PARTNERS} partners, not {len(listed) - 1}")
    found = find_bots(listed, game, Path())
    (_, first), *partners = found
    if not isinstance(pupil := first.make(), LearningBot):
        raise InputError(f"the first is the one to train, and {first.name!r} cannot learn")
    for _, partner in partners:
        bot = partner.make()
        if not isinstance(bot, CompiledBot) or bot._asks_a_person:
            raise InputError(f"{partner.name!r} cannot be a partner: only compiled bots can")
    return pupil, [entrant for _, entrant in partners], [spec for spec, _ in found]


def _recipe_keys(recipe: RecipeSource) -> dict[str, Any]:
    if isinstance(recipe, str | os.PathLike):
        return read_toml(Path(recipe).expanduser(), "sparring = 0.1")
    keys = {} if recipe is None else recipe
    if not isinstance(keys, Mapping) or not all(isinstance(key, str) for key in keys):
        raise InputError(f"a recipe is a path or a dict of settings, not {recipe!r:.60}")
    return dict(keys)


def _with_plan(
    task: Callable[[TrainingPlan, Any], Any],
    seed: int,
    length: int,
    unpacked: UnpackedBundle,
    item: Any,
) -> Any:
    return task(
        TrainingPlan(unpacked.games, unpacked.entrants(unpacked.games[0]), seed, length), item
    )


def _spread(
    cluster: Cluster, plan: TrainingPlan, partners: Sequence[BotSpec], threads: int
) -> Spread:
    bundle = pack(plan.games, partners)
    return lambda task, items: cluster.map(
        bundle, partial(_with_plan, task, plan.seed, plan.length), items, threads
    )


def _caveats(game: Game, curve: pl.DataFrame) -> Caveats:
    """Of the games behind the curve's points."""
    rules, points = game.resolved(), curve.select("games", "ratio_n", "unfinished").fill_null(0)
    return Caveats.gathered(
        Caveats.of_games(type(game), rules, size, cut, f"after {counted(done, 'game')} of training")
        for done, size, cut in points.rows()
    )


def _training_code(spec: BotSpec) -> str:
    """A training goes on under a later simkit, so of a built-in bot only its own files count."""
    if not spec.built_in:
        return spec.code
    return digest(InputFile.of(path).digest for path in spec.parameters.files())


def _identity(
    settings: TrainingSettings, games: Sequence[Game], specs: Sequence[BotSpec], resume: bool
) -> dict[str, Any]:
    """What must stay the same in a folder. The recipe's defaults may change with the length."""
    optional = {"recipe": settings.recipe, "resume": bool(resume), "exploit": settings.exploit}
    return {
        "scenarios": [game.describe() for game in games] if games[1:] else games[0].resolved(),
        "bots": {spec.name: _training_code(spec) for spec in specs},
        "seed": settings.seed,
        "afresh": settings.afresh,
        **{key: value for key, value in optional.items() if value},
    }


def _check_exploit(games: Sequence[Game], partners: Sequence[Entrant], restarts: bool) -> None:
    with mistakes_at("exploit"):
        if games[1:] or games[0].players < 2:
            raise InputError("it needs one scenario, with two or more players")
        if partners or restarts:
            raise InputError("it starts from one bot's weights: give no partners, afresh or resume")


def train(
    scenario: ScenarioSource,
    *,
    games: int = defaults.TRAINING_GAMES,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    afresh: bool = False,
    recipe: RecipeSource = None,
    resume: bool = False,
    exploit: bool = False,
    quiet: bool = False,
) -> Training:
    """Train a bot as `simkit train` does. The same call again resumes, and more games extend."""
    length, seed, cluster = checked_games(games), checked_seed(seed), current_cluster()
    threads = cluster.threads(checked_jobs(jobs)) if cluster else thread_count(jobs)
    name, played = _games(scenario)
    usual = defaults.TRAINING_BOTS[:1] if exploit else defaults.TRAINING_BOTS
    with mistakes_at("bots"):
        pupil, partners, specs = _bots(bots, usual, played[0])
    if exploit:
        _check_exploit(played, partners, afresh or resume)
    if resume:
        if afresh:
            raise InputError("a training cannot both resume and start afresh")
        saved = pupil.saved_settings(played[0].variant)
        if saved.exploit:
            raise InputError("an exploiter goes on only in its own folder, by the same command")
        if saved.scenario != name:
            raise InputError(f"the weights' training was on {saved.scenario!r:.60}, not {name!r}")
        length, seed = checked_games(max(length, saved.games)), checked_seed(seed or saved.seed)
        with mistakes_at("the weights' partners"):
            pupil, partners, specs = _bots(bots or specs[0].name, saved.bots, played[0])
    settings = TrainingSettings(
        scenario=name,
        bots=[spec.name for spec in specs],
        seed=seed,
        games=length,
        afresh=bool(afresh),
        exploit=bool(exploit),
        recipe=_recipe_keys(recipe),
    )
    plan = TrainingPlan(played, partners, seed, length)
    learner = pupil.learner(plan, settings, resume)
    identity = _identity(settings, played, specs, resume)
    folder, reporter = folder_for(out, "training", name, identity), Reporter(quiet)
    start = learner.bot()
    opponent = partners[0] if afresh else Entrant("the starting weights", lambda: start)
    if played[0].automata:
        opponent = Entrant(f"the {played[0].automata[0]}", opponent.make)
    check_engine()
    trainer = _Trainer(folder, plan, learner, opponent)
    with ExitStack() as stack:
        with writing(folder, "training"):
            stack.enter_context(claim(folder, "training", identity))
        for line in designers_notes(played[0]) if not played[1:] else ():
            reporter.say(line)
        trainer.restore()
        trainer.save_settings()
        reporter.say(
            f"Training on {name} with {counted(threads, 'job')}, in {folder}: "
            f"{min(length, learner.games_played):,} of {counted(length, 'game')} are played."
        )
        try:
            spread = _spread(cluster, plan, specs[1:], threads) if cluster else None
            trainer.run(threads, reporter, spread)
        except KeyboardInterrupt:
            reporter.say("Stopped. Run the same command again to resume from the last checkpoint.")
            raise
    curve = pl.DataFrame(np.array(trainer.curve), _CURVE, orient="row").fill_nan(None)
    curve = curve.cast(dict.fromkeys(("games", "ratio_n", "unfinished"), pl.Int64))
    description = f"The mix {name!r}" if played[1:] else played[0].describe()
    notice = str(_caveats(played[0], curve))
    found = (
        judge_exploiter(played[0], learner.styles(), opponent, length, seed) if exploit else None
    )
    return Training(folder, trainer.weights, description, opponent.name, curve, notice, found)
