"""Positions against the robot."""

from tests.rftg.table import position

DEVELOPMENTS = ["Public Works", "Drop Ships", "Space Marines"]
SIX = "Galactic Federation"
WORLDS = ["Gem World", "Comet Zone", "Spice World", "Artist Colony"]
MILITARY = [
    "Rebel Miners",
    "Outlaw World",
    "Star Nomad Lair",
    "Former Penal Colony",
    "Rebel Outpost",
]
FILLER = [
    "Terraforming Robots",
    "Mining Robots",
    "Colony Ship",
    "Research Labs",
    "Export Duties",
] * 2
"""Developments, which no Settle finds."""
PLAIN = "Ancient Race"
"""A start world with the printed mat."""


def after(phase, *, player=(), robot=(), world=PLAIN, sets="gathering_storm", keys=None, **own):
    """The state when a phase has ended. The player has no cards, and so no decisions."""
    seat = {"tableau": [world], "actions": list(robot), **own}
    scenario = {"set": sets, "robot": keys or {}}
    state = position({"actions": list(player)}, seat, phase=phase, scenario=scenario)
    while decision := state.decision():
        state.apply(decision.options[0])
    state.check()
    return state


def robot_after(*arguments, **keys):
    return after(*arguments, **keys).players[1]


def tracks(empire):
    """Credit, economy and the size of the stack."""
    return empire.robot.credit, empire.robot.economy, empire.hand_size
