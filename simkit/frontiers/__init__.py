"""New Frontiers."""

from typing import TYPE_CHECKING

from simkit.core.lazy import lazy_attributes

if TYPE_CHECKING:
    from simkit.frontiers.game import load_position, new_game
    from simkit.frontiers.state import Observation, State

__all__ = ["Observation", "State", "load_position", "new_game"]
__getattr__ = lazy_attributes(
    __name__,
    {
        "Observation": "simkit.frontiers.state:Observation",
        "State": "simkit.frontiers.state:State",
        "load_position": "simkit.frontiers.game:load_position",
        "new_game": "simkit.frontiers.game:new_game",
    },
)
