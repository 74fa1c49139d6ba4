"""Positions with every Arc 1 card in the deck, and the picks that a test does not care about."""

from tests.rftg.table import options, play, position

OORT = "Alien Oort Cloud Refinery"
_SPARE = [
    "Public Works",
    "Export Duties",
    "Investment Credits",
    "Interstellar Bank",
    "Genetics Lab",
    "Deficit Spending",
    "Consumer Markets",
    "Research Labs",
]
_ROUTINE = ("pay", "discard", "save", "military", "hand_limit", "explore")


def spare(count):
    """Cards to pay with. They are developments, so Settle never offers them."""
    return (_SPARE * 2)[:count]


def seat(action, *tableau, **keys):
    """A player who chose one action, or none that matters."""
    return {"tableau": list(tableau), "actions": [action] if action else [], **keys}


def arc(*players, scenario=None, first_seat=0, **keys):
    """A position in The Brink of War, unless the scenario names another set."""
    scenario = {"set": "brink_of_war", **(scenario or {})}
    return position(*players, scenario=scenario, first_seat=first_seat, **keys)


def war(*players, scenario=None, **keys):
    """The same, with takeovers on."""
    return arc(*players, scenario={"takeovers": True, **(scenario or {})}, **keys)


def offered(state, kind):
    """What the options of one kind name: a card, or else an action, a category or a kind."""
    decision = state.decision()
    found = [option for option in decision.options if option.kind == kind] if decision else []
    return {option.card or option.detail for option in found}


def pay(state):
    """Pay or discard whatever is owed now, with the first cards and powers offered."""
    while state.decision() and state.decision().kind in _ROUTINE:
        play(state, options(state)[0])
    return state


def finish(state, *picks):
    """Make these picks, then end the phase, paying what is owed and declining what is optional."""
    play(state, *picks)
    while pay(state).decision():
        play(state, "buy" if "buy" in options(state) else "pass")
    return state


def declare(state, power, world):
    """Declare a takeover with a card's power. The engine picks the target if there is only one."""
    (use,) = [text for text in options(state) if text.startswith(f"use:{power}") and "over" in text]
    play(state, use)
    return play(state, f"target:{world}") if offered(state, "target") else state


def play_until(state, done):
    """Take each decision's first option until `done(state)`."""
    while not done(state):
        state.apply(state.decision().options[0])
    state.check()
    return state
