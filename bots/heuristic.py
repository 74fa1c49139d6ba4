"""The `heuristic` bot."""

import functools
import tomllib
from collections.abc import Mapping
from importlib import resources

from simkit.core.bot import CompiledBot
from simkit.core.native import PickFunction
from simkit.rftg.kernel.rules import Rules

from .kernel.heuristic import pick_by_worth
from .kernel.profiles import Mind, study_cards


@functools.cache
def shipped_weights() -> Mapping[str, int]:
    """The weights that self-play settled on."""
    text = resources.files("simkit_data").joinpath("heuristic.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


class HeuristicBot(CompiledBot):
    """Judges cards by cost, points and powers in its own position, and expects others' actions."""

    _studied: tuple[Rules, Mind] | None = None

    def weights(self) -> Mapping[str, int]:
        """A value for each field of `kernel.weights.Weights`."""
        return shipped_weights()

    def pick_function(self) -> PickFunction:
        return pick_by_worth

    def memory(self, rules: Rules) -> Mind:
        if self._studied is None or self._studied[0] is not rules:
            mind = Mind()
            for name, value in self.weights().items():
                setattr(mind.weights, name, value)
            study_cards(rules, mind)
            self._studied = rules, mind
        return self._studied[1]
