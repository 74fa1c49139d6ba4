"""The moments of a run at which a piece comes to a seat, from which forks start."""

import functools

from simkit.analysis.dataset.database import literal
from simkit.analysis.dataset.sample import Sample
from simkit.core.judging import Moment
from simkit.lab.review.subjects import Piece, Role

_QUERIES = {
    # Once a copy is in play, an edit would have changed the game already.
    Role.DRAWN: """
        SELECT DISTINCT game_id, seat, round FROM (
            SELECT game_id, seat, unnest(rounds_drawn) AS round,
                min(round_placed) OVER (PARTITION BY game_id) AS first_placed
            FROM cards WHERE card = {name}
        ) WHERE first_placed IS NULL OR first_placed >= greatest(round, 1)
    """,
    Role.CHOSEN: "SELECT game_id, seat, round_placed FROM cards"
    " WHERE card = {name} AND round_placed > 0",
    Role.START: "SELECT game_id, seat, 0 FROM players"
    " WHERE start_world = {name} OR list_contains(start_worlds_offered, {name})",
}


@functools.lru_cache(maxsize=1)
def _picks(sample: Sample) -> dict[int, bytes]:
    return dict(sample.query("games", "SELECT game_id, picks FROM games").rows())


def moments_of(sample: Sample, piece: Piece, most: int) -> list[Moment]:
    """The first so many: its draws, its placements if it is chosen, or else its deals."""
    query = _QUERIES[piece.role].format(name=literal(piece.name))
    table = "players" if piece.role == Role.START else "cards"
    of_bots = f"FROM ({query}) WHERE seat < {len(sample.manifest.bots)}"
    rows = sample.query(table, f"{of_bots} ORDER BY ALL LIMIT {most}").rows()
    picks, rotations = _picks(sample), sample.manifest.rotations
    return [
        Moment(game // rotations, picks[game], game % rotations, seat, number)
        for game, seat, number in rows
    ]
