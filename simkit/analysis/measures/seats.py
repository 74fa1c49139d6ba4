"""How seats fare, by start world, by place at the table and by bot."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from simkit.analysis.scan.forecasts import READS, tally_wins
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.blending import NetErrors
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.grades import graded
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.core.play.columns import Cells

WIN_RATE = Rate("win_rate", "Win rate")
SHARE = Rate("share", "Share of seats")
POINT_OF_SCORE = 0.25
SCORE = Mean("score", "Mean score", POINT_OF_SCORE)
CAME_UP = pl.col("share") > 0
_SHAPE = (1, 0.45, -1.2, 1.55), (0.45, 0.35, -0.7, 0.8), (-1.2, -0.7, 14, -4), (1.55, 0.8, -4, 3.1)
NET_ERRORS = NetErrors(0.028, _SHAPE)
"""Between those of the base game, and of decks with many new cards or with house rules."""
RANKING = "players.score", "players.tie_break"
"""The columns that order the seats of a game."""


def rank_key(score: Cells, games: Games) -> Cells:
    """A number that orders seats as the rules do: by score, then by the tie-break."""
    ordered: Cells = score.astype(np.int64) * 2**16 + games.seats["tie_break"]
    return ordered


def _start_worlds(games: Games) -> Sequence[Tally]:
    worlds, seats = len(games.group_keys.start_worlds), games.seats
    seat = np.flatnonzero((seats["start_world"] >= 0) & games.chooses)
    world = seats["start_world"][seat]
    _, score = games.tally_seats(seat, world, worlds, seats["score"][seat])
    results = tally_wins(games, seat, world, worlds), score
    offers = seats["start_worlds_offered"]
    seat = np.flatnonzero(offers[:, 1] >= 0).repeat(2)
    offer = offers[offers[:, 1] >= 0].ravel()
    _, chosen = games.tally_seats(seat, offer, worlds, offer == seats["start_world"][seat])
    return [*results, chosen, tally_wins(games, seat, offer, worlds)]


def _head_to_head(games: Games) -> Sequence[Tally]:
    worlds = len(games.group_keys.start_worlds)
    world = games.by_game(games.seats["start_world"]).astype(np.int64)
    rank = games.by_game(rank_key(games.seats["score"], games))
    one, other = np.array(list(itertools.permutations(range(games.players), 2))).T
    ahead = (np.sign(rank[:, one] - rank[:, other]) + 1) / 2
    both = (world[:, one] >= 0) & (world[:, other] >= 0)
    deal = np.broadcast_to(games.games["deal"][:, None], both.shape)
    pair = world[:, one] * worlds + world[:, other]
    return games.tally(deal[both], pair[both], worlds**2, ahead[both])


def _seats(games: Games) -> Sequence[Tally]:
    place = np.arange(games.seat_count) % games.players
    return games.sort_seats(place, games.group_keys.seats, games.seats["score"])[1:]


def _bots(games: Games) -> Sequence[Tally]:
    return games.sort_seats(games.seats["bot"], len(games.group_keys.bots), games.seats["score"])[
        1:
    ]


START_WORLDS = Question(
    table="start_worlds",
    title=lambda lexicon: lexicon.start_world.capitalized.plural,
    reads=("players.start_world", "players.start_worlds_offered", *READS),
    groups=lambda group_keys: {"start_world": group_keys.start_worlds},
    measures=(
        replace(WIN_RATE, forecast=True),
        SCORE,
        Rate("chosen", "Chosen when offered"),
        Rate("win_rate_when_offered", "Win rate when offered", forecast=True),
    ),
    tally=_start_worlds,
    net_errors=(NET_ERRORS,),
)
HEAD_TO_HEAD = Question(
    table="head_to_head",
    title=lambda lexicon: f"{lexicon.start_world.capitalized.plural} head to head",
    reads=("players.start_world", *RANKING),
    in_play=lambda sample: not sample.solitaire,
    groups=lambda group_keys: {
        "start_world": group_keys.start_worlds,
        "rival": group_keys.start_worlds,
    },
    measures=(Rate("ahead", "Finishes ahead"),),
    tally=_head_to_head,
)
SEATS = Question(
    table="seats",
    title="Seats",
    reads=("players.score",),
    in_play=lambda sample: not sample.solitaire,
    groups=lambda group_keys: {"seat": range(group_keys.seats)},
    measures=(WIN_RATE, SCORE),
    tally=_seats,
)
BOTS = Question(
    table="bots",
    title="Bots",
    reads=("players.bot", "players.score"),
    in_play=lambda sample: len(set(sample.manifest.bots)) > 1,
    groups=lambda group_keys: {"bot": group_keys.bots},
    measures=(WIN_RATE, SCORE),
    tally=_bots,
)
QUESTIONS = START_WORLDS, HEAD_TO_HEAD, SEATS, BOTS


def _against_par(found: Scan, question: Question, test: EquivalenceTest) -> pl.DataFrame:
    sample, par = found.sample, found.sample.par
    frame = found.answers[question.table].frame("win_rate", par)
    if sample.solitaire:
        # Par is then measured too, on the same games.
        frame = frame.with_columns(pl.col(BIAS_BOUND) + sample.unfinished / sample.games)
    return test.verdicts(frame, "win_rate", par).with_columns(par=pl.lit(par))


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Start worlds and seats are judged against par."""
    worlds = _against_par(found, START_WORLDS, test)
    if not worlds["chosen_n"].sum():
        worlds = worlds.drop("^(chosen|(plain_)?win_rate_when_offered).*$")
    frames = {"start_worlds": ranked(graded(worlds, "win_rate"), "shrunk")}
    if "seats" in found.answers:
        frames["seats"] = _against_par(found, SEATS, test)
    if bots := found.answers.get("bots"):
        frames["bots"] = ranked(bots.frame(), "win_rate").with_columns(par=pl.lit(bots.par))
    return frames
