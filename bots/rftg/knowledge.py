"""The card game's part in each built-in bot."""

from collections.abc import Mapping

from simkit.core.compiling.native import PickFunction, copy_into
from simkit.core.game import Game
from simkit.rftg.cards.card_groups import cards_meant
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel.hidden_choices import Mover
from simkit.rftg.kernel.rules import Rules
from simkit.rftg.kernel.table import Table
from simkit.rftg.ruleset import Ruleset

from ..expert.kernel.layers import Net
from ..knowledge import Knowledge
from .features.card_inputs import describe_printed
from .features.decision_inputs import describe_decision
from .heuristic.pick import pick_by_worth
from .heuristic.profiles import Judgement, study_cards
from .kernel import hooks as calls
from .kernel.economies import Economies
from .kernel.hooks import SetUp
from .kernel.randomization import edit_cards

GIFT_PERCENT = 35


class _CardGame(Knowledge):
    prefix = ""
    records = {"table": Table, "mover": Mover, "memos": Economies, "set_up": SetUp}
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
        study_cards(variant.rules, judgement)
        return judgement

    def favour(self, variant: Ruleset, judgement: Judgement, text: str, hundredths: int) -> None:
        for card in cards_meant(variant, text):
            judgement.profiles[card].once += hundredths

    def weights_file(self, variant: Ruleset) -> str:
        """The robot is not another player, so the net that faces it has weights of its own."""
        return f"expert{'_solitaire' * variant.rules.solitaire}.npz"

    def prepare(self, set_up: SetUp, game: Game, net: Net, edits: int | None) -> Rules:
        assert isinstance(game, RaceForTheGalaxy)
        copy_into(set_up.rules, game.variant.rules)
        if edits is not None and game.start is None:
            edit_cards(set_up.rules, edits)
        set_up.start, set_up.net = game.start, net
        set_up.gift_percent = GIFT_PERCENT * game.has_open_deal
        return set_up.rules


KNOWLEDGE = _CardGame()
