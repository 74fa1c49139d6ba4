"""A second opinion on a report's dead cards: does one of the expert's styles have a use for them?

A style is rewarded for placing any card of some sort, and so places even a useless one. Only the
placements that a card would lose without its powers and its points count.
"""

import dataclasses
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import polars as pl

from simkit.analysis.dataset.replay import stored_game
from simkit.analysis.dataset.sample import samples
from simkit.analysis.dataset.tables import Dataset
from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import DEAD, NICHE, RATE, play_rates
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.stats.rates import SUFFIXES
from simkit.core.bot import Entrant
from simkit.core.compiling.engine import slow_reason
from simkit.core.game import Game
from simkit.lab.matches import play_match
from simkit.lab.review.edits import PieceEdits
from simkit.lab.review.subjects import Role, pieces_of, with_edits
from simkit.runs import defaults
from simkit.runs.bots.seating import find_bot
from simkit.runs.bots.styles import style_bots
from simkit.runs.runner import play_seated, seating_for
from simkit.runs.scenario import Scenario

TABLE = "second_opinion"
BLANK = "placed_if_blank"
PLACING_SEATS = 2000
"""Each style plays games enough for so many, in every seat."""
MATCH_GAMES = 1000
_COLUMNS = {
    "card": pl.String,
    "style": pl.String,
    **{
        name + end: pl.Int64 if end == "_n" else pl.Float64
        for name in (RATE, BLANK, "win_rate")
        for end in SUFFIXES
    },
    "par": pl.Float64,
}


def _is_plain_expert(bot: str) -> bool:
    name, *parameters = bot.split(":")
    return name in ("expert", "mcts") and not any(
        parameter.startswith(("style=", "bar=")) for parameter in parameters
    )


def _placing(game: Game, bot: str, seed: int, cards: list[str]) -> pl.DataFrame:
    """For each `card` that came up, the report's `placed_when_seen`, with the bot in every seat."""
    scenario = Scenario(TABLE, game, bot, Path(), TABLE, {}, may_run_code=False)
    seating, games = seating_for(scenario, bot), PLACING_SEATS // game.players
    with tempfile.TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True) as folder:
        play_seated(
            scenario, seating, games=games, seed=seed, jobs=1, out=folder, log="cards", quiet=True
        )
        rates = play_rates(samples(Dataset(folder))[0], cards)
    return rates.select("card", f"^{RATE}.*$").filter(pl.col(f"{RATE}_n") > 0)


def _blanked(game: Game, names: list[str]) -> Game:
    cards = (piece for piece in pieces_of(game) if piece.name in names and piece.role != Role.GOAL)
    return with_edits(game, {card: PieceEdits(game, card, []).stripped() for card in cards})


def _entrant(bot: str, game: Game) -> Entrant:
    return find_bot(bot, game, Path())[1]


def _ask(game: Game, dead: pl.DataFrame, seed: int, style: str, bot: str) -> pl.DataFrame:
    """One style's row for each dead card. It `has_use` for one that it surely places for itself."""
    rows = _placing(game, bot, seed, dead["card"].to_list())
    rows = dead.join(rows, "card").with_columns(style=pl.lit(style), has_use=False)
    keen = rows.filter(pl.col(f"{RATE}_low") > pl.col("limit"))["card"].to_list()
    if not keen:
        return rows
    blanks = _placing(_blanked(game, keen), bot, seed, keen)
    rows = rows.join(blanks.rename(lambda name: name.replace(RATE, BLANK)), "card", how="left")
    earned, sure = pl.col(RATE) - pl.col(BLANK), pl.col(f"{RATE}_low") > pl.col(f"{BLANK}_high")
    rows = rows.with_columns(has_use=(sure & (earned >= pl.col("limit"))).fill_null(False))
    if not rows["has_use"].any():
        return rows
    styled, plain = _entrant(bot, game), _entrant(defaults.TUNING_BOT, game)
    match = play_match(game, styled.make(), plain, MATCH_GAMES, seed)
    return rows.with_columns(
        win_rate=match.rate,
        win_rate_low=match.low,
        win_rate_high=match.high,
        win_rate_n=pl.lit(match.games, pl.Int64),
    )


def _par(game: Game, seed: int) -> float:
    """What plain play wins in a style's place."""
    if not game.automata:
        return 1 / game.seats
    plain = _entrant(defaults.TUNING_BOT, game)
    return play_match(game, plain.make(), plain, MATCH_GAMES, seed).rate


def _as_niche(frame: pl.DataFrame, niche: pl.Series) -> pl.DataFrame:
    is_niche = pl.col("card").is_in(niche.implode())
    if "stage" in frame:
        is_niche &= pl.col("stage") == ANY_STAGE
    return frame.with_columns(verdict=pl.when(is_niche).then(pl.lit(NICHE)).otherwise("verdict"))


def with_second_opinion(found: Findings) -> Findings:
    """If the plain expert left cards dead, its styles play, and any that one of them uses is niche.

    The new table has a row for each such card: of the style that uses it, or else places it most.
    """
    sample, tables = found.sample, found.tables
    dead = tables["dead_cards"].filter(verdict=DEAD) if "dead_cards" in tables else pl.DataFrame()
    if dead.is_empty() or not all(map(_is_plain_expert, sample.manifest.bots)) or slow_reason():
        return found
    game = stored_game(sample.part.folder, sample.manifest)
    if not (bots := style_bots(game)):
        return found
    ask = partial(_ask, game, dead.select("card", "limit"), sample.manifest.seed)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(ask, bots, bots.values()))
    rows = pl.concat([pl.DataFrame(schema=_COLUMNS), *answers], how="diagonal")
    rows = rows.sort("has_use", RATE, "card", descending=True, maintain_order=True)
    rows = rows.unique("card", keep="first", maintain_order=True).drop("limit")
    niche = rows.filter("has_use")["card"]
    if not niche.is_empty():
        par = _par(game, sample.manifest.seed)
        rows = rows.with_columns(par=pl.when(pl.col("win_rate").is_not_null()).then(par))
    judged = (name for name in ("cards", "dead_cards", "card_effects") if name in tables)
    tables = tables | {name: _as_niche(tables[name], niche) for name in judged}
    return dataclasses.replace(found, tables=tables | {TABLE: rows})
