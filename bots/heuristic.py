"""The `heuristic` bot."""

from pathlib import Path
from typing import Any

from simkit.core.bot import CompiledBot
from simkit.core.compiling.native import PickFunction, Record
from simkit.core.errors import InputError, raise_all

from .knowledge import knowledge_of
from .styles import Style, load_style


class HeuristicBot(CompiledBot):
    """Judges cards by cost, points and powers in its own position, and expects others' actions.

    `style` is balanced, military, consume, develop, or a TOML file.
    """

    def __init__(self, style: str | Path = "balanced") -> None:
        self.style = style

    def pick_function(self, variant: Any) -> PickFunction:
        return knowledge_of(variant.game).heuristic

    def style_for(self, variant: Any) -> Style:
        """Each game has weights of its own."""
        return load_style(self.style, knowledge_of(variant.game).prefix)

    def make_memory(self, variant: Any) -> Record:
        knowledge, style, problems = knowledge_of(variant.game), self.style_for(variant), []
        judgement = knowledge.judgement(variant, style.weights)
        for text, points in style.priorities.items():
            try:
                knowledge.favour(variant, judgement, text, round(100 * points))
            except InputError as error:
                problems.append(error.at(f"{style.place}: priorities"))
        raise_all(problems)
        return judgement
