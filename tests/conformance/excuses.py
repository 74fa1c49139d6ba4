"""Where the recorded engine leaves the rulebook, and what is then left out of the comparison."""

from simkit.rftg.deck import printed_cards
from simkit.rftg.kernel.rules import Effect, Price
from tests.conformance.choices import draws_of
from tests.conformance.reference import SETS

WHOLE_STEP = "the whole step"
PEACE_INSTITUTE = "Universal Peace Institute"
_SCORE_DEPARTURES = {"most_goal_holder", "most_goal_score", "peace_institute_score"}
_CARDS_FOR_MILITARY = {
    card.name: power.fields["times"]
    for card in printed_cards(tuple(SETS), 1)
    for power in card.powers
    if power.effect == Effect.TEMPORARY_MILITARY and power.fields["price"] == Price.HAND
}


def _uses_a_power_past_its_limit(step, seat):
    """A defender may use only the rest of a partly used power. The record lets it start afresh."""
    actions = step["players"][seat].get("actions", [])
    payments = [action["paid"] for action in actions if action["how"] in ("conquer", "takeover")]
    defenses = [takeover for takeover in step.get("takeovers", []) if takeover["defender"] == seat]
    payments += [takeover.get("defender_paid", {}) for takeover in defenses]
    powers = {power for paid in payments for power in paid.get("powers_used", [])}
    allowed = sum(_CARDS_FOR_MILITARY.get(power, 0) for power in powers)
    return bool(defenses) and sum(len(paid.get("cards", [])) for paid in payments) > allowed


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


def left_out(step):
    """The keys of `replay.recorded` that a step is not compared on, or `WHOLE_STEP`."""
    departures = set(step.get("departures", []))
    seats = range(len(step["players"]))
    if departures - _SCORE_DEPARTURES or any(_uses_a_power_past_its_limit(step, s) for s in seats):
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
    return keys
