"""Where the project's files are."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASED_WEIGHTS = ROOT / "training" / "league" / "0.1.0.npz"
"""The expert of simkit 0.1.0. It never changes, is narrow, and knows no style."""
