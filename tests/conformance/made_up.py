"""A made-up record of one 5-player Settle, with its outcome worked out from the cards.

Seat 0 chose Settle. With Terraforming Engineers it could place Secluded World free, but it passes,
and then replaces Artist Colony with that world. Each other seat pays for a world.
"""

from collections import Counter

from tests.conformance.whole_game import step_differences

ENGINEERS = "Terraforming Engineers"
DECK, DISCARDS = 228, 10
SPARE = [
    "Public Works",
    "Export Duties",
    "Investment Credits",
    "Interstellar Bank",
    "Genetics Lab",
    "Deficit Spending",
    "Consumer Markets",
    "Research Labs",
    "Drop Ships",
    "Space Marines",
    "Mining Robots",
    "Replicant Robots",
]
BUYERS = [
    # A start world, its VP and its Military; a world, its cost and its VP.
    ("Epsilon Eridani", 1, 1, "Tourist World", 4, 2),
    ("Alpha Centauri", 0, 0, "Terraformed World", 5, 5),
    ("New Sparta", 1, 2, "Galactic Studios", 5, 3),
    ("Earth's Lost Colony", 1, 0, "Lost Species Ark World", 5, 3),
]


def _empire(tableau, hand, score, military=0, prestige=0):
    return {
        "hand": sorted(hand),
        "tableau": tableau,
        "goods": [],
        "vp_chips": 0,
        "prestige": prestige,
        "prestige_on_lead_tile": prestige > 0,
        "prestige_search_used": False,
        "saved": [],
        "goals": [],
        "military": military,
        "score": score,
    }


def _table(empires, discards):
    held = sum(len(empire["hand"] + empire["tableau"]) for empire in empires)
    piles = {"draw_pile": DECK - held - discards, "discard_pile": discards}
    return {"vp_pool": 5 * 12 + 5, **piles, "players": empires}


def settle_step():
    """The step, and the position before it."""
    replacement = {
        "how": "replace",
        "world": "Secluded World",
        "extra_by": ENGINEERS,
        "replaced": "Artist Colony",
        "paid": {},
        "prestige": 1,
    }
    players = [{"legal": ["Secluded World"], "placed": None, "actions": [replacement]}]
    before = [_empire(["Old Earth", ENGINEERS, "Artist Colony"], ["Secluded World"], 2 + 2 + 1)]
    after = [_empire(["Old Earth", ENGINEERS, "Secluded World"], [], 2 + 2 + 1 + 1, prestige=1)]
    discards = DISCARDS + 1
    for index, (start, start_vp, military, world, cost, vp) in enumerate(BUYERS):
        kept, *paid = SPARE[index % 2 :: 2][: cost + 1]
        purchase = {"how": "pay", "world": world, "paid": {"cards": paid}}
        players.append({"legal": [world], "placed": world, "actions": [purchase]})
        before.append(_empire([start], [world, kept, *paid], start_vp, military))
        after.append(_empire([start, world], [kept], start_vp + vp, military))
        discards += cost
    step = {"phase": "settle", "players": players, "after": _table(after, discards)}
    return step, _table(before, DISCARDS)


def replay_settle(step, before):
    """How such a step differs from the engine's, and the tally."""
    setup = {"set": "brink_of_war", "players": 5, "advanced": False, "takeovers": False}
    actions = [{"selected": [action], "prestige": None} for action in ["settle", *["produce"] * 4]]
    game, round_, tally = (
        {"setup": setup | {"goals": []}},
        {"round": 4, "actions": actions},
        Counter(),
    )
    return step_differences(game, round_, step, before, "produce", tally), tally
