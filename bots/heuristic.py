"""The `heuristic` bot."""

from pathlib import Path

from simkit.core.bot import CompiledBot
from simkit.core.errors import InputError, raise_all
from simkit.core.native import PickFunction
from simkit.rftg.card_groups import cards_meant
from simkit.rftg.ruleset import Ruleset

from .kernel.heuristic import pick_by_worth
from .kernel.profiles import Mind, study_cards
from .styles import load_style


class HeuristicBot(CompiledBot):
    """Judges cards by cost, points and powers in its own position, and expects others' actions.

    `style` is balanced, military, consume, develop, or a TOML file.
    """

    def __init__(self, style: str | Path = "balanced") -> None:
        self.style = load_style(style)

    def pick_function(self) -> PickFunction:
        return pick_by_worth

    def work_out(self, variant: Ruleset) -> Mind:
        mind, problems = Mind(), []
        for name, value in self.style.weights.items():
            setattr(mind.weights, name, value)
        study_cards(variant.rules, mind)
        for text, points in self.style.priorities.items():
            try:
                for card in cards_meant(variant, text):
                    mind.profiles[card].once += round(100 * points)
            except InputError as error:
                problems.append(error.at(f"{self.style.place}: priorities"))
        raise_all(problems)
        return mind
