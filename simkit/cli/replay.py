"""`simkit replay`."""

import click

from simkit.core.errors import InputError


@click.command("replay", context_settings={"ignore_unknown_options": True})
@click.argument("folder", metavar="DIR")
@click.argument("game_id", type=int)
def command(folder: str, game_id: int) -> None:
    """Tell game GAME_ID of the run in DIR, round by round."""
    from simkit.analysis.run import Run

    replay = Run(folder)._replay(game_id)
    click.echo(replay.text)
    if replay.problem:
        raise InputError(replay.problem)
