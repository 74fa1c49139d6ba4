"""Options that several commands take."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from simkit.runs import defaults

F = TypeVar("F", bound=Callable[..., Any])

seed_option = click.option(
    "--seed", default=defaults.SEED, show_default=True, help="Decides every deal."
)
threshold_option = click.option(
    "--threshold",
    metavar="POINTS",
    default=defaults.THRESHOLD,
    show_default=True,
    help="The size that matters, in points of win rate.",
)


allow_code_option = click.option(
    "--allow-code", is_flag=True, help="Run Python bots that only a scenario or study file names."
)


def _use_cluster(context: click.Context, option: click.Parameter, address: str | None) -> None:
    if address is not None:
        from simkit.runs.cluster.connection import cluster

        context.with_resource(cluster(address))


def jobs_option(command: F) -> F:
    """`--jobs` and `--scheduler`."""
    command = click.option(
        "--scheduler",
        metavar="ADDRESS",
        callback=_use_cluster,
        expose_value=False,
        help="Play on the workers of this Dask scheduler.",
    )(command)
    return click.option("--jobs", type=int, help="Cores that play.  [default: all]")(command)


def log_option(default: str) -> Callable[[F], F]:
    """`--log`."""
    return click.option(
        "--log",
        metavar="games|cards|rounds|decisions",
        default=default,
        show_default=True,
        help="The most detailed table to write.",
    )


def playout_options(games: int) -> Callable[[F], F]:
    """For a command that has bots finish so many games after each option."""
    options = [
        click.option("--games", default=games, show_default=True, help="Games after each option."),
        seed_option,
        jobs_option,
        click.option("--out", metavar="DIR", help="Also write a page and CSV files there."),
        click.option(
            "--bots",
            metavar="A,B,...",
            default=defaults.PLAYOUT_BOT,
            show_default=True,
            help="Who finishes the games, in seat order.",
        ),
    ]

    def add(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return add
