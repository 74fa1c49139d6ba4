"""The moments of a run at which a piece comes to a seat, from which forks start."""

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


def moments_of(sample: Sample, piece: Piece, most: int) -> list[Moment]:
    """The first so many: its draws, its placements if it is chosen, or else its deals."""
    name = "'" + piece.name.replace("'", "''") + "'"
    query = _QUERIES[piece.role].format(name=name)
    table = "players" if piece.role == Role.START else "cards"
    rows = sample.query(table, f"{query} ORDER BY ALL LIMIT {most}").rows()
    last = rows[-1][0] if rows else -1
    games = sample.query("games", f"SELECT game_id, picks FROM games WHERE game_id <= {last}")
    picks, rotations = dict(games.rows()), sample.manifest.rotations
    return [
        Moment(game // rotations, picks[game], game % rotations, seat, number)
        for game, seat, number in rows
    ]
