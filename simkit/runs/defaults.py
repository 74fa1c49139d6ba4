"""What a run does unless told otherwise. The command's help imports this, so it stays light."""

GAMES = 10_000
SEED = 0
LOG = "decisions"
TOURNAMENT_GAMES = 4000
THRESHOLD = 2.0
COMPARING_LOG = "rounds"
MOST_COMPARED_GAMES = 1_000_000
TUNING_GAMES = 20_000
TUNING_BOT = "expert:depth=0"
SECOND_TUNING_BOT = "heuristic"
"""Where the expert cannot give a second opinion in its styles."""
SOLITAIRE_TUNING_GAMES = 10_000
DIFFICULTY_GAMES = 16_000
DIFFICULTY_BOTS = "heuristic,expert:depth=0:error=0.1,expert:depth=0"
OPENINGS_GAMES = 20_000
OPENINGS_BOT = "expert:depth=0"
REVIEW_BOT = "expert:depth=0"
REVIEW_GAMES = 10_000
REVIEW_GAMES_PER_CARD = 3000
MOST_REVIEW_GAMES = 40_000
PLAYOUTS = 1000
EXPLAINING_PLAYOUTS = 100
PLAYOUT_BOT = "expert:depth=0"
TRAINING_GAMES = 200_000
TRAINING_BOTS = (
    "expert",
    "heuristic",
    "heuristic:style=military",
    "heuristic:style=consume",
    "heuristic:style=develop",
)
