"""`simkit train`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import jobs_option, seed_option
from simkit.runs import defaults


@click.command("train")
@click.argument("scenario")
@click.option(
    "--games",
    default=defaults.TRAINING_GAMES,
    show_default=True,
    help="Games in the whole training.",
)
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/training-SCENARIO-HASH]")
@click.option(
    "--bots",
    metavar="A,B,...",
    help="The bot to train, then its sparring partners.  [default: expert, each heuristic style]",
)
@click.option("--afresh", is_flag=True, help="Start from random weights, not from the bot's.")
@click.option("--recipe", metavar="FILE", help="A TOML file of widths, rates and other settings.")
@click.option(
    "--resume",
    is_flag=True,
    help="Go on with the training that wrote the bot's weights, from that file alone.",
)
@click.option(
    "--exploit",
    is_flag=True,
    help="Train only to beat the bot, and say whether some strategy does, and how.",
)
def command(scenario: str, **options: Any) -> None:
    """Train a bot on SCENARIO, or on the mix `all`, `all_solitaire` or `all_frontiers`.

    The same command again resumes, and a larger --games trains further.
    """
    with loading():
        from simkit.lab.training import train

    training = train(scenario, **options)

    from simkit.report.parts.results import wrapped
    from simkit.report.parts.terminal import as_text, notice_text
    from simkit.report.training.exploit import exploit_sentences
    from simkit.report.training.page import curve_table, write_training

    click.echo(f"{notice_text(training.notice)}\n{as_text(curve_table(training))}\n")
    if training.exploit:
        click.echo("\n\n".join(map(wrapped, exploit_sentences(training.exploit))) + "\n")
    click.echo(f"The learning curve is {write_training(training)}")
    style = training.exploit.style if training.exploit else "plain"
    bot = "expert" + f":style={style}" * (style != "plain")
    click.echo(f"Play the new weights with --bots {bot}:weights={training.weights}")
