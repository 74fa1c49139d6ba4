"""Judging a player by their picks: how likely `expert` is to make them, at each skill and style.

A skill is mostly a temperature of the policy, so the likeliest is that whose picks give up as much,
on average, as the player's do. Taking the worst picks for slips would place careless players far
too high.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp, softmax

from simkit.analysis.dataset.parts import Part, find_parts
from simkit.analysis.dataset.replay import stored_game, stored_games
from simkit.core.base.state import BaseState
from simkit.core.decision import Option
from simkit.core.errors import InputError
from simkit.core.game import Game, StoredGame
from simkit.core.judging import Judge, expert_judge
from simkit.core.play.answers import Answer, answers_in
from simkit.runs.storage.saved_games import read_saved

Floats = NDArray[np.float64]

PERSON = "human"
MISFIT = 1.5
"""In steps of skill: the standard deviation of how well a player does, about how they pick."""
MOST_IN_ANY_ORDER = 7
"""A longer answer is judged in parts, since the work doubles with each pick."""


@dataclass(frozen=True)
class JudgedGame:
    """One seat of one finished game."""

    folder: Path
    game_id: int
    seat: int
    game: Game
    """The rules, with the robot's level or set-up."""
    robot_world: str | None
    scores: tuple[int, ...]
    """Each seat's. The robot's is the last."""
    win: float
    """The seat's share of the win."""
    picks: int
    """Those that were judged."""
    helped: int
    """Those left out, since they followed a hint. The score may owe something to them."""
    log_likelihood: dict[str, Floats]
    """Of the picks, by style, for each skill from 0 to 10. `skill_likelihood` adds games up."""


def _chance(judge: Judge, state: BaseState, options: Sequence[Option]) -> Floats:
    """By style and skill, that of taking these options in any order."""
    reached: dict[tuple[Option, ...], tuple[BaseState, Floats]] = {
        tuple(sorted(options, key=str)): (state, np.ones(1))
    }
    for _ in options:
        earlier, reached = reached, {}
        for left, (before, so_far) in earlier.items():
            decision = before.decision()
            if decision is None or decision.seat != state._table.seat:
                continue
            chances = judge.chances_by_skill(before.observation())
            for option in dict.fromkeys(o for o in left if o in decision.options):
                place, at = decision.index(option), left.index(option)
                rest, chance = left[:at] + left[at + 1 :], so_far * chances[..., place]
                if rest in reached:
                    reached[rest] = reached[rest][0], reached[rest][1] + chance
                else:
                    reached[rest] = before.copy(), chance
                    reached[rest][0]._take(place)
    return reached[()][1]


def _log_chance(judge: Judge, answer: Answer) -> Floats:
    state, total = answer.state.copy(), np.zeros(1)
    for first in range(0, len(answer.options), MOST_IN_ANY_ORDER):
        part = answer.options[first : first + MOST_IN_ANY_ORDER]
        total = total + np.log(np.maximum(_chance(judge, state, part), np.finfo(float).tiny))
        for option in part:
            state.apply(option)
    return total


def _judged(
    part: Part, game: Game, judge: Judge, stored: StoredGame, seat: int
) -> JudgedGame | None:
    """None if the picks do not give the stored scores under today's rules."""
    saved = read_saved(part.folder, stored.game_id)
    helped = set(saved.helped if saved else ())
    state = game.new_state(part.manifest.seed, stored.deal)
    assert isinstance(state, BaseState)
    answers = [answer for answer in answers_in(state, stored.picks) if answer.seat == seat]
    if state.decision() or list(state.scores) != stored.scores:
        return None
    own = [answer for answer in answers if helped.isdisjoint(answer.steps)]
    total = sum((_log_chance(judge, answer) for answer in own), np.zeros(judge.skills_shape))
    picks, every = (sum(len(answer.options) for answer in some) for some in (own, answers))
    return JudgedGame(
        folder=part.folder,
        game_id=stored.game_id,
        seat=seat,
        game=game,
        robot_world=state.players[-1].robot.start_world if game.opponent() else None,
        scores=state.scores,
        win=(seat in state.winners) / len(state.winners),
        picks=picks,
        helped=every - picks,
        log_likelihood=dict(zip(judge.styles, total, strict=True)),
    )


def _in_part(
    part: Part, bot: str | None, weights: Path | None, only: Collection[int] | None
) -> Iterator[JudgedGame | None]:
    names, rotations = part.manifest.bots, part.manifest.rotations
    own = [name == bot if bot else name.partition(":")[0] == PERSON for name in names]
    if not any(own):
        return
    game = stored_game(part.folder, part.manifest)
    judge = expert_judge()(game.variant, weights)
    for shard in part.shards:
        for stored in stored_games(part.folder, shard, shard):
            for seat in range(len(names) if only is None or stored.game_id in only else 0):
                if own[(seat + stored.game_id % rotations) % len(names)]:
                    yield _judged(part, game, judge, stored, seat)


def judge_games(
    folder: str | os.PathLike[str],
    bot: str | None = None,
    weights: Path | None = None,
    only: Collection[int] | None = None,
) -> list[JudgedGame]:
    """Each finished game of a person, in a run's folder or in a folder of runs.

    `bot` names another player, as the run does. `only` holds the ids of the games wanted.
    """
    path = Path(folder).expanduser()
    found = [each for part in find_parts(path)[0] for each in _in_part(part, bot, weights, only)]
    if not found:
        raise InputError(f"{path}: holds no finished game played by {bot or PERSON!r}")
    if not (games := [game for game in found if game]):
        raise InputError(f"{path}: its games no longer fit the rules; `simkit replay` shows why")
    return games


def skill_likelihood(games: Iterable[JudgedGame]) -> dict[str, Floats]:
    """By style, the log-likelihood of each skill as the one that wins as often as the player.

    Nobody picks just as `expert` does, so no number of picks settles that to better than `MISFIT`.
    A style that the weights of some game lack is left out.
    """
    each = [game.log_likelihood for game in games]
    styles = [style for style in each[0] if all(style in game for game in each)]
    totals = np.array([sum(game[style] for game in each) for style in styles])
    skills = np.arange(totals.shape[1])
    blur = -0.5 * ((skills[:, None] - skills) / MISFIT) ** 2
    blurred = logsumexp(totals[:, None, :] + blur, axis=2)
    return dict(zip(styles, blurred - blurred.max(), strict=True))


def skill_chances(games: Iterable[JudgedGame]) -> Floats:
    """The chance of each skill from 0 to 10, in any style, if all were as likely beforehand."""
    chances: Floats = softmax(list(skill_likelihood(games).values())).sum(axis=0)
    return chances


def skill_range(chances: Floats) -> tuple[int, int, int]:
    """The likeliest skill, between the ends of a range that holds the truth 9 times in 10."""
    low, high = np.searchsorted(chances.cumsum(), [0.05, 0.95]).tolist()
    return low, int(chances.argmax()), high
