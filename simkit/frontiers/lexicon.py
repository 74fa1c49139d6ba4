"""The board game's words."""

from simkit.core.lexicon import Lexicon, Noun
from simkit.frontiers.catalog import ACTIONS

_EXPLANATIONS = {
    "card_effects": (
        "A world's effect is what it does to a seat's chance of winning when it, and not an"
        " average world, comes out of the bag for that seat: among those that it draws by"
        " selecting Explore, or by a power. The draw is random, so this is a cause."
        " Developments are on offer to every seat, so they have no such effect."
    ),
    "cards": (
        "Placed when seen is the play rate: of the seats that could have picked a world, or"
        " that played with a development on the mat, the share that placed it."
    ),
    "seats": "Seat 0 starts first on the priority track. That order is random, so this is a cause.",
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
_LABELS = {
    **{action: action.capitalize() for action in ACTIONS},
    "envoys": "Send Diplomatic Envoys",
    "retreat": "Retreat into Isolation",
    "chart": "Chart Galactic Goals",
    "colonies_end": "number of colonies that ends the game",
    "spaces_end": "number of filled spaces that ends the game",
}
LEXICON = Lexicon(
    card=Noun("tile", "tiles"),
    drawn_card=Noun("world", "worlds"),
    chosen_card=Noun("development", "developments"),
    start_world=Noun("home colony", "home colonies"),
    tableau=Noun("empire", "empires"),
    hand="explored worlds",
    currency="credits",
    card_types={"development": "cost", "world": "cost", "military world": "defense"},
    card_labels=("kind", "goods", "type"),
    top_cost=9,
    actions=tuple(ACTIONS),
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
    labels=_LABELS,
    questions=_QUESTIONS,
    explanations=_EXPLANATIONS,
)
