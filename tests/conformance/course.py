"""What a record says about the course of a step, besides its picks, and what the engine did."""

from collections import defaultdict
from itertools import pairwise

from simkit.rftg.kernel.journal import Event
from tests.conformance.picks import draws_of, parts_of, payments_of, prestige_spent

_BATTLE = ("attacker", "defender", "world", "result", "attack", "defense")
_RESULTS = {Event.FAILED: "failed", Event.LOST: "destroyed", Event.PLACED: "taken"}
"""The last of these to befall the target gives a battle's result."""


def _battle(takeover):
    """An attempt that is prevented is void too. The pick that stops it tells them apart."""
    return tuple({"prevented": "void"}.get(value, value) for value in map(takeover.get, _BATTLE))


def _recorded_seat(step, seat):
    record, parts = step["players"][seat], parts_of(step, seat)
    unscripted = record.get("from_saved", []) + record.get("gained", [])
    course = {
        "drawn": sorted(draws_of(step, seat) + unscripted),
        "chips": [part[key] for part in parts for key in ("leader_vp", "vp") if key in part],
        "prestige gained": sum(part.get("prestige", 0) for part in parts),
        "prestige spent": prestige_spent(step, seat),
    }
    if "legal" in record:
        course |= {"legal": sorted(set(record["legal"])), "placed": record["placed"]}
    if "draw" in record:
        course["explored"] = record["draw"]
    if "produced" in record:
        course["produced"] = sorted(record["produced"])
        course["moved"] = sorted(record.get("moved", []))
        course["discarded"] = sorted(record.get("discarded", []))
    return course


def recorded_course(step):
    """Keyed like `seen_course`."""
    takeovers = step.get("takeovers", [])
    course = {
        "reshuffles": step.get("reshuffles", 0),
        "takeovers": [_battle(takeover) for takeover in takeovers],
    }
    for seat in range(len(step["players"])):
        course |= {(seat, key): value for key, value in _recorded_seat(step, seat).items()}
    return course


def _seen_takeovers(events, names):
    """They are resolved in the order declared."""
    takeovers = [
        {"attacker": entry.seat, "defender": entry.second, "world": names[entry.first]}
        for entry in events
        if entry.event == Event.DECLARED
    ]
    waiting, battle = iter(takeovers), {}
    for previous, entry in pairwise(events):
        if entry.event == Event.ATTACKED:
            battle = next(waiting)
            battle |= {"attack": entry.first, "defense": entry.second}
        elif entry.event == Event.FAILED and previous.event != Event.ATTACKED:
            next(waiting)["result"] = "void"
        elif entry.event in _RESULTS and battle.get("world") == names[entry.first]:
            battle["result"] = _RESULTS[entry.event]
    return takeovers


def _seen_seat(line, seat, events, before):
    names, subjects = line.state._ruleset.catalog.names, defaultdict(list)
    for entry in events:
        if entry.seat == seat:
            subjects[entry.event].append(entry.first)
    drawn = subjects[Event.EXPLORED] + subjects[Event.DREW] + subjects[Event.FLIPPED]
    gained = sum(amount for amount in subjects[Event.PRESTIGE] if amount > 0)
    return {
        "drawn": sorted(names[card] for card in drawn),
        "chips": subjects[Event.CHIPS],
        "prestige gained": gained,
        "prestige spent": before["prestige"] + gained - line.state._table.players[seat].prestige,
        "legal": line.legal.get(seat, []),
        "placed": line.placed.get(seat),
        "explored": len(subjects[Event.EXPLORED]),
        "produced": sorted(names[world] for world in subjects[Event.PRODUCED]),
        "moved": sorted(names[world] for world in subjects[Event.MOVED]),
        "discarded": sorted(names[card] for card in subjects[Event.DISCARDED]),
    }


def seen_course(line, before):
    """The course of a line of play that has ended its step."""
    journal, names = line.state._journal, line.state._ruleset.catalog.names
    events = journal.events[: journal.event_count]
    takeovers = _seen_takeovers(events, names)
    course = {
        "reshuffles": sum(entry.event == Event.RESHUFFLED for entry in events),
        "takeovers": [_battle(takeover) for takeover in takeovers],
    }
    for seat, player in enumerate(before["players"]):
        seen = _seen_seat(line, seat, events, player)
        course |= {(seat, key): value for key, value in seen.items()}
    return course


def powers_not_held(step, before):
    """A power that takes cards for Military is named if it was on offer, so it may be no pick."""
    return {
        (seat, "power not held"): (None, card)
        for seat, player in enumerate(before["players"])
        for paid in payments_of(step, seat)
        for card in paid.get("powers_used", [])
        if card not in player["tableau"]
    }
