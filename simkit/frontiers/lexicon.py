"""The board game's words."""

from simkit.core.lexicon import Lexicon
from simkit.frontiers.catalog import ACTIONS

_WORDS = {
    "card": "tile",
    "cards": "tiles",
    "start world": "home colony",
    "start worlds": "home colonies",
    "a tableau": "an empire",
    "tableau": "empire",
    "tableaus": "empires",
    "6-cost": "9-cost",
    "your hand": "your explored worlds",
}
_QUESTIONS = {
    "home": "Choose a home colony",
    "action": "Select an action",
    "reveal": "Turn your goal face up, so that all may stockpile",
    "kind": "Set the kind of your world of any kind, for this action",
    "explore": "Pick a world",
    "second_world": "Pick a second world",
    "world_limit": "You have too many worlds; give one up",
    "develop": "Buy a development",
    "settle": "Settle a world, or gain colonists",
    "replace": "Choose the colony to replace",
    "successor": "Choose the world that takes its place",
    "shortage": "Goods are short; choose a colony to produce on",
    "windfall": "Choose a windfall colony to produce on",
    "stockpile": "Stockpile a good",
    "trade": "Sell a good",
    "tax": "Stockpile credits from the sale",
    "consume": "Choose the next consume power",
    "spend": "Choose a good to give up",
    "goal": "Keep a goal",
    "goal_order": "Choose the goal that goes to the very bottom",
}
LEXICON = Lexicon(
    words=_WORDS,
    actions=tuple(ACTIONS),
    other_names={},
    score_parts={
        "card_vp": "Printed VP",
        "bonus_vp": "End-game bonuses",
        "chip_vp": "VP chips",
        "goal_vp": "Goals",
    },
    endings={
        "developments": "full mat",
        "colonies": "colonies",
        "colonists": "colonists ran low",
        "chips": "VP chips ran out",
    },
    dearest=9,
    questions=_QUESTIONS,
)
