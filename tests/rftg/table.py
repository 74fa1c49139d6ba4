"""Setting up a position for a test, and playing its phase."""

from simkit.rftg.positions.loading import read_state

PHASE_OF = {
    "explore_+5": "explore",
    "explore_+1+1": "explore",
    "consume_trade": "consume",
    "consume_2x": "consume",
}
BYSTANDERS = ["Rebel Base", "Rebel Homeworld", "Deserted Alien Library", "Deserted Alien Colony"]
"""Worlds with no powers, for the tableau of a seat that a test says nothing about."""


def position(*players, phase=None, scenario=None, pause=True, **keys):
    """A state at the start of a phase, which stops with no decision when that phase ends.

    Each player is a dict with a position's keys. A missing second player is added. The phase is by
    default the one that the first action listed selects.
    """
    players = [dict(player) for player in players] + [{}] * (len(players) == 1)
    used = {
        card
        for player in players
        for cards in player.values()
        if isinstance(cards, list)
        for card in cards
    }
    spare = (card for card in BYSTANDERS if card not in used)
    players = [
        player if "tableau" in player else {**player, "tableau": [next(spare)]}
        for player in players
    ]
    actions = [action for player in players for action in player.get("actions", [])]
    if phase is None:
        phase = PHASE_OF.get(actions[0], actions[0]) if actions else "select"
    data = {"scenario": scenario or {}, "phase": phase, "players": players, **keys}
    return read_state(data, pause=pause)


def options(state):
    """The text of each option now offered."""
    decision = state.decision()
    return [str(option) for option in decision.options] if decision else []


def play(state, *picks):
    """Make picks, each given by its text or by the start of it, such as `use:Old Earth`."""
    for pick in picks:
        offered = options(state)
        matches = [pick] if pick in offered else [text for text in offered if text.startswith(pick)]
        assert len(matches) == 1, f"{pick!r} should match one of {offered}"
        state.apply(matches[0])
        state.check()
    return state
