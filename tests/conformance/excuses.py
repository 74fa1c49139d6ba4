"""Where the recorded engine leaves the rulebook, and what is then left out of the comparison."""

from typing import get_args

from tests.conformance.picks import draws_of, payments_for_military, share_out_cards
from tests.conformance.record_format import AllowedOrder, ScoreDeparture
from tests.conformance.reference import steps_of

WHOLE_STEP = "the whole step"
PEACE_INSTITUTE = "Universal Peace Institute"
SHARES = {
    "base": (0, 0.0015),
    "gathering_storm": (0, 0.0027),
    "rebel_vs_imperium": (0.00012, 0.0102),
    "brink_of_war": (0.002, 0.027),
    "alien_artifacts": (0.0013, 0.0019),
    "xeno_invasion": (0, 0.0009),
}
"""Of a set's steps, as measured on 614 games: the share excused whole, and in part."""
ONE_GAME = (6, 100)
"""The excuses that a single game may bring: a departure recurs, or lasts to the game's end."""


def caps(steps):
    """The most steps that may be excused whole, and in part, given how many each set has.

    Excuses come in clusters, so another sample of games can need up to twice the measured share.
    """
    return tuple(
        round(2 * sum(SHARES[name][kind] * count for name, count in steps.items())) + margin
        for kind, margin in enumerate(ONE_GAME)
    )


def _uses_a_power_past_its_limit(step, seat):
    """A defender may use only the rest of a partly used power. The record lets it start afresh."""
    payments = payments_for_military(step, seat)
    defends = any(takeover["defender"] == seat for takeover in step.get("takeovers", []))
    each_allowed = all(share_out_cards([paid]) is not None for paid in payments)
    return defends and each_allowed and share_out_cards(payments) is None


def _draws_a_later_seats_payment(step):
    paid = [
        {
            card
            for part in [record, *record.get("actions", [])]
            for card in part.get("paid", {}).get("cards", [])
        }
        for record in step["players"]
    ]
    return any(
        paid[later].intersection(draws_of(step, seat))
        for seat in range(len(paid))
        for later in range(seat + 1, len(paid))
    )


def _spends_the_sole_lead(step, seat, before):
    """The tile goes back as soon as its holder spends the lead, and the prestige on it comes off.
    The record looks only at the end of the phase, by when a rival may have spent too."""
    held = [player["prestige"] for player in before["players"]]
    spent = sum(power.get("prestige_spent", 0) for power in step["players"][seat].get("powers", []))
    left = held.pop(seat) - spent
    return before["players"][seat]["prestige_on_lead_tile"] and spent > 0 and left <= max(held)


def left_out(step, before):
    """The keys of `replay.recorded` that a step is not compared on, or `WHOLE_STEP`.

    The step must be in the format, which has only the departures that are known.
    """
    departures = set(step.get("departures", []))
    seats = range(len(step["players"]))
    if departures.difference(get_args(ScoreDeparture), get_args(AllowedOrder)):
        return WHOLE_STEP
    if any(_uses_a_power_past_its_limit(step, seat) for seat in seats):
        return WHOLE_STEP
    keys = set()
    if step["phase"].startswith(("develop", "settle")) and step.get("reshuffles"):
        # With few cards left, the rulebook has each player in turn resolve the whole phase. In the
        # record everyone pays before anyone draws, so later seats' payments join the reshuffle.
        if _draws_a_later_seats_payment(step):
            return WHOLE_STEP
        keys |= {"draw_pile", "discard_pile"}
    for seat, player in enumerate(step["after"]["players"]):
        owner = "peace_institute_score" in departures and PEACE_INSTITUTE in player["tableau"]
        if owner or departures & {"most_goal_holder", "most_goal_score"}:
            keys.add((seat, "score"))
        if "most_goal_holder" in departures:
            keys.add((seat, "goals"))
        if player["prestige_on_lead_tile"] and _spends_the_sole_lead(step, seat, before):
            keys.add((seat, "prestige_on_lead_tile"))
    return keys


def count_excuses(games):
    """How many steps are excused whole, and in part."""
    excused = [left_out(step, before) for game in games for _, step, before in steps_of(game)]
    whole = excused.count(WHOLE_STEP)
    return whole, sum(map(bool, excused)) - whole
