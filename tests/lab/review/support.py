from simkit.lab.review.edits import PieceEdits
from simkit.lab.review.readings import Estimate, Reading
from simkit.lab.review.subjects import new_or_changed, pieces_of
from simkit.lab.review.verdicts import Standard
from simkit.runs.scenario import load_scenario

MINE = {"type": "world", "cost": 1, "vp": 2, "consume": "gain 2 cards", "trade": "draw 1 more"}


def reading(points, use=0.2, doubt=0.1, use_doubt=0.005):
    """An effect in points, give or take `doubt`."""
    strength = Estimate.around(points / 100, doubt / 100)
    return Reading(strength, None if use is None else Estimate.around(use, use_doubt))


def standard(use=0.25):
    """101 peers from -2 to +8 points, a tenth apart: 95% are up to 7.5, and the median is 3."""
    return Standard.of({f"Peer {n}": reading(n / 10 - 2, use, 1e-4) for n in range(101)})


def edits_of(keys):
    """Those of a scenario's only new or changed piece."""
    game = load_scenario(keys).game
    (piece,) = new_or_changed(game, game.as_published())
    return PieceEdits(game, piece, pieces_of(game.as_published()))
