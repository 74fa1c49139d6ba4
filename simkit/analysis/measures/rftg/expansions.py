"""Takeovers, prestige, search and the draft, for the games that have them."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.cards import POINT_OF_ROUNDS
from simkit.analysis.measures.galaxy.tableaus import band_of
from simkit.analysis.measures.seats import CAME_UP, SHARE, WIN_RATE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question, having
from simkit.analysis.scan.shards import ABSENT
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest

TAKEOVER_FACTS = (
    "Games with an attempt",
    "Attempts that succeed",
    "Win rate after taking a world",
    "Win rate after losing a world",
)
PRESTIGE_BANDS = {"0": 0, "1 or 2": 2, "3 to 5": 5, "6 to 9": 9, "10 or more": np.inf}
_USES = SHARE, WIN_RATE, Mean("round", "Mean round", POINT_OF_ROUNDS)


def _takeovers(games: Games) -> Sequence[Tally]:
    declared, won, lost = (
        np.bincount(games.rounds["seat"], games.rounds[name], games.seat_count)
        for name in ("takeovers_declared", "takeovers_won", "worlds_lost")
    )
    (tried,) = games.tally(games.games["deal"], 0, 1, games.by_game(declared).sum(axis=1) > 0)
    successes, attempts = games.tally(games.seats["deal"], 0, 1, won, declared)
    results = [games.tally_seats(np.flatnonzero(seats), 0, 1)[0] for seats in (won, lost)]
    totals, sizes = zip(tried, Tally(successes.total, attempts.total), *results, strict=True)
    return [Tally(np.hstack(totals), np.hstack(sizes))]


def _prestige(games: Games) -> Sequence[Tally]:
    band = band_of(games.seats["prestige_vp"], PRESTIGE_BANDS)
    return games.sort_seats(band, len(PRESTIGE_BANDS))


def _once_a_game(column: str) -> Callable[[Games], Sequence[Tally]]:
    def tally(games: Games) -> Sequence[Tally]:
        rows, kinds = games.rounds, len(games.group_keys.lexicon.other_names[column])
        used = rows[column] >= 0
        kind, number = np.full((2, games.seat_count), ABSENT)
        kind[rows["seat"][used]], number[rows["seat"][used]] = (
            rows[column][used],
            rows["round"][used],
        )
        return games.sort_seats(kind, kinds, number)

    return tally


def _draft(games: Games) -> Sequence[Tally]:
    drafted = games.cards["draft_pick"] > 0
    seat, card, pick = (games.cards[name][drafted] for name in ("seat", "card", "draft_pick"))
    return games.tally_seats(seat, card, len(games.group_keys.cards), pick)[::-1]


TAKEOVERS = Question(
    table="takeovers",
    title="Takeovers",
    reads=("rounds.takeovers_declared", "rounds.takeovers_won", "rounds.worlds_lost"),
    in_play=having("takeovers"),
    groups=lambda group_keys: {"measure": TAKEOVER_FACTS},
    measures=(Rate("rate", "Rate"),),
    tally=_takeovers,
)
PRESTIGE = Question(
    table="prestige",
    title="Prestige at the end",
    reads=("players.prestige_vp",),
    in_play=having("prestige"),
    groups=lambda group_keys: {"prestige": list(PRESTIGE_BANDS)},
    measures=(SHARE, WIN_RATE),
    tally=_prestige,
)
PRESTIGE_ACTIONS = Question(
    table="prestige_actions",
    title="Prestige actions",
    reads=("rounds.round", "rounds.prestige_action"),
    in_play=having("prestige"),
    groups=lambda group_keys: {"action": group_keys.lexicon.actions},
    measures=_USES,
    tally=_once_a_game("prestige_action"),
    by_log_keys=True,
)
SEARCHING = Question(
    table="searches",
    title="Searches",
    reads=("rounds.round", "rounds.search"),
    in_play=having("prestige"),
    groups=lambda group_keys: {"search": group_keys.lexicon.other_names["search"]},
    measures=_USES,
    tally=_once_a_game("search"),
    by_log_keys=True,
)
DRAFT = Question(
    table="draft_picks",
    title="Draft picks",
    reads=("cards.card", "cards.draft_pick"),
    in_play=having("draft"),
    groups=lambda group_keys: {"card": group_keys.cards},
    measures=(
        Mean("pick", "Mean pick of its pack", 0.1),
        Rate("win_rate", "Win rate when drafted"),
    ),
    tally=_draft,
)
QUESTIONS = TAKEOVERS, PRESTIGE, PRESTIGE_ACTIONS, SEARCHING, DRAFT


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """The commonest uses first, and the earliest picks."""
    frames = {}
    for name in ("prestige", "prestige_actions", "searches"):
        if answer := found.answers.get(name):
            rows = answer.frame().filter(CAME_UP)
            frames[name] = rows if name == "prestige" else ranked(rows, "share")
    if picks := found.answers.get("draft_picks"):
        frames["draft_picks"] = picks.frame().sort("pick", maintain_order=True)
    return frames
