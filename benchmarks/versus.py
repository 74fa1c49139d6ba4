"""One seat of a bot against a field of another install's bot, in the set-ups of `strength`.

    python -m benchmarks.versus OTHER/.venv/bin/python expert:depth=0 expert --games 6000

Each install plays the same deals in its own engine, and is told the other's picks. So the field has
its own search and rules of thumb, and not only its own weights. Both bots must be compiled ones.
"""

import json
import os
import subprocess
import sys
from typing import Any

import click
import numpy as np

from benchmarks.strength import SETUPS
from simkit.lab.matches import rotated_rate

_PROGRAM = """
import json, sys
from ctypes import addressof
from simkit.rftg.kernel.batch import bot_key
from simkit.rftg.kernel.flow import apply
from simkit.runs.runner import seating_for
from simkit.runs.scenario import load_scenario

keys, name, seed = json.loads(sys.argv[1])
scenario = load_scenario(keys)
game, bot = scenario.game, seating_for(scenario, name).entrants[0].make()
pick, memory = bot.pick_function(game.variant), addressof(bot.memory(game.variant))
state = None
for deal, seats, picks in map(json.loads, sys.stdin):
    state = state or game.new_state(seed, deal)
    table, own, result = state._table, [], None
    for index in picks:
        assert index < table.option_count and table.seat not in seats, "the engines disagree"
        apply(table, index)
    while table.option_count and table.seat in seats:
        own.append(pick(addressof(table), memory, table.option_count, bot_key(table)))
        apply(table, own[-1])
    if not table.option_count:
        state, result = None, [list(state.scores), list(state.winners)]
    print(json.dumps([own, result]), flush=True)
"""


class Side(subprocess.Popen[str]):
    """A Python that has simkit, and plays some seats."""

    def __init__(self, python: str, keys: dict[str, Any], bot: str, seed: int) -> None:
        command = [python, "-P", "-c", _PROGRAM, json.dumps([keys, bot, seed])]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def play_on(self, deal: int, seats: list[int], picks: list[int]) -> Any:
        """After the other's picks: its own, and the scores and winners once the game is over."""
        assert self.stdin and self.stdout
        print(json.dumps([deal, seats, picks]), file=self.stdin, flush=True)
        if not (line := self.stdout.readline()):
            raise click.ClickException("an install failed, with the error above")
        return json.loads(line)


def play(own: Side, field: Side, deal: int, seat: int, players: int) -> float:
    """The seat's share of the win."""
    turns = [(own, [seat]), (field, [other for other in range(players) if other != seat])]
    picks: list[int] = []
    result = None
    while result is None:
        picks, result = turns[0][0].play_on(deal, turns[0][1], picks)
        turns.reverse()
    if turns[0][0].play_on(deal, turns[0][1], picks) != [[], result]:
        raise click.ClickException(f"the engines disagree on how deal {deal} ends")
    winners = result[1]
    return (seat in winners) / len(winners)


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.argument("bot")
@click.argument("field")
@click.option("--games", type=click.IntRange(12), default=1200, show_default=True)
@click.option("--setup", "setups", type=click.Choice(list(SETUPS)), multiple=True)
@click.option("--seed", default=2026, show_default=True)
def main(other: str, bot: str, field: str, games: int, setups: tuple[str, ...], seed: int) -> None:
    for name in setups or SETUPS:
        keys = SETUPS[name]
        seats = keys["players"]
        deals, size = games // seats, games - games % seats
        with (
            Side(sys.executable, keys, bot, seed) as ours,
            Side(os.path.abspath(other), keys, field, seed) as theirs,
        ):
            wins = np.array(
                [sum(play(ours, theirs, d, s, seats) for s in range(seats)) for d in range(deals)]
            )
        rate, low, high = rotated_rate(wins, seats)
        click.echo(
            f"{bot} against the other's {field}, {name}: wins {rate:.1%} of {size:,}, "
            f"{seats * rate:.2f}x ({seats * low:.2f} to {seats * high:.2f})"
        )


if __name__ == "__main__":
    main()
