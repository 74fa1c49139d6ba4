"""What seats did with the cards that they saw, and the tables that set it beside their effects."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.effects import ANY_STAGE, EFFECTS
from simkit.analysis.measures.pairs import PAIRS, interactions
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import STAGES
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.rates import SUFFIXES, Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import UNDECIDED, EquivalenceTest, flagged
from simkit.core.play.columns import Cells

POINT_OF_ROUNDS = 0.1
DEAD_SHARE = 0.2
"""Of the usual rate of placing."""
PRIOR_SIGHTINGS = 5
LISTED_PAIRS = 40


def _placeable(games: Games) -> Cells:
    """A start world on offer was never in hand, and nobody chose to place what began in play."""
    cards, seats, group_keys = games.cards, games.seats, games.group_keys
    usable: Cells = cards["round_placed"] != 0
    unsure = np.flatnonzero(cards["round_seen"] == 0)
    as_card = np.array([*map(group_keys.cards.index, group_keys.start_worlds), -1])
    for world in (seats["start_world"], *seats["start_worlds_offered"].T):
        usable[unsure[as_card[world][cards["seat"][unsure]] == cards["card"][unsure]]] = False
    return usable


def _placing(games: Games) -> Sequence[Tally]:
    cards, count, usable = games.cards, len(games.group_keys.cards), _placeable(games)
    seen = games.sizes(
        games.games["deal"].take(cards["game"][usable]), cards["card"][usable], count
    )
    rows = np.flatnonzero(usable & (cards["round_placed"] > 0))
    seat, card, number = (cards[name][rows] for name in ("seat", "card", "round_placed"))
    wins, rounds = games.tally_seats(seat, card, count, number)
    return Tally(wins.size, seen), wins, rounds


PLACING = Question(
    table="cards",
    title=lambda lexicon: lexicon.card.capitalized.plural,
    reads=(
        "cards.card",
        "cards.round_seen",
        "cards.round_placed",
        "players.start_world",
        "players.start_worlds_offered",
    ),
    groups=lambda group_keys: {"card": group_keys.cards},
    measures=(
        Rate("placed_when_seen", "Placed when seen"),
        Rate("win_rate_when_placed", "Win rate when placed"),
        Mean("round_placed", "Mean round placed", POINT_OF_ROUNDS),
    ),
    tally=_placing,
)
QUESTIONS = EFFECTS, PLACING, PAIRS


def pooled(frame: pl.DataFrame, measure: str) -> float | None:
    """A rate over all rows of a table together."""
    size = frame[f"{measure}_n"]
    return float((frame[measure] * size).sum()) / float(size.sum()) if size.sum() else None


def _judged_effects(found: Scan, test: EquivalenceTest) -> pl.DataFrame:
    """Each stage is shrunk by its own spread: the opening deal matters most."""
    frame = found.answers["card_effects"].frame("effect").select("card", pl.exclude("card"))
    stages = [frame.filter(stage=stage) for stage in (ANY_STAGE, *STAGES)]
    return pl.concat(ranked(test.verdicts(rows, "effect"), "shrunk") for rows in stages)


def _card_verdicts(effects: pl.DataFrame) -> pl.DataFrame:
    """A card is flagged if it is in any stage, and balanced only if it is in all."""
    worst = flagged(effects).unique("card", keep="first").select("card", flag="verdict")
    unsettled = (pl.col("verdict") == UNDECIDED).any()
    rest = effects.group_by("card").agg(pl.col("games_to_decide").max(), open=unsettled)
    other = pl.when("open").then(pl.lit(UNDECIDED)).otherwise(pl.lit("balanced"))
    return rest.join(worst, on="card", how="left").select(
        "card",
        verdict=pl.coalesce("flag", other),
        games_to_decide=pl.when(pl.col("flag").is_null()).then("games_to_decide"),
    )


def _with_effects(cards: pl.DataFrame, effects: pl.DataFrame) -> pl.DataFrame:
    wide = cards.select("card").join(_card_verdicts(effects), on="card", how="left")
    for stage in (ANY_STAGE, *STAGES):
        name = "effect" if stage == ANY_STAGE else f"effect_{stage}"
        columns = {name + suffix: pl.col("effect" + suffix) for suffix in SUFFIXES}
        rows = effects.filter(stage=stage).select(
            "card", *["shrunk"] * (name == "effect"), **columns
        )
        wide = wide.join(rows, on="card", how="left")
    wide = wide.with_columns(pl.col("^effect.*_n$").fill_null(0)).join(cards, on="card")
    return ranked(wide.sort("card"), "shrunk")


def _dead_cards(found: Scan, test: EquivalenceTest) -> pl.DataFrame:
    """The cards that are placed less than a fifth as often as usual, the deadest first."""
    answer, name = found.answers["cards"], "placed_when_seen"
    usual = pooled(answer.frame(), name) or 0
    limit = DEAD_SHARE * usual
    frame = answer.frame(name, limit).select("card", f"^{name}.*$", "^joint_.*$", BIAS_BOUND)
    frame = EquivalenceTest(0, test.games).verdicts(
        frame, name, limit, ("played", "dead", UNDECIDED)
    )
    rate, seen = pl.col(name), pl.col(f"{name}_n")
    frame = frame.filter(rate < limit).with_columns(
        pl.col("joint_low", "joint_high") + limit,
        shrunk=(rate * seen + usual * PRIOR_SIGHTINGS) / (seen + PRIOR_SIGHTINGS),
        limit=pl.lit(limit, pl.Float64),
    )
    return frame.sort("shrunk", maintain_order=True)


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Cards are ranked by their shrunk effect, or else by how often they are placed."""
    if "cards" not in found.answers:
        return {}
    printed = found.sample.card_info.select("card", "type", "cost", "vp")
    cards = found.answers["cards"].frame().join(printed, on="card", maintain_order="left")
    frames = {"cards": ranked(cards, "placed_when_seen"), "dead_cards": _dead_cards(found, test)}
    if "card_effects" in found.answers:
        effects = frames["card_effects"] = _judged_effects(found, test)
        frames["cards"] = _with_effects(cards, effects)
        pairs = test.verdicts(
            interactions(found), "synergy", words=("synergy", "clash", "balanced")
        )
        frames["pairs"] = ranked(pairs, "shrunk").head(LISTED_PAIRS)
    return frames
