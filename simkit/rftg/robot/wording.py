"""The robot's values in a player's words, for the set-up card."""

from typing import Any

from simkit.core.tunables import value_in_words

SET_UP_TITLES = {
    "counters": "Counters",
    "counter_vp": "VP each",
    "credit": "Credit",
    "economy": "Economy",
    "cards": "Cards",
    "handicap": "Handicap",
}
TITLES = SET_UP_TITLES | {
    "face": "Robot face",
    "extra_economy": "Extra economy",
    "explore_draw": "Explore draws",
    "second_explore_draw": "Second Explore draws",
    "explore_credit": "Explore credit",
    "counter_cost": "Cost of a counter",
    "develop_draw": "Develop draws",
    "develop_cost": "Cost of a development",
    "six_cost": "Cost of a 6-cost card",
    "settle_draw": "Settle draws",
    "settle_cost": "Cost of a world",
    "settles": "Settles",
    "also_settles": "Also settles",
    "settle_draw_per": "Settle draws 1 more per",
    "trade_credit": "Trade credit",
    "trade_vp": "Trade VP per economy",
    "double_vp": "x2 VP per economy",
    "double_economy": "Economy from x2",
    "consume_response_vp": "Consume response VP per economy",
    "produce_economy": "Economy from Produce",
    "produce_credit": "Produce credit",
    "after_trade": "Robot face after Trade",
    "after_produce": "Robot face after Produce",
    "never_places": "Never places",
    "prestige_for_placing": "Prestige for placing",
    "double_prestige_with": "x2 gives prestige with",
    "economy_with_prestige": "Economy from x2 with prestige",
    "move_vp": "Least VP of the world it moves to",
    "move_credit": "Credit for moving",
    "move_economy": "Economy for moving",
    "max_credit": "Most credit",
    "max_economy": "Most economy",
    "first_explore": "Left Explore space",
    "dice.a": "First die",
    "dice.b": "Second die",
}


def spoken(value: Any) -> str:
    """A pair is for the robot's action, then for its response."""
    if not isinstance(value, list | tuple):
        return value_in_words(value)
    words = list(map(value_in_words, value))
    return ", ".join(words) if words[2:] else "{} on action, {} on response".format(*words)


def question(world: str | None, key: str, value: Any) -> str:
    """What an owner should find in the box, if an assumed value is right."""
    if key == "face":
        return f'{world}: is it "robot = {_face(value)}"?'
    if key == "dice.a" and "x2" in value:
        return "Does the die with the robot faces also have an x2?"
    if key.startswith("dice."):
        return f"Does one die show {', '.join(map(_face, value))}?"
    return f"{f'{world}, ' * bool(world)}{TITLES[key]}: is it {spoken(value)}?"


def _face(name: str) -> str:
    return name if name in ("x2", "match", "robot") else name.capitalize()
