"""The card game's part in each built-in bot."""

from simkit.core.compiling.native import copy_into
from simkit.core.game import Game
from simkit.rftg.cards.card_groups import cards_meant
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel.hidden_choices import Mover
from simkit.rftg.kernel.rules import Rules
from simkit.rftg.kernel.table import Table
from simkit.rftg.ruleset import Ruleset

from ..expert.kernel.layers import Net
from ..knowledge import Knowledge, Variety, hook_table
from .features.blocks import INPUTS
from .features.card_inputs import describe_printed
from .features.decision_inputs import describe_decision
from .heuristic.pick import pick_by_worth
from .heuristic.profiles import Judgement
from .heuristic.study import study_cards
from .invention import with_invented_cards
from .kernel import hooks
from .kernel.memos import Memos
from .kernel.merits import merit_of
from .kernel.randomization import edit_cards


def _weights_file(variant: Ruleset) -> str:
    """The robot is not another player, so the net that faces it has weights of its own."""
    return f"expert{'_solitaire' * variant.rules.solitaire}.npz"


def _prepare(set_up: hooks.SetUp, game: Game, net: Net, variety: Variety) -> Rules:
    assert isinstance(game, RaceForTheGalaxy)
    variant = game.variant
    if variety.inventions is not None and game.start is None:
        variant = with_invented_cards(variant, variety.inventions)
    copy_into(set_up.rules, variant.rules)
    if variety.edits is not None and game.start is None:
        edit_cards(set_up.rules, variety.edits)
    set_up.start, set_up.net = game.start, net
    set_up.gift_percent = variety.gift_percent * game.has_open_deal
    return set_up.rules


KNOWLEDGE = Knowledge(
    prefix="",
    heuristic=pick_by_worth,
    new_judgement=Judgement,
    study=study_cards,
    cards_meant=cards_meant,
    weights_file=_weights_file,
    inputs=INPUTS,
    records={"table": Table, "mover": Mover, "memos": Memos, "set_up": hooks.SetUp},
    hooks=hook_table(hooks, describe_printed, describe_decision, merit_of),
    prepare=_prepare,
)
