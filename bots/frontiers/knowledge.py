"""The board game's part in each built-in bot."""

from simkit.core.compiling.native import copy_into
from simkit.core.game import Game
from simkit.frontiers.kernel.rules import Rules
from simkit.frontiers.kernel.table import Table
from simkit.frontiers.ruleset import Ruleset

from ..expert.kernel.layers import Net
from ..knowledge import Knowledge, Variety, hook_table
from .features.blocks import INPUTS
from .features.decision_inputs import describe_decision
from .features.tile_inputs import describe_printed
from .heuristic.appraisal import Judgement, study_tiles
from .heuristic.pick import pick_by_worth
from .kernel import hooks
from .kernel.merits import merit_of


def _prepare(set_up: hooks.SetUp, game: Game, net: Net, variety: Variety) -> Rules:
    copy_into(set_up.rules, game.variant.rules)
    if variety.edits is not None:
        hooks.edit_tiles(set_up.rules, variety.edits)
    set_up.gift_percent = variety.gift_percent
    return set_up.rules


KNOWLEDGE = Knowledge(
    prefix="frontiers_",
    heuristic=pick_by_worth,
    new_judgement=Judgement,
    study=study_tiles,
    cards_meant=Ruleset.tiles_meant,
    weights_file=lambda variant: "frontiers_expert.npz",
    inputs=INPUTS,
    records={"table": Table, "mover": hooks.Nothing, "memos": hooks.Nothing, "set_up": hooks.SetUp},
    hooks=hook_table(hooks, describe_printed, describe_decision, merit_of),
    prepare=_prepare,
)
