"""A compiled bot is handed the true state, and must choose as it does from an observation."""

from pathlib import Path

import pytest

from simkit.core.bot import Entrant
from simkit.core.game import Batch
from simkit.rftg.game import RaceForTheGalaxy
from simkit_bots.expert.bots import ExpertBot, MctsBot
from simkit_bots.heuristic import HeuristicBot
from simkit_bots.random_bot import RandomBot
from tests.rftg.kernel.test_hidden import each_option_set


@each_option_set
@pytest.mark.parametrize(
    ("bot", "parameters", "games"),
    [
        (RandomBot, {}, 3),
        (HeuristicBot, {}, 3),
        (ExpertBot, {"depth": 0}, 3),
        (ExpertBot, {}, 1),
        (MctsBot, {"iterations": 20}, 1),
    ],
)
def test_a_bot_picks_the_same_when_the_hidden_cards_are_dealt_again(
    bot, parameters, games, settings
):
    asked = []

    class Observing(bot):
        def choose(self, observation, decision):
            asked.append(decision)
            return super().choose(observation, decision)

    game = RaceForTheGalaxy.from_settings(settings, Path())

    def picks(kind):
        bots = [Entrant("bot", lambda: kind(**parameters))] * game.players
        batch = Batch(seed=7, first_game=0, games=games, bots=bots)
        return game.play(batch)["games"]["picks"].to_pylist()

    observed = picks(Observing)
    assert len(asked) == sum(map(len, observed))
    assert picks(bot) == observed
