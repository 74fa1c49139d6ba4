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


def _spends_the_sole_lead(step, seat, before):
    """The tile goes back as soon as its holder spends the lead, and the prestige on it comes off.
    The record looks only at the end of the phase, by when a rival may have spent too."""
    held = [player["prestige"] for player in before["players"]]
    spent = sum(power.get("prestige_spent", 0) for power in step["players"][seat].get("powers", []))
    left = held.pop(seat) - spent
    return before["players"][seat]["prestige_on_lead_tile"] and spent > 0 and left <= max(held)


def left_out(step, before):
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
        if player["prestige_on_lead_tile"] and _spends_the_sole_lead(step, seat, before):
            keys.add((seat, "prestige_on_lead_tile"))
    return keys
