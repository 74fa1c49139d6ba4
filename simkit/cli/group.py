"""Finds each command when it is used, and turns errors into one message and an exit status."""

import errno
import importlib
import io
import os
import sys
import traceback
from typing import Any

import click

from simkit.core.errors import SimkitError, unknown

BAD_INPUT = 2
INTERRUPTED = 130

COMMANDS = {
    "review": "Give each new or changed card a verdict and a fair price.",
    "run": "Play a scenario, or resume or extend its run.",
    "report": "Write a run's balance report.",
    "sql": "Query a run's tables.",
    "replay": "Tell one game of a run, round by round.",
    "annotate": "Add to a run all that happened, and what each pick gave up.",
    "compare": "Play two scenarios on the same deals, and show what differs.",
    "tune": "Sweep a scenario's values, or find the smallest edit that reaches a target.",
    "openings": "Find the best action for each start world, by forcing each in turn.",
    "difficulty": "Show how hard the solitaire robot is.",
    "tournament": "Rate bots against each other.",
    "analyze": "Give each option's winning chance in a position.",
    "train": "Train or fine-tune a bot by self-play.",
    "list": "List scenarios, bots, cards, goals or powers.",
    "bench": "Measure the engine's speed on this machine.",
}
"""Each is `command` in the module of its name."""


class _Failure(click.ClickException):
    exit_code = BAD_INPUT


def _prepare_output() -> None:
    """Files and pipes get UTF-8 everywhere, and no name is too odd to print."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """As after `| head`. Windows calls it an invalid argument, which only a print tells apart."""
    printing = traceback.extract_tb(error.__traceback__)[-1].name == "echo"
    return isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and printing)


def _abandon_output() -> None:
    """Python flushes both streams as it exits, and would complain of one that is broken."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = importlib.import_module(f"simkit.cli.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        raise unknown("command", cmd_name, COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        _prepare_output()
        try:
            return super().invoke(ctx)
        except SimkitError as error:
            raise _Failure(str(error)) from None
        except OSError as error:
            _abandon_output()
            if _is_closed_pipe(error):
                ctx.exit(0)
            place = f"{error.filename}: " if error.filename else ""
            raise _Failure(place + (error.strerror or str(error))) from None
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rftg-simkit", message="simkit %(version)s")
def main() -> None:
    """Simulate Race for the Galaxy or New Frontiers, and study the results."""
