"""How hard a solitaire game is: each level, against each start world, at each bot's skill."""

import itertools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.differences import differences
from simkit.analysis.measures import outcomes, solitaire
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.run import Run
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.core.errors import InputError, unknown
from simkit.core.opponent import Opponent
from simkit.lab.folders import Experiment, Out
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed
from simkit.runs.bots.seating import Bots, as_list
from simkit.runs.progress import Reporter, counted, designers_notes
from simkit.runs.runner import play_seated, seating_for
from simkit.runs.scenario import Scenario, ScenarioSource, load_scenario

MAX_BOTS = 10


@dataclass(frozen=True)
class Measured:
    """Each table has a `bot` and a `level` column."""

    folder: Path
    scenario: Scenario
    sample: Sample
    """One of the runs."""
    tables: dict[str, pl.DataFrame]
    caveats: Caveats


def opponent_of(scenario: Scenario) -> Opponent:
    """Refuses a scenario that has none."""
    if (opponent := scenario.game.opponent()) is None:
        raise InputError(f"{scenario.place}: is not a solitaire game; `solitaire` is one")
    return opponent


def level_named(opponent: Opponent, name: object) -> str:
    """Its proper spelling."""
    spellings = {level.casefold(): level for level in opponent.levels}
    if str(name).strip().casefold() not in spellings:
        raise unknown("level", name, opponent.levels)
    return spellings[str(name).strip().casefold()]


def _steps(easier: Sample, harder: Sample) -> pl.DataFrame:
    """For each world: what the harder level does to the player's wins and the robot's points."""
    questions = solitaire.ROBOT_WORLDS, QUESTIONS[solitaire.ROBOT_POINTS]
    frame = differences(easier, harder, GroupKeys.of(easier, harder), questions, 0)
    wins = frame.filter(measure="win_rate").drop_nulls("difference")
    order = (
        pl.when(pl.col("difference_high") + pl.col(BIAS_BOUND) < 0)
        .then(pl.lit("harder"))
        .when(pl.col("difference_low") - pl.col(BIAS_BOUND) > 0)
        .then(pl.lit("inverted"))
        .otherwise(pl.lit("not clear"))
    )
    steps = wins.select("subject", pl.col("^difference.*$"), order=order)
    if len(points := frame.filter(table=solitaire.ROBOT_POINTS)):
        points = points.pivot("measure", index="subject", values="difference")
        steps = steps.join(points, on="subject", how="left", maintain_order="left")
    return steps.rename(
        lambda name: name.replace("difference", "change").replace("subject", "robot_world")
    )


def _tables(samples: dict[tuple[str, str], Sample]) -> dict[str, pl.DataFrame]:
    pieces: dict[str, list[pl.DataFrame]] = {}

    def add(name: str, frame: pl.DataFrame, **labels: str) -> None:
        columns = (pl.lit(text).alias(label) for label, text in labels.items())
        pieces.setdefault(name, []).append(frame.select(*columns, pl.all()))

    for (bot, level), sample in samples.items():
        questions = [*solitaire.QUESTIONS, QUESTIONS[solitaire.ROBOT_POINTS], outcomes.AVERAGES]
        answers = scan(sample, GroupKeys.of(sample), questions).answers
        rounds = answers.pop("overview").frame().select("^rounds.*$")
        rounds = rounds.with_columns(unfinished=sample.unfinished)
        for name, answer in answers.items():
            frame = answer.frame()
            add(
                name,
                frame.hstack(rounds) if name == "against_robot" else frame,
                bot=bot,
                level=level,
            )
    for ((bot, easier), one), ((same, harder), other) in itertools.pairwise(samples.items()):
        if bot == same:
            add("level_order", _steps(one, other), bot=bot, easier=easier, level=harder)
    return {name: pl.concat(frames, how="diagonal_relaxed") for name, frames in pieces.items()}


def measure_difficulty(
    source: ScenarioSource,
    bots: Bots,
    levels: object,
    numbers: tuple[int, int, int | None],
    out: Out,
    reporter: Reporter,
) -> Measured:
    """`numbers` are the games for each bot and level, the seed and the jobs."""
    games, seed, jobs = (
        checked_games(numbers[0]),
        checked_seed(numbers[1]),
        checked_jobs(numbers[2]),
    )
    scenario = load_scenario(source)
    opponent = opponent_of(scenario)
    named = (
        levels.split(",")
        if isinstance(levels, str)
        else np.array(levels or opponent.printed_levels, object).ravel().tolist()
    )
    try:
        chosen = list(dict.fromkeys(level_named(opponent, name) for name in named))
    except InputError as error:
        raise error.at("levels") from None
    if len(listed := list(dict.fromkeys(as_list(bots)))) > MAX_BOTS:
        raise InputError(f"bots: at most {MAX_BOTS}, not {len(listed)}")
    seatings = [seating_for(scenario, bot) for bot in listed]
    if any(seating.has_person for seating in seatings):
        raise InputError("bots: a person cannot play so many games; name another bot")
    names = [seating.names[0] for seating in seatings]
    identity = {"rules": scenario.game.resolved(), "bots": names, "levels": chosen, "seed": seed}
    for line in designers_notes(scenario.game):
        reporter.say(line)

    def measure_in(folder: Path) -> Measured:
        samples = {}
        for (number, seating), level in itertools.product(enumerate(seatings, start=1), chosen):
            bot = seating.names[0]
            reporter.say(f"{bot} on {level}: {counted(games, 'game')}")
            place = folder / re.sub(r"[^\w.=-]+", "_", f"{number}-{bot:.40}-{level}")
            edited = scenario.edited({opponent.level_path: level})
            play_seated(
                edited,
                seating,
                games=games,
                seed=seed,
                jobs=jobs,
                out=place,
                log="games",
                quiet=True,
            )
            samples[bot, level] = Sample(Run(place)._only_part(), range(games))
        caveats = Caveats.gathered(
            sample.caveats(f"of {bot} on {level}") for (bot, level), sample in samples.items()
        )
        return Measured(folder, scenario, next(iter(samples.values())), _tables(samples), caveats)

    specs = [seating.specs[0] for seating in seatings]
    return Experiment("difficulty", scenario.name, identity, specs).carry_out(
        out, measure_in, reporter
    )
