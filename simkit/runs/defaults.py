"""What a run does unless told otherwise. The command's help imports this, so it stays light."""

GAMES = 10_000
SEED = 0
LOG = "decisions"
