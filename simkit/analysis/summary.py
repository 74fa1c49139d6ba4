"""The short table of results that ends a run."""

from dataclasses import dataclass
from typing import Any

from simkit.analysis.dataset.caveats import ROUND_LIMIT, Caveats
from simkit.analysis.dataset.database import Database
from simkit.analysis.dataset.tables import Dataset
from simkit.analysis.stats.wilson import clustered_wilson, residual_sum_of_squares
from simkit.analysis.text_table import text_table
from simkit.core import html_text
from simkit.runs.games import game_class
from simkit.runs.progress import counted
from simkit.runs.storage.store import Shard

STRETCH_DEALS = 50_000
"""Read at a time, so that memory does not grow with the run."""
_SUMS = """
WITH deals AS (
    SELECT {column} AS name, count(*) AS seats, sum(win) AS wins, sum(score) AS points
    FROM players WHERE {seats} AND game_id >= {first} AND game_id < {end}
    GROUP BY name, game_id // {rotations}
)
SELECT name, count(*), sum(seats), sum(seats * seats), sum(wins), sum(wins * wins),
    sum(wins * seats), sum(points)
FROM deals GROUP BY name
"""
_LENGTH = "SELECT count(*), avg(rounds), count_if(end_reason LIKE '%round_limit%') FROM games"


@dataclass(frozen=True)
class GroupResult:
    """The results of the seats that share a bot or a start world."""

    name: str
    deals: int
    seats: int
    seat_squares: int
    rate: float
    residual_squares: float
    """The sum over deals of (wins - rate * seats) squared."""
    score: float

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the win rate, as in the report."""
        low, high = clustered_wilson(
            self.rate, self.deals, self.seats, self.seat_squares, self.residual_squares
        )
        return float(low), float(high)


def _fetch(run: Dataset, query: str) -> list[tuple[Any, ...]]:
    with run._rows(query, Database(small=True)) as (_, rows):
        return list(rows)


def _group_result(name: str, sums: list[float]) -> GroupResult:
    deals, seats, seat_squares, wins, win_squares, products, points = sums
    rate = wins / seats
    residual_squares = float(residual_sum_of_squares(rate, win_squares, products, seat_squares))
    return GroupResult(
        name, int(deals), int(seats), int(seat_squares), rate, residual_squares, points / seats
    )


def standings(run: Dataset, column: str, seats: str = "true") -> list[GroupResult]:
    """Results by a column of `players`, of the seats that meet a condition, the best first."""
    part = run._only_part()
    rotations, sums = part.manifest.rotations, dict[str, list[float]]()
    step = STRETCH_DEALS * rotations
    for first in range(0, part.shards[-1].end, step):
        end = first + step
        if shards := part.shards_of(Shard(first, end)):
            query = _SUMS.format(
                column=column, seats=seats, first=first, end=end, rotations=rotations
            )
            for name, *row in _fetch(run._narrowed(shards), query):
                before = sums.get(name, [0] * len(row))
                sums[name] = [a + b for a, b in zip(before, row, strict=True)]
    rows = (_group_result(name, row) for name, row in sums.items())
    return sorted(rows, key=lambda row: (-round(row.rate, 9), row.name))


def _tables(run: Dataset) -> list[tuple[list[str], list[list[str]]]]:
    """The columns and rows of win rates by bot, if there are several, and by start world."""
    manifest = run._parts[0].manifest
    views = [("bot", "bot", "true")] * (len({*manifest.bots, *manifest.automata}) > 1)
    world = game_class(manifest.game).lexicon.start_world
    views.append((world.singular, "start_world", f"seat < {len(manifest.bots)}"))
    views += [(f"{name}'s {world}", "start_world", "seat > 0") for name in manifest.automata]
    tables = []
    for title, column, seats in views:
        titles = [title, "seats", "win rate", "95% interval", "mean score"]
        cells = [
            [
                row.name,
                f"{row.seats:,}",
                f"{row.rate:.1%}",
                "{:.1%} to {:.1%}".format(*row.interval()),
                f"{row.score:.1f}",
            ]
            for row in standings(run, column, seats)
        ]
        tables.append((titles, cells))
    return tables


def _caveats(run: Dataset) -> Caveats:
    name = "run" if run._several else "''"
    query = f"SELECT {name}, count(*), count_if(end_reason = '{ROUND_LIMIT}') FROM games GROUP BY 1"
    counts = {name: (games, int(cut)) for name, games, cut in _fetch(run, query)}
    own = (
        Caveats.of_part(part, *counts[part.name * run._several], f"of {part.name}")
        for part in run._parts
    )
    return Caveats.gathered([Caveats(shortfalls=tuple(run._shortfalls)), *own])


def _closing(run: Dataset) -> str:
    games, rounds, cut = _fetch(run, _LENGTH)[0]
    manifest = run._parts[0].manifest
    par = 1 / len(manifest.bots + manifest.automata)
    return (
        f"{counted(games, 'game')}, {rounds:.1f} rounds on average, {cut:,} cut short by the round "
        f"limit. An even share of wins is {par:.1%}.\nThe run is in {run.path}"
    )


def summary(run: Dataset) -> str:
    """Win rates by bot and by start world, and the length of the games, for a single run."""
    tables = (text_table(*table, range(1, 5)) for table in _tables(run))
    return "\n\n".join([*_caveats(run).warnings, *tables, _closing(run)])


def summary_html(run: Dataset) -> str:
    """The same for Jupyter. Several runs are only listed."""
    rows = [
        [
            part.name,
            part.manifest.description,
            ", ".join(dict.fromkeys(part.manifest.bots)),
            f"{part.games:,}",
        ]
        for part in run._parts
    ]
    caveats = map(html_text.paragraph, _caveats(run).sentences)
    if len(rows) > 1:
        return html_text.block(*caveats, html_text.table(["run", "game", "bots", "games"], rows))
    title = html_text.paragraph(f"{rows[0][1]}; {rows[0][2]}", bold=True)
    tables = (html_text.table(*table) for table in _tables(run))
    return html_text.block(title, *caveats, *tables, html_text.paragraph(_closing(run)))
