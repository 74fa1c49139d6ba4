"""A study of the opponent: its set-up for each start world, and what is known of each."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.core.bot import BEST_SKILL
from simkit.core.errors import InputError
from simkit.core.tunables import value_in_words
from simkit.lab.difficulty import opponent_of
from simkit.lab.tune.lineups import Lineup, Lineups
from simkit.lab.tune.opponent.choosing import choose
from simkit.lab.tune.opponent.for_bot import tune_for_bot
from simkit.lab.tune.opponent.history import History
from simkit.lab.tune.opponent.person import Person
from simkit.lab.tune.opponent.playing import Table
from simkit.lab.tune.opponent.set_ups import Candidate, SetUps
from simkit.lab.tune.opponent.survey import survey_games, take_survey
from simkit.lab.tune.study import Changes
from simkit.lab.tune.targets import measured, status
from simkit.lab.tune.trials import Trials
from simkit.runs.bots.styles import expert_at

CHECK_SHARE, SECOND_SHARE = 1 / 2, 1 / 8
"""Of the games that a world's search plays."""
CLEAR_TREND = 2.8
"""In standard deviations."""
_SEARCH, _SURVEY, _CHECK = (
    "Searching",
    "Measuring bots of each skill",
    "Checking on fresh games",
)


class Standing(NamedTuple):
    """How a person plays, by their history."""

    history: History
    skill: tuple[float, float, float]
    """The expert's that does as well, and its 95% range. It may be off the scale."""
    trend: int
    """1 if the later half of the history went clearly better than the earlier, or -1 if worse."""


@dataclass(frozen=True)
class TunedOpponent:
    """What was found."""

    changes: Changes
    keys: list[str]
    """The values on the card."""
    set_ups: pl.DataFrame
    """A row for each world, with a column for each of those, and the win rate as `value`."""
    tried: pl.DataFrame
    """A row for each set-up that the search or the survey played."""
    checks: pl.DataFrame | None
    """A row for each world and bot that played the card on fresh deals."""
    baseline: Sample
    standing: Standing | None


def _goals(trials: Trials, lineup: Lineup, games: int) -> dict[str, float]:
    (target,) = trials.targets
    if target.like is None:
        return dict.fromkeys(target.subjects, target.value or 0.0)
    games *= len(opponent_of(target.like).worlds)
    with trials.progress.trial("like", games, 1) as advance:
        like = trials.sample(target.like, lineup, games, "the target's scenario", advance)
    goals = dict(measured(target, like, None).select("subject", "value").rows())
    if absent := [world for world, goal in goals.items() if goal is None]:
        raise InputError(f"{trials.study.place}: target.like: no game was against {absent[0]!r}")
    return goals


def _check(
    trials: Trials, set_ups: SetUps, changes: Changes, lineup: Lineup, games: int
) -> pl.DataFrame:
    """Every world in one run, or else each in its own."""
    (target,) = trials.targets
    every = len(target.subjects) == len(set_ups.worlds)
    frames = []
    for worlds in [target.subjects] if every else [(world,) for world in target.subjects]:
        alone = {} if every else {set_ups.opponent.world_path: worlds[0]}
        own = dataclasses.replace(
            trials,
            study=dataclasses.replace(
                trials.study, scenario=set_ups.scenario.edited({**changes, **alone})
            ),
            targets=[dataclasses.replace(target, subjects=worlds)],
            name="the set-ups" if every else f"the set-up for {worlds[0]}",
        )
        trial = own.play({}, lineup, games * len(worlds))
        labels = {
            "check": lineup.role,
            "bots": trial.bots,
            "edited": True,
            "run": trial.sample.part.name,
        }
        columns = (pl.lit(value).alias(name) for name, value in labels.items())
        frames.append(trial.results.select(*columns, pl.all(), status(), games="value_n"))
    return pl.concat(frames)


def trend(history: History, person: Person) -> int:
    """That of `Standing`."""
    games = np.array([record.games for record in history.records])
    later = games.cumsum() - games / 2 > games.sum() / 2
    if later.all() or not later.any():
        return 0
    weights = np.sqrt(games) * (later - games[later].sum() / games.sum())
    lead = weights @ person.surprises / np.linalg.norm(weights)
    return int(np.sign(lead)) * bool(abs(lead) > CLEAR_TREND)


def _forecasts(
    trials: Trials, person: Person, card: Mapping[str, Candidate], goals: Mapping[str, float]
) -> pl.DataFrame:
    """With the columns of a check."""
    names = "value", "value_low", "value_high"
    rows = pl.DataFrame(
        {"subject": world, "goal": goals[world]}
        | dict(zip(names, person.win_rate(world, candidate.set_up), strict=True))
        for world, candidate in card.items()
    )
    caveats = Caveats.gathered(trials.caveats.values())
    unfinished = caveats.unfinished / sum(played.games for played in caveats.played)
    rows = rows.with_columns(
        *((pl.col(name) - pl.col("goal")).alias(name.replace("value", "miss")) for name in names),
        pl.lit(math.inf if caveats.mostly_unfinished else unfinished).alias(BIAS_BOUND),
        within=trials.targets[0].within,
    )
    return rows.with_columns(status())


def _columns(set_ups: SetUps, rows: Sequence[Mapping[str, object]]) -> list[pl.Series]:
    """A value that is no number is in words."""
    columns = {key: [row[key] for row in rows] for key in set_ups.keys}
    return [
        pl.Series(key, [v if type(v) is int else value_in_words(v) for v in values])
        for key, values in columns.items()
    ]


def _tried(table: Table, set_ups: SetUps) -> pl.DataFrame:
    rows = pl.DataFrame(
        {"subject": each.world, "games": len(each.wins), "wins": each.wins.sum()}
        for each in table.outcomes
    )
    values = [dict(zip(set_ups.keys, each.set_up, strict=True)) for each in table.outcomes]
    rows = rows.hstack(_columns(set_ups, values))
    rows = rows.group_by("subject", *set_ups.keys, maintain_order=True).sum()
    rows = rows.with_columns(win_rate=pl.col("wins") / pl.col("games")).drop("wins")
    return rows.sort("subject", "games", descending=[False, True], maintain_order=True)


def tune_opponent(
    trials: Trials, set_ups: SetUps, lineups: Lineups, games: int, history: History | None
) -> TunedOpponent:
    """For a bot, the card is checked on fresh games. A person's win rates are forecasts."""
    (target,), table = trials.targets, Table(trials, set_ups)
    checks = [(lineups.confirm, math.ceil(CHECK_SHARE * games))] * (history is None)
    checks += [
        (one, math.ceil(SECOND_SHARE * games / len(lineups.second))) for one in lineups.second
    ]
    checking = {_CHECK: len(target.subjects) * sum(n for _, n in checks)} if checks else {}
    standing = results = None
    if history is None:
        trials.progress.expect({_SEARCH: len(target.subjects) * games, **checking})
        goals = _goals(trials, lineups.search, math.ceil(CHECK_SHARE * games))
        card = tune_for_bot(table, set_ups, lineups.search, goals, target.within, games)
    else:
        trials.progress.expect({_SURVEY: survey_games(set_ups, games), **checking})
        person = Person(take_survey(table, set_ups, lineups.search, games), history)
        standing = Standing(history, person.skill(), trend(history, person))
        nearest = expert_at(int(np.clip(round(standing.skill[0]), 0, BEST_SKILL - 1)))
        alike = dataclasses.replace(lineups.search, bots=nearest)
        goals = _goals(trials, alike, math.ceil(CHECK_SHARE * games))
        card = {
            world: choose(set_ups, world, goal, target.within, partial(person.forecast, world))
            for world, goal in goals.items()
        }
        results = _forecasts(trials, person, card, goals)
    changes = dict(set_ups.changes({world: each.set_up for world, each in card.items()}))
    tuned = opponent_of(set_ups.scenario.edited(changes))
    changes |= {path: value for world in card for path, value in tuned.set_up(world).items()}
    if checks:
        trials.progress.begin(_CHECK)
    checked = [_check(trials, set_ups, changes, *check) for check in checks]
    results = checked[0] if results is None else results
    rows = pl.DataFrame({"subject": w, "level": c.level, "steps": c.steps} for w, c in card.items())
    rows = rows.hstack(_columns(set_ups, [tuned.values(world) for world in card]))
    results = results.select(
        "subject", "^value.*$", "goal", "within", "^games$", BIAS_BOUND, "status"
    )
    return TunedOpponent(
        changes,
        set_ups.keys,
        rows.join(results, on="subject", maintain_order="left"),
        _tried(table, set_ups),
        pl.concat(checked) if checked else None,
        table.samples[0],
        standing,
    )
