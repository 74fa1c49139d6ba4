"""Checks and measures `simkit annotate`.

    python -m benchmarks.annotating accounts
    python -m benchmarks.annotating speed frontiers
    python -m benchmarks.annotating mistakes --bots expert:depth=0
    python -m benchmarks.annotating blunder

Each plays its own games, on one core, in a folder that it removes.
"""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import polars as pl

import simkit
from benchmarks.support.accounts import faults
from benchmarks.support.processes import start
from simkit import Decision, Option, Run
from simkit.cli.options import F
from simkit_bots.expert.bots import ExpertBot

COSTLIEST = "FROM situations ORDER BY loss DESC, game_id, step LIMIT {}"
BLUNDER = 0.9
"""The winning chance that a planted move must give up, by `simkit analyze`."""

scenario_argument = click.argument("scenario", default="base")


def games_option(default: int) -> Callable[[F], F]:
    return click.option("--games", type=click.IntRange(10), default=default, show_default=True)


def _scratch() -> Path:
    return Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))


def _play(scenario: str, out: Path, games: int, bots: Any, log: str = "games") -> Run:
    return simkit.run(scenario, games=games, bots=bots, log=log, out=out, jobs=1, quiet=True)


def _weigh(run: Run, game_id: int, step: int, playouts: int) -> pl.DataFrame:
    position = run.state(game_id, step).to_json()
    return simkit.analyze(position, games=playouts, jobs=1, quiet=True).options


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("scenarios", nargs=-1)
@games_option(10_000)
@click.option("--bots", default="heuristic", show_default=True)
def accounts(scenarios: tuple[str, ...], games: int, bots: str) -> None:
    """Whether `events` adds up to each seat's hand, tableau and score, in each bundled scenario."""
    sound = True
    for scenario in scenarios or [row["name"] for row in simkit.listing("scenarios")]:
        with tempfile.TemporaryDirectory() as folder:
            run = _play(scenario, Path(folder), games, bots, "rounds")
            found = faults(simkit.annotate(run, events_only=True, jobs=1, quiet=True))
            rows = run.sql("SELECT count(*) FROM events").item()
        click.echo(f"{scenario}: {games:,} games, {rows:,} events, {found or 'no fault'}")
        sound = sound and not found
    if not sound:
        raise click.ClickException("some events do not add up")


def _cost(*arguments: object) -> tuple[float, float]:
    """A command's CPU seconds and its peak of memory in MB. Linux only."""
    _, status, usage = os.wait4(start("annotate", *arguments, "--jobs", 1, "--afresh").pid, 0)
    if status:
        raise click.ClickException("simkit annotate failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


@main.command()
@scenario_argument
@games_option(50_000)
@click.option("--judged", type=click.IntRange(10), default=2000, show_default=True)
@click.option("--bots", default="heuristic", show_default=True)
def speed(scenario: str, games: int, judged: int, bots: str) -> None:
    """The whole command's CPU time and memory, for so many games and for a fifth of them."""
    run = _play(scenario, _scratch(), max(games, judged), bots)
    for table, most, options in (("events", games, ["--events-only"]), ("situations", judged, [])):
        for count in (most // 5, most):
            seconds, memory = _cost(run.path, "--games", count, *options)
            stored = sum(path.stat().st_size for path in run.path.rglob(f"{table}.parquet"))
            click.echo(
                f"{table}, {count:,} games: {count / seconds:,.0f} games/s, {memory:,.0f} MB of"
                f" memory, {stored / count:,.0f} bytes a game"
            )


@main.command()
@scenario_argument
@games_option(1000)
@click.option("--moves", type=click.IntRange(1), default=100, show_default=True)
@click.option("--playouts", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--bots", default="heuristic", show_default=True)
def mistakes(scenario: str, games: int, moves: int, playouts: int, bots: str) -> None:
    """How many of the costliest moves `simkit analyze` shows to be worse than another option."""
    run = simkit.annotate(_play(scenario, _scratch(), games, bots), jobs=1, quiet=True)
    costliest = run.sql(COSTLIEST.format(moves))
    weighed = pl.concat(
        _weigh(run, game_id, step, playouts).filter(option=chosen)
        for game_id, step, chosen in costliest.select("game_id", "step", "chosen").rows()
    )
    loss, gap = costliest["loss"].to_numpy(), weighed["gap"].to_numpy()
    click.echo(
        f"{(weighed['gap_high'] < 0).sum()} of {moves} are confirmed. Their mean loss is"
        f" {loss.mean():.2f}, and by analyze {-gap.mean():.2f}."
    )


def _find_blunder(run: Run) -> tuple[int, int, str]:
    """The first option, among each winner's last few decisions, that would throw the game away."""
    last = """
        SELECT game_id, step FROM decisions JOIN players USING (game_id, seat)
        WHERE win = 1 AND kind IN ('action', 'develop', 'settle')
        QUALIFY row_number() OVER (PARTITION BY game_id ORDER BY step DESC) <= 3 ORDER BY ALL
    """
    for game_id, step in run.sql(last).rows():
        worst = _weigh(run, game_id, step, 200).row(-1, named=True)
        if worst["gap"] <= -BLUNDER:
            return game_id, step, worst["option"]
    raise click.ClickException("no move gives up so much; play more --games")


@main.command()
@scenario_argument
@games_option(100)
def blunder(scenario: str, games: int) -> None:
    """Where one move that throws away a win ranks, among all that `expert` makes."""
    folder = _scratch()
    sound = _play(scenario, folder / "sound", games, "expert", "decisions")
    game_id, step, option = _find_blunder(sound)
    state = sound.state(game_id, step)
    moment = repr(state.observation()), repr(state.decision())

    class Blunderer(ExpertBot):  # type: ignore[misc]
        def choose(self, observation: Any, decision: Decision) -> Option | str:
            planted = repr(decision) == moment[1] and repr(observation) == moment[0]
            return option if planted else super().choose(observation, decision)

    run = simkit.annotate(_play(scenario, folder / "planted", games, Blunderer), jobs=1, quiet=True)
    moves = run.sql(COSTLIEST.format("ALL")).with_row_index("rank", 1)
    planted = moves.filter(game_id=game_id, step=step, chosen=option).row(0, named=True)
    others = moves.filter(pl.col("rank") != planted["rank"])["loss"]
    click.echo(
        f"{option} in game {game_id} ranks {planted['rank']} of {len(moves):,} moves, with a loss"
        f" of {planted['loss']:.2f}. The costliest other move has {others[0]:.2f}."
    )
    for move in moves.head(planted["rank"] - 1).to_dicts():
        options = _weigh(run, move["game_id"], move["step"], 200)
        gap = options.filter(option=move["chosen"])["gap"].item()
        click.echo(f"Above it, {move['chosen']} gives up {-gap:.2f} by analyze.")


if __name__ == "__main__":
    main()
