"""What seats did with the cards that they saw, and the tables that set it beside their effects."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.effects import ANY_STAGE, EFFECTS
from simkit.analysis.measures.pairs import PAIRS, interactions
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import STAGES, GroupKeys
from simkit.analysis.scan.one_pass import Scan, scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.grades import graded
from simkit.analysis.stats.rates import SUFFIXES, Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import UNDECIDED, EquivalenceTest
from simkit.core.play.columns import Cells

RATE = "placed_when_seen"
POINT_OF_ROUNDS = 0.1
DEAD = "dead"
NICHE = "niche"
"""As seldom placed as a dead card, but by a style that has a use for it."""
DEAD_SHARE = 0.2
"""Of the usual rate of placing."""
PRIOR_SIGHTINGS = 5
LISTED_PAIRS = 40


def placeable(games: Games) -> Cells:
    """A start world on offer was never in hand, and nobody chose to place what began in play."""
    cards, seats, group_keys = games.cards, games.seats, games.group_keys
    usable: Cells = cards["round_placed"] != 0
    unsure = np.flatnonzero(cards["round_seen"] == 0)
    as_card = np.array([*map(group_keys.cards.index, group_keys.start_worlds), -1])
    for world in (seats["start_world"], *seats["start_worlds_offered"].T):
        usable[unsure[as_card[world][cards["seat"][unsure]] == cards["card"][unsure]]] = False
    return usable


def _placing(games: Games) -> Sequence[Tally]:
    cards, count, usable = games.cards, len(games.group_keys.cards), placeable(games)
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
        Rate(RATE, "Placed when seen"),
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


def dead_limit(frame: pl.DataFrame, measure: str = RATE) -> float:
    """The rate of placing below which a card is dead, from a table with a row for every card."""
    return DEAD_SHARE * (pooled(frame, measure) or 0)


def play_rates(sample: Sample, cards: Sequence[str]) -> pl.DataFrame:
    """For each `card`: how often it is placed, the `limit` below which it is `dead`, and if so."""
    every = scan(sample, GroupKeys.of(sample), [PLACING]).answers[PLACING.table].frame()
    limit = dead_limit(every)
    rows = pl.DataFrame({"card": cards}, {"card": pl.String}).join(
        every.select("card", f"^{RATE}.*$"), on="card", how="left", maintain_order="left"
    )
    return rows.with_columns(
        pl.col(f"{RATE}_n").fill_null(0),
        limit=pl.lit(limit, pl.Float64),
        dead=(pl.col(RATE) < limit).fill_null(False),
    )


def _judged_effects(found: Scan, test: EquivalenceTest) -> pl.DataFrame:
    """Each stage is shrunk by its own spread: the opening deal matters most.

    Any card pays for another, so overall a card is judged only by whether it is too strong.
    """
    frame = found.answers["card_effects"].frame("effect").select("card", pl.exclude("card"))
    stages = (
        test.verdicts(frame.filter(stage=stage), "effect", one_sided=stage == ANY_STAGE)
        for stage in (ANY_STAGE, *STAGES)
    )
    return pl.concat(ranked(rows, "shrunk") for rows in stages)


def _card_verdicts(placing: pl.DataFrame, effects: pl.DataFrame | None) -> pl.DataFrame:
    """A card is dead, or else strong; or balanced, if it is shown to be neither."""
    rows = placing.select("card", use="verdict", use_games="games_to_decide")
    names = "verdict", "games_to_decide"
    overall = placing.clear() if effects is None else effects.filter(stage=ANY_STAGE)
    rows = rows.join(overall.select("card", *names), on="card", how="full", coalesce=True)
    use, effect = pl.col("use"), pl.col("verdict")
    verdict = (
        pl.when((use == DEAD) | ((use == UNDECIDED) & (effect == "balanced")))
        .then(use)
        .otherwise(effect)
    )
    needed = pl.max_horizontal("games_to_decide", "use_games")
    return rows.select(
        "card", verdict=verdict, games_to_decide=pl.when(verdict == UNDECIDED).then(needed)
    )


def _with_effects(cards: pl.DataFrame, effects: pl.DataFrame) -> pl.DataFrame:
    wide = cards.select("card", "verdict", "games_to_decide")
    for stage in (ANY_STAGE, *STAGES):
        name = "effect" if stage == ANY_STAGE else f"effect_{stage}"
        columns = {name + suffix: pl.col("effect" + suffix) for suffix in SUFFIXES}
        rows = effects.filter(stage=stage).select(
            "card", *["shrunk"] * (name == "effect"), **columns
        )
        wide = wide.join(rows, on="card", how="left")
    plain = effects.filter(stage=ANY_STAGE).select("card", "^plain_effect.*$")
    wide = wide.join(plain, on="card", how="left")
    wide = graded(wide.with_columns(pl.col("^.*effect.*_n$").fill_null(0)), "effect")
    wide = wide.join(cards.drop("verdict", "games_to_decide"), on="card")
    return ranked(wide.sort("card"), "shrunk")


def _judged_placing(found: Scan, test: EquivalenceTest) -> pl.DataFrame:
    """Whether each card is placed less than a fifth as often as usual, the deadest first."""
    answer, name = found.answers["cards"], RATE
    every = answer.frame()
    usual, limit = pooled(every, name) or 0, dead_limit(every)
    frame = answer.frame(name, limit).select("card", f"^{name}.*$", "^joint_.*$", BIAS_BOUND)
    frame = EquivalenceTest(0, test.games).verdicts(frame, name, limit, ("played", DEAD, UNDECIDED))
    rate, seen = pl.col(name), pl.col(f"{name}_n")
    frame = frame.with_columns(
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
    placing = _judged_placing(found, test)
    effects = _judged_effects(found, test) if "card_effects" in found.answers else None
    verdicts = _card_verdicts(placing, effects)
    cards = found.answers["cards"].frame()
    for more in (printed, verdicts):
        cards = cards.join(more, on="card", maintain_order="left")
    ungraded = {"grade": pl.lit(None, pl.String), "percentile": pl.lit(None, pl.Float64)}
    frames = {
        "cards": ranked(cards, RATE).with_columns(**ungraded),
        "dead_cards": placing.filter(pl.col(RATE) < pl.col("limit")),
    }
    if effects is not None:
        overall = verdicts.with_columns(stage=pl.lit(ANY_STAGE))
        frames["card_effects"] = effects.update(overall, ["card", "stage"], include_nulls=True)
        frames["cards"] = _with_effects(cards, effects)
        pairs = test.verdicts(
            interactions(found), "synergy", words=("synergy", "clash", "balanced")
        )
        frames["pairs"] = ranked(pairs, "shrunk").head(LISTED_PAIRS)
    return frames
