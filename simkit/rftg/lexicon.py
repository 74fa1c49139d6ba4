"""The card game's words, and which of its parts a scenario has in play."""

from collections.abc import Mapping
from typing import Any

from simkit.core.base.plan import fixes_cards
from simkit.core.lexicon import Lexicon
from simkit.rftg.catalog import ACTIONS, SEARCHES

_QUESTIONS = {
    "action": "Choose an action",
    "at_end": "Use a power at the end of the phase, or pass",
    "at_start": "Use a power at the start of the phase, or pass",
    "before_explore": "Use a power before exploring, or pass",
    "consume": "Choose the next consume power",
    "develop": "Choose a development to place",
    "develop_power": "Use another power, or pass",
    "discard": "Choose a card to discard",
    "draft": "Choose a card to draft",
    "explore": "Choose a card to keep",
    "extra_development": "Choose another development to place",
    "extra_world": "Choose another world to place",
    "gain_good": "Choose a world to produce on",
    "hand_limit": "Discard down to the hand limit",
    "lose_good": "Choose a good to discard",
    "pay": "Choose a card to pay with",
    "settle": "Choose a world to place",
    "settle_power": "Use another power, or pass",
    "spend_good": "Choose a good to pay with",
    "start_world": "Choose a start world",
    "trade": "Choose a good to sell",
    "triggered": "Use a power that has just been set off, or pass",
    "windfall": "Choose a windfall world to produce on",
}
LEXICON = Lexicon(
    card_types={"development": "cost", "world": "cost", "military world": "defense"},
    card_labels=("kind", "goods", "type"),
    top_cost=6,
    consuming_action="consume_2x",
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
