"""The card game's words, and which of its parts a scenario has in play."""

from collections.abc import Mapping
from typing import Any

from simkit.core.base.plan import fixes_cards
from simkit.core.lexicon import Lexicon
from simkit.rftg.catalog import ACTIONS, SEARCHES

_QUESTIONS = {
    "action": "Choose an action",
    "ante": "Choose a card to ante",
    "at_end": "Use a power at the end of the phase, or pass",
    "at_start": "Use a power at the start of the phase, or pass",
    "before_explore": "Use a power before exploring, or pass",
    "consume": "Choose the next consume power",
    "consume_card": "Choose a card to consume",
    "consume_good": "Choose a good to consume",
    "defend": "Use a power to defend, or pass",
    "develop": "Choose a development to place",
    "develop_power": "Use another power, or pass",
    "discard": "Choose a card to discard",
    "discount": "Use a discount, or pay",
    "draft": "Choose a card to draft",
    "explore": "Choose a card to keep",
    "extra_development": "Choose another development to place",
    "extra_world": "Choose another world to place",
    "gain_good": "Choose a world to produce on",
    "good_kind": "Choose the kind of the good",
    "hand_limit": "Discard down to the hand limit",
    "lose_good": "Choose a good to discard",
    "method": "Choose a way to settle",
    "military": "Choose a power that adds Military",
    "number": "Name a number to gamble on",
    "pay": "Choose a card to pay with",
    "produce": "Choose the next produce power",
    "replace": "Choose a world to replace",
    "replacement": "Choose the world that takes its place",
    "sale_kind": "Choose the kind of the good that you sell",
    "save": "Choose which card of the payment to save",
    "search": "Choose what to search for",
    "search_match": "Keep this card, or pass and take the next that matches",
    "settle": "Choose a world to place",
    "settle_power": "Use another power, or pass",
    "spend_good": "Choose a good to pay with",
    "start_save": "Choose a card to put under your start world",
    "start_world": "Choose a start world",
    "stop_takeover": "Stop a takeover, or pass",
    "takeover": "Choose a world to take over",
    "trade": "Choose a good to sell",
    "triggered": "Use a power that has just been set off, or pass",
    "windfall": "Choose a windfall world to produce on",
    "winnings": "Choose a card to keep",
}
_ACTIONS = {
    **{action: action.capitalize() for action in ("search", "develop", "settle", "produce")},
    "explore_+5": "Explore +5",
    "explore_+1+1": "Explore +1 +1",
    "develop_2": "second Develop",
    "settle_2": "second Settle",
    "consume_trade": "Consume: Trade",
    "consume_2x": "Consume: 2x",
}
_LABELS = {
    **_ACTIONS,
    **{f"prestige_{action}": f"Prestige {words}" for action, words in _ACTIONS.items()},
    "military_development": "development with +1 or +2 Military",
    "military_windfall": "military windfall world of defense 1 or 2",
    "cheap_windfall": "windfall world of cost 1 or 2",
    "chromosome_world": "world with a chromosome",
    "alien_world": "Alien production or windfall world",
    "consumes_two_goods": "power that consumes 2 or more goods",
    "defense_5_plus": "military world of defense 5 or more",
    "six_cost_development": "6-cost development with ? VP",
    "tableau_end": "tableau size that ends the game",
    "first_goal_vp": 'VP of a "first" goal',
    "most_goal_vp": 'VP of a "most" goal',
    "tied_goal_vp": 'VP of a tied "most" goal',
}
LEXICON = Lexicon(
    card_types={"development": "cost", "world": "cost", "military world": "defense"},
    card_labels=("kind", "goods", "type"),
    top_cost=6,
    consuming_action="consume_2x",
    actions_at_once=True,
    actions=tuple(ACTIONS),
    calls="list_transform(actions, lambda a: if(a = prestige_action, 'prestige_' || a, a))",
    other_names={"prestige_action": tuple(ACTIONS), "search": tuple(SEARCHES)},
    score_parts={
        "card_vp": "Printed VP",
        "bonus_vp": "End-game bonuses",
        "chip_vp": "VP chips",
        "goal_vp": "Goals",
        "prestige_vp": "Prestige",
    },
    endings={"tableau": "full tableau", "chips": "VP chips ran out", "prestige": "prestige"},
    labels=_LABELS,
    questions=_QUESTIONS,
)


def features(resolved: Mapping[str, Any]) -> frozenset[str]:
    """See `Game.features`."""
    settings = resolved["settings"]
    dealt = any(map(fixes_cards, settings["seats"].values()))
    in_play = {
        "claimed_goals": resolved["goals"],
        "takeovers": settings["takeovers"],
        "prestige": "brink_of_war" in settings["sets"],
        "draft": settings["draft"],
        "fixed_openings": resolved["position"] or dealt or settings["preset_hands"],
    }
    return frozenset(name for name, there in in_play.items() if there)
