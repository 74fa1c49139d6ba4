"""`simkit replay`."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from simkit.cli.options import playout_options
from simkit.core.errors import InputError
from simkit.runs import defaults

if TYPE_CHECKING:
    from simkit.analysis.dataset.replay import Replay


@click.command("replay", context_settings={"ignore_unknown_options": True})
@click.argument("folder", metavar="DIR")
@click.argument("game_id", type=int)
@click.option("--step", type=int, help="Show only the position before this decision, from 0.")
@click.option("--explain", is_flag=True, help="Add winning chances, for each seat and option.")
@click.option("--seat", type=int, help="Explain only this seat's decisions.")
@click.option("--every-decision", is_flag=True, help="Explain payments, discards and so on too.")
@playout_options(defaults.EXPLAINING_PLAYOUTS)
def command(folder: str, game_id: int, step: int | None, explain: bool, **options: Any) -> None:
    """Tell game GAME_ID of the run in DIR, round by round. The other options go with --explain."""
    from simkit.analysis.run import Run

    source = click.get_current_context().get_parameter_source
    given = [name for name in options if source(name) != ParameterSource.DEFAULT]
    if given and not explain:
        raise InputError(f"--{given[0].replace('_', '-')} goes with --explain")
    replay = Run(folder)._replay(game_id)
    if step is not None:
        if clash := {"seat", "every_decision"}.intersection(given):
            raise InputError(f"--{min(clash).replace('_', '-')} does not go with --step")
        _show_step(replay, step, explain, **{key: options[key] for key in given})
        return
    if explain and not replay.problem:
        _explain(replay.text, folder, game_id, **options)
        return
    click.echo(replay.text)
    if replay.problem:
        raise InputError(replay.problem)


def _show_step(replay: "Replay", step: int, explain: bool, **options: Any) -> None:
    from simkit.cli.analyze import show_analysis

    state = replay.state(step)
    decision = state.decision()
    if decision is None:
        click.echo(f"{state!r}\n\nThe game is over.")
        return
    if explain:
        show_analysis(state.to_json(), **options)
    else:
        listed = "".join(f"\n  {option}" for option in decision.options)
        click.echo(f"{state!r}\n\n{str(decision).capitalize()}\n{listed}")
    click.echo(f"\nSeat {decision.seat} picked {decision.options[replay.picks[step]]}.")


def _explain(story: str, folder: str, game_id: int, out: str | None, **options: Any) -> None:
    from simkit.lab.chances import explain
    from simkit.report.chances.page import page_folder, write_explanation
    from simkit.report.chances.text import explanation_text
    from simkit.report.parts.terminal import notice_text

    page = page_folder(out)
    explanation = explain(folder, game_id, **options)
    click.echo(f"{story}\n{notice_text(explanation.notice)}\n{explanation_text(explanation)}")
    if page and not explanation.chances.is_empty():
        title = story.partition("\n")[0]
        click.echo(f"\nThe page is {write_explanation(explanation, title, page)}")
