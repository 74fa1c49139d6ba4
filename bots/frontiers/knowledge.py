"""The board game's part in each built-in bot."""

from collections.abc import Mapping

from simkit.core.compiling.native import PickFunction, copy_into
from simkit.core.game import Game
from simkit.frontiers.kernel.rules import Rules
from simkit.frontiers.kernel.table import Table
from simkit.frontiers.ruleset import Ruleset

from ..expert.kernel.layers import Net
from ..knowledge import Knowledge
from .features.decision_inputs import describe_decision
from .features.tile_inputs import describe_printed
from .heuristic.appraisal import Judgement, study_tiles
from .heuristic.pick import pick_by_worth
from .kernel import hooks as calls


class _BoardGame(Knowledge):
    prefix = "frontiers_"
    records = {
        "table": Table,
        "mover": calls.Nothing,
        "memos": calls.Nothing,
        "set_up": calls.SetUp,
    }
    hooks = {
        "describe_card": describe_printed,
        "describe": describe_decision,
        "take": calls.take_option,
        "copy": calls.copy_state,
        "find": calls.find_option,
        "deal": calls.deal_world,
        "is_back": calls.is_mover_back,
        "outcome": calls.read_outcome,
        "begin": calls.begin_game,
    }

    def heuristic(self) -> PickFunction:
        return pick_by_worth

    def judgement(self, variant: Ruleset, weights: Mapping[str, int]) -> Judgement:
        judgement = Judgement()
        for name, value in weights.items():
            setattr(judgement.weights, name, value)
        study_tiles(variant.rules, judgement)
        return judgement

    def favour(self, variant: Ruleset, judgement: Judgement, text: str, hundredths: int) -> None:
        for tile in variant.tiles_meant(text):
            judgement.profiles[tile].once += hundredths

    def prepare(self, set_up: calls.SetUp, game: Game, net: Net, edits: int | None) -> Rules:
        copy_into(set_up.rules, game.variant.rules)
        if edits is not None:
            calls.edit_tiles(set_up.rules, edits)
        return set_up.rules


KNOWLEDGE = _BoardGame()
