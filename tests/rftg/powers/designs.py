"""Positions with a designer's own cards."""

from tests.rftg.table import position

ANOTHER = "may place another world"


def development(**columns):
    return {"type": "development", **columns}


def world(kind=None, **columns):
    """With a kind, a windfall world."""
    return {"type": "world", **({"kind": kind, "goods": "windfall"} if kind else {}), **columns}


def fort(defense, **columns):
    return {"type": "military world", "cost": defense, **columns}


def farm(kind):
    return world(kind, goods="production", produce="produce here")


PLAIN = {
    **{kind: world(kind) for kind in ("Novelty", "Rare", "Genes", "Alien")},
    **{f"{kind} 2": world(kind) for kind in ("Novelty", "Rare", "Genes")},
    **{f"{kind} Farm": farm(kind) for kind in ("Novelty", "Rare")},
    **{f"World {cost}": world(cost=cost) for cost in range(7)},
    **{f"Fort {defense}": fort(defense) for defense in range(7)},
    **{f"Lab {cost}": development(cost=cost) for cost in range(7)},
    "Wild": world("any"),
    "Market": development(consume="1 good for 1 VP"),
    "Ballast": fort(30, copies=50),
}
"""Cards worth no VP, named for what they are. Nobody can place Ballast."""


def ballast(count):
    return ["Ballast"] * count


def designed(cards, *players, scenario=(), **keys):
    """As `position`, with these cards and `PLAIN`. Seat 0 goes first, and draws are Ballast."""
    scenario = {"set": "brink_of_war", "cards": PLAIN | cards, **dict(scenario)}
    keys = {"first_seat": 0, "supply": ballast(15), **keys}
    return position(*players, scenario=scenario, **keys)


def owning(action, also=(), *rivals, keys=(), **own):
    """Seat 0 has the card Idea, with the powers among `own`, and the cards `also`."""
    keys = dict(keys)
    columns = ("explore", "develop", "settle", "trade", "consume", "produce", "other", "bonus")
    idea = world(**{column: own.pop(column) for column in columns if column in own})
    player = {"tableau": ["Idea", *also], "actions": [action] * bool(action), **own}
    return designed({"Idea": idea, **keys.pop("cards", {})}, player, *rivals, **keys)


def finish(state):
    """Take the first option until the phase ends."""
    while (decision := state.decision()) and decision.kind != "action":
        state.apply(decision.options[0])
        state.check()
    return state


def hands(state):
    return [empire.hand_size for empire in state.players]


def chips(state):
    return [empire.chips for empire in state.players]


def placeable(state):
    """The cards that the seat to move may place."""
    decision = state.decision()
    return (
        {option.card for option in decision.options if option.kind == "place"}
        if decision
        else set()
    )


def new_cards(**cards):
    """A scenario's keys for new cards, which are developments unless they say otherwise."""
    return {"cards": {name: {"type": "development", **cells} for name, cells in cards.items()}}
