"""The columns that a question declares, each written `table.column`."""

from collections.abc import Iterable

from simkit.core.lexicon import Lexicon

SCORE_PARTS = "players.<score parts>"
"""Stands for the columns of `Lexicon.score_parts`."""
DRAWS = "cards.card", "cards.rounds_drawn"
"""What `Games.draws` is made from."""
FORECASTS = "players.win_forecasts", "players.margin_forecasts"
"""A run that lacks these is still asked, without them."""
ALWAYS_READ = "games.deal_id", "games.end_reason", "players.win"
"""No question needs to declare these, nor any table's `game_id` and `seat`."""


def by_table(columns: Iterable[str], lexicon: Lexicon) -> dict[str, list[str]]:
    """The names of each table's columns, each only once."""
    tables: dict[str, dict[str, None]] = {}
    for column in columns:
        table, name = column.split(".")
        names = lexicon.score_parts if column == SCORE_PARTS else [name]
        tables.setdefault(table, {}).update(dict.fromkeys(names))
    return {table: list(names) for table, names in tables.items()}
