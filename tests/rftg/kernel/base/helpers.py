"""Short cuts for the base game's tests."""

from tests.rftg.table import options, play, position

MONEY = [
    "Aquatic Uplift Race",
    "Avian Uplift Race",
    "Reptilian Uplift Race",
    "The Last of the Uplift Gnarssh",
    "Rebel Fuel Cache",
    "Rebel Underground",
    "Pirate World",
]
"""Cards to pay with. All are military worlds, so a peaceful empire cannot place them."""


def finish(state):
    """Play to the end of the phase, passing where that is allowed."""
    while offered := options(state):
        play(state, "pass" if "pass" in offered else offered[0])
    return state


def phase(action, tableau, *picks, chosen=True, **player):
    """Seat 0's phase after some picks. Unless `chosen`, only the other seat has the bonus."""
    actions = {"actions": [action]}
    own = {"tableau": tableau, **player, **(actions if chosen else {})}
    return play(position(own, {} if chosen else actions), *picks)


def gains(state, seat=0):
    """A seat's chips and cards in hand."""
    return state.players[seat].chips, state.players[seat].hand_size


def cards_offered(state, kind):
    """The cards named by the options of one kind."""
    decision = state.decision()
    return {o.card for o in decision.options if o.kind == kind} if decision else set()


def paid(state, seat=0):
    """How much of `MONEY` has left a hand."""
    return len(set(MONEY) - set(state.hands[seat]))


def price(action, tableau, card, *picks, chosen=False):
    """The cards that placing one takes from a rich hand."""
    state = phase(action, tableau, f"place:{card}", *picks, chosen=chosen, hand=[card, *MONEY])
    assert card in finish(state).players[0].tableau
    return paid(state)
