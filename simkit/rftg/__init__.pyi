from .game import new_game as new_game
from .positions.loading import load_position as load_position
from .positions.loading import score_tableau as score_tableau
from .state import Observation as Observation
from .state import State as State
