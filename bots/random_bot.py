"""The `random` bot."""

from simkit.core.bot import CompiledBot
from simkit.core.compiling.native import PickFunction

from .kernel.uniform import pick_at_random


class RandomBot(CompiledBot):
    """Picks any option, each as likely as the next."""

    def pick_function(self, variant: object) -> PickFunction:
        return pick_at_random
