"""Tuning a solitaire opponent to a win rate, for each of its start worlds."""

import dataclasses
from dataclasses import dataclass

import numpy as np
import polars as pl

from simkit.analysis.stats.wilson import Floats
from simkit.core.play.columns import Cells
from simkit.core.tunables import Tunable
from simkit.lab.difficulty import opponent_of
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.searching import PlayedTrials, Searching
from simkit.lab.tune.skill import Record, Skill, match_skill
from simkit.lab.tune.study import Changes
from simkit.lab.tune.trials import Trial, Trials, worst_miss

SEARCH_SHARE = 0.6
SKILL_GAMES = 3000
HANDICAP_TRIES = 4
MARGINS = """
    SELECT sum(if(seat = 0, score, -score))::INTEGER AS margin
    FROM players GROUP BY game_id ORDER BY margin
"""


@dataclass(frozen=True)
class TunedSetUp:
    """What was found for one start world."""

    world: str
    level: str
    """The printed one that it starts from."""
    steps: int
    trials: Trials
    """Whose scenario is that world on that level."""
    changes: Changes
    values: Changes
    """Everything that sets the robot up."""
    played: PlayedTrials


def find_skill(trials: Trials, lineup: Lineup, record: Record) -> Skill:
    """On the study's scenario at the record's level, against every start world."""
    scenario = trials.study.scenario
    opponent = opponent_of(scenario)
    scenario = scenario.edited({opponent.level_path: record.level, opponent.world_path: None})

    def win_rate(bot: str) -> float:
        own = dataclasses.replace(lineup, role="skill", bots=bot)
        with trials.progress.trial(bot, SKILL_GAMES, 1) as advance:
            return trials.sample(scenario, own, SKILL_GAMES, f"level {record.level}", advance).par

    return match_skill(record, win_rate)


def _against(trials: Trials, world: str, level: str) -> Trials:
    """With that world on that level as the scenario, and as the only subject."""
    opponent = opponent_of(trials.study.scenario)
    scenario = trials.study.scenario.edited(
        {opponent.world_path: world, opponent.level_path: level}
    )
    return dataclasses.replace(
        trials,
        study=dataclasses.replace(trials.study, scenario=scenario),
        targets=[dataclasses.replace(target, subjects=(world,)) for target in trials.targets],
        context=f"{world} on {level}: ",
    )


def win_rates_after(margins: pl.DataFrame, points: Cells) -> Floats:
    """From the rows of `MARGINS`: the player's win rate if the opponent had so many more points."""
    ordered = margins["margin"].to_numpy()
    beaten = (ordered.searchsorted(points) + ordered.searchsorted(points, "right")) / 2
    rates: Floats = 1 - beaten / len(ordered)
    return rates


def _with_handicap(
    trials: Trials, start: Trial, tunable: Tunable, lineup: Lineup, deals: int
) -> list[Trial]:
    """Points move a game's result one for one, so its margins tell how many are needed."""
    allowed = [tunable.now, *(value for way in tunable.ways for value in way)]
    tried, latest = {tunable.now: start}, tunable.now
    for _ in range(HANDICAP_TRIES):
        margins = tried[latest].sample.query("players", MARGINS)
        goal = tried[latest].results["goal"][0]
        shifts = np.array(allowed) - latest
        misses = abs(win_rates_after(margins, shifts) - goal) + 1e-6 * abs(shifts)
        if (latest := allowed[misses.argmin()]) in tried:
            break
        tried[latest] = trials.play({**start.changes, tunable.path: latest}, lineup, deals)
    return list(tried.values())[1:]


def tune_world(trials: Trials, world: str, lineup: Lineup, deals: int) -> TunedSetUp:
    """From the nearest printed level, by the fewest steps. A handicap is the last resort."""
    study, (target,) = trials.study, trials.targets
    levels = {
        level: _against(trials, world, level)
        for level in opponent_of(study.scenario).printed_levels
    }
    level = min(levels, key=lambda name: worst_miss(levels[name].play({}, lineup, -(-deals // 4))))
    own = levels[level]
    # Fresh games have sampling error too, so the search keeps a margin inside the target.
    strict = dataclasses.replace(own.targets[0], within=target.within * SEARCH_SHARE)
    trials, printed = dataclasses.replace(own, targets=[strict]), opponent_of(own.study.scenario)
    listed = [
        dataclasses.replace(tunable, path=printed.own_path(world, tunable.path))
        for tunable in own.study.tunables()
        if study.varied
    ]
    tunables = listed or study.not_kept(printed.tunables(world))
    searching = Searching(trials, tunables, lineup, deals)
    (steps, winner), played = searching.find_winner(), searching.played
    handicaps = [] if study.varied else study.not_kept([printed.handicap(world)])
    if handicaps and worst_miss(winner) > 1:
        more = [(steps + 1, t) for t in _with_handicap(trials, winner, handicaps[0], lineup, deals)]
        played += more
        steps, winner = min([(steps, winner), *more], key=lambda entry: worst_miss(entry[1]))
    values = opponent_of(own.study.scenario.edited(winner.changes)).set_up(world)
    return TunedSetUp(
        world, level, steps, own, winner.changes, {**winner.changes, **values}, played
    )


def set_up_rows(set_ups: list[TunedSetUp]) -> pl.DataFrame:
    """A row for each world, with a column for each value."""
    rows = [
        {"subject": found.world, "level": found.level, "steps": found.steps}
        | {path[-1]: value for path, value in found.values.items() if isinstance(value, int)}
        for found in set_ups
    ]
    return pl.DataFrame(rows)
