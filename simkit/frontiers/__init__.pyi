from .game import load_position as load_position
from .game import new_game as new_game
from .state import Observation as Observation
from .state import State as State
