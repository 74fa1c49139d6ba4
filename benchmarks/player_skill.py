"""How well a player's skill is told from the picks of three games.

    python -m benchmarks.player_skill solitaire --trials 20

Each trial judges three fresh games of `expert` at a known skill, in each style in turn. Then come
players that the judge does not model. The true skill of one of those is that at which `expert` wins
as often, against the robot or against `expert:skill=5`.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

import simkit
from simkit.core.bot import BEST_SKILL
from simkit.core.game import Batch, Game
from simkit.core.judging import expert_judge
from simkit.lab.matches import play_match
from simkit.lab.player_skill import Floats, judge_games, skill_chances, skill_range
from simkit.runs.bots.seating import find_bot
from simkit.runs.bots.styles import expert_at
from simkit.runs.scenario import load_scenario

GAMES = 3
SKILLS = np.arange(BEST_SKILL + 1)
RIVAL = "expert:skill=5:depth=0"
STAND_INS = (
    "heuristic",
    "heuristic:style=military",
    "heuristic:style=consume",
    "heuristic:style=develop",
    "heuristic:error=0.1",
    "expert:depth=0:error=0.1",
    "expert:depth=0:error=0.25",
    "expert:depth=0:bar=military_world",
)


def _trials(scenario: str, game: Game, bot: str, trials: int, seed: int) -> list[Floats]:
    """The chance of each skill, from each three games. No two games share a deal."""
    bots, seats = [bot, *[RIVAL] * (game.players - 1)], game.players
    with tempfile.TemporaryDirectory() as folder:
        games = trials * GAMES
        simkit.run(
            scenario, bots=bots, games=games * seats, seed=seed, jobs=1, out=folder, quiet=True
        )
        judged = judge_games(folder, bot, only=[n * seats + n % seats for n in range(games)])
    return [skill_chances(judged[first : first + GAMES]) for first in range(0, games, GAMES)]


def _win_rate(game: Game, name: str, games: int) -> float:
    bot, rival = (find_bot(each, game, Path())[1] for each in (name, RIVAL))
    if game.opponent():
        return float(game.play(Batch(1, 0, games, [bot]))["players"]["win"].to_numpy()[::2].mean())
    return play_match(game, bot.make(), rival, games, 1).rate


def _line(name: str, truths: Sequence[float], found: list[Floats]) -> str:
    low, best, high = np.array([skill_range(chances) for chances in found]).T
    nearest = np.round(truths)
    near, held = np.mean(abs(best - nearest) <= 1), np.mean((low <= nearest) & (nearest <= high))
    figures = f"{np.mean(truths):5.1f}{best.mean():8.1f}{near:12.0%}{held:10.0%}{len(found):8}"
    return f"{name:36}{figures}"


@click.command(help=__doc__)
@click.argument("scenario", default="solitaire")
@click.option("--trials", type=click.IntRange(1), default=20, show_default=True, help="A player.")
@click.option("--games", default=2000, show_default=True, help="For a win rate; 0 skips those.")
@click.option("--seed", default=2026, show_default=True)
def main(scenario: str, trials: int, games: int, seed: int) -> None:
    game = load_scenario(scenario).game
    styles = expert_judge()(game.variant, None).styles
    click.echo(f"{'player':36}skill  judged  within one  in range  trials")
    truths, every = [], []
    for skill in SKILLS.tolist():
        found = []
        for number, style in enumerate(styles):
            if share := len(range(number, trials, len(styles))):
                bot, own_seed = f"{expert_at(skill)}:style={style}", seed + 10 * skill + number
                found += _trials(scenario, game, bot, share, own_seed)
        click.echo(_line(expert_at(skill), [skill] * trials, found))
        truths += [skill] * trials
        every += found
    click.echo(_line("all of those", truths, every))
    if games:
        rates = [_win_rate(game, expert_at(skill), games) for skill in SKILLS.tolist()]
        click.echo(f"Win rates by skill: {', '.join(f'{rate:.1%}' for rate in rates)}")
        for bot in STAND_INS:
            level = float(np.interp(_win_rate(game, bot, games), sorted(rates), SKILLS))
            click.echo(_line(bot, [level] * trials, _trials(scenario, game, bot, trials, seed)))


if __name__ == "__main__":
    main()
