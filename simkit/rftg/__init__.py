"""Race for the Galaxy."""

from typing import TYPE_CHECKING

from simkit.core.lazy import lazy_attributes

if TYPE_CHECKING:
    from simkit.rftg.game import new_game
    from simkit.rftg.positions import load_position, score_tableau
    from simkit.rftg.state import Observation, State

__all__ = ["Observation", "State", "load_position", "new_game", "score_tableau"]
__getattr__ = lazy_attributes(
    __name__,
    {
        "Observation": "simkit.rftg.state:Observation",
        "State": "simkit.rftg.state:State",
        "load_position": "simkit.rftg.positions:load_position",
        "new_game": "simkit.rftg.game:new_game",
        "score_tableau": "simkit.rftg.positions:score_tableau",
    },
)
