"""One seat's phase in Alien Artifacts or in Xeno Invasion."""

from functools import partial

from tests.rftg.table import play, position

CONVOY = "Imperium Supply Convoy"
PROJECT = "Terraforming Project"
WORMHOLE = "Wormhole Prospectors"
TRANSHIP = "Tranship Point"


def _phase(card_set, action, tableau, *picks, chosen=False, **player):
    """Seat 0's phase after some picks. Unless `chosen`, only the other seat has the bonus."""
    actions = {"actions": [action]}
    own = {"tableau": tableau, **player, **(actions if chosen else {})}
    rival = {"tableau": ["Deserted Alien Library"], **({} if chosen else actions)}
    return play(position(own, rival, scenario={"set": card_set}, first_seat=0), *picks)


alien = partial(_phase, "alien_artifacts")
xeno = partial(_phase, "xeno_invasion")


def mine(state):
    return state.players[0]
