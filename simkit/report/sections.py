"""What the report says about one run. A new section is a function in `SECTIONS`."""

import base64
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl
from matplotlib.figure import Figure

from simkit.analysis import cards, goals, outcomes, seats
from simkit.analysis.sample import Sample
from simkit.report import figures
from simkit.report.tables import AgainstPar, Average, CardName, Column, Percent, Share, Table, Text

FEW_PLACEMENTS = 30
CARDS_AT_EACH_END = 10
GOAL_ROUNDS = 10
ENDINGS = {
    "tableau": "full tableau",
    "chips": "VP chips ran out",
    "prestige": "prestige",
    "round_limit": "round limit",
}
PARTS = {
    "score": "Whole score",
    "card_vp": "Printed VP",
    "bonus_vp": "End-game bonuses",
    "chip_vp": "VP chips",
    "goal_vp": "Goals",
    "prestige_vp": "Prestige",
}


class Picture:
    """A figure as an image inside the page."""

    def __init__(self, figure: Figure, caption: str) -> None:
        svg = base64.b64encode(figures.to_svg(figure)).decode("ascii")
        self.source = f"data:image/svg+xml;base64,{svg}"
        self.caption = caption


@dataclass(frozen=True)
class Section:
    """A heading and what is under it."""

    title: str
    paragraphs: Sequence[str]
    pictures: Sequence[Picture] = ()
    tables: Sequence[Table] = ()


_RESULTS = (
    Percent("win_rate", "Win rate"),
    AgainstPar("win_rate", "Points above par"),
    Average("score", "Mean score"),
)


def _start_worlds(sample: Sample) -> Section:
    frame = seats.start_worlds(sample)
    columns = [CardName("start_world", "Start world"), *_RESULTS]
    paragraphs = [
        f"With {sample.players} players, par is a win rate of {sample.par:.1%}. Each interval is"
        " for one world alone: about one balanced world in twenty will miss par by chance."
    ]
    figure = figures.rates(frame, "start_world", "win_rate", "Win rate", sample.par)
    pictures = [Picture(figure, "Win rate of each start world, with its 95% interval.")]
    if "chosen" in frame.columns:
        columns.append(Percent("chosen", "Chosen when offered"))
        paragraphs.append(
            "Seats chose between two worlds, so a win rate also reflects who chose that world, and"
            " with what hand."
        )
        figure = figures.rates(frame, "start_world", "chosen", "Chosen when offered")
        pictures.append(Picture(figure, "How often a seat that was offered the world took it."))
    rules = sample.manifest.rules
    if rules["position"] or rules["settings"]["seats"] or rules["settings"]["preset_hands"]:
        paragraphs.append(
            "This scenario fixes cards at the start, so a world's result includes whatever was"
            " fixed along with it."
        )
    table = Table("start_worlds", "Start worlds", frame, columns)
    return Section("Start worlds", paragraphs, pictures, [table])


def _bots(sample: Sample) -> Section | None:
    if len(set(sample.manifest.bots)) == 1:
        return None
    frame = seats.bots(sample)
    text = f"A win rate is for each seat that the bot played, so par is {sample.par:.1%} for all."
    if sample.manifest.rotations > 1:
        text += f" Each deal is played {sample.manifest.rotations} times, with the seats rotated."
    figure = figures.rates(frame, "bot", "win_rate", "Win rate", sample.par)
    picture = Picture(figure, "Win rate of each bot, with its 95% interval.")
    table = Table("bots", "Bots", frame, [Text("bot", "Bot"), *_RESULTS])
    return Section("Bots", [text], [picture], [table])


def _card_pictures(frame: pl.DataFrame, usual: float | None) -> list[Picture]:
    pictures = []
    common = frame.filter(pl.col("win_rate_when_placed_n") >= FEW_PLACEMENTS)
    if usual is not None and not common.is_empty():
        caption = "Each mark is a card, with the 95% interval of its win rate."
        if rare := len(frame) - len(common):
            caption += f" It leaves out {rare} placed fewer than {FEW_PLACEMENTS} times."
        pictures.append(Picture(figures.card_map(common, usual), caption))
    count = CARDS_AT_EACH_END
    if len(frame) > 2 * count:
        figure = figures.extremes(frame, "card", "placed_when_seen", "Placed when seen", count)
        caption = f"The {count} most and {count} least often placed, with 95% intervals."
    else:
        figure = figures.rates(frame, "card", "placed_when_seen", "Placed when seen")
        caption = "How often each card was placed, with its 95% interval."
    return [*pictures, Picture(figure, caption)]


def _cards(sample: Sample) -> Section:
    if not sample.part.has("cards"):
        text = (
            f"This section needs --log cards or higher, and this run has --log"
            f" {sample.manifest.log}. Play it again into another folder."
        )
        return Section("Cards", [text])
    frame = cards.cards(sample)
    if frame.is_empty():
        return Section("Cards", ["No seat saw a card that it could have placed."])
    usual = cards.usual_win_rate(frame)
    paragraphs = [
        "Placed when seen: of the seats that drew or explored a card, the share that got it into"
        " their tableau. Start worlds that a seat was dealt, and cards that began in its tableau,"
        " are not counted.",
        "Win rate when placed: how the seats that placed it fared. Being in a winning tableau is"
        " not causing the win. A seat that is ahead places more cards, and dearer ones, so judge a"
        " card against others of its cost, not against par.",
    ]
    columns = [
        CardName("card", "Card"),
        Percent("placed_when_seen", "Placed when seen"),
        Percent("win_rate_when_placed", "Win rate when placed"),
        Average("round_placed", "Mean round placed"),
        Text("type", "Type"),
        Column("cost", "Cost"),
        Column("vp", "VP"),
    ]
    table = Table("cards", "Cards", frame, columns)
    return Section("Cards", paragraphs, _card_pictures(frame, usual), [table])


def _round_ending(lengths: pl.DataFrame, share: float) -> int:
    """The round by which this share of the games has ended."""
    games = pl.col("games")
    return int(lengths.filter(games.cum_sum() >= share * games.sum())["rounds"][0])


def _goal_rounds(sample: Sample) -> list[int]:
    """Evenly spaced rounds, up to one by which nearly every game has ended."""
    last = _round_ending(outcomes.lengths(sample), 0.95)
    step = math.ceil(last / GOAL_ROUNDS)
    return list(range(step, last + step, step))


def _goals(sample: Sample) -> Section | None:
    frame = goals.goals(sample)
    if frame.is_empty():
        return None
    tiles = pl.DataFrame(sample.manifest.rules["goals"]).rename({"name": "goal"})
    frame = frame.join(tiles, on="goal", how="left", maintain_order="left")
    by_round = goals.claims_by_round(sample, _goal_rounds(sample))
    paragraphs = [
        "Claimed: of the games with a goal in play, the share in which any seat took its tile.",
        "Win rate of holders: how the seats that held the tile at the end fared. A seat that is"
        " ahead meets more goals, so this is not what the goal is worth.",
    ]
    pictures = [
        Picture(
            figures.claims(by_round, frame["goal"].to_list()),
            "The share of a goal's games in which it had been claimed by each round.",
        )
    ]
    if frame["holder_win_rate_n"].sum():
        figure = figures.rates(frame, "goal", "holder_win_rate", "Win rate of holders", sample.par)
        pictures.append(Picture(figure, "Win rate of a goal's holders, with its 95% interval."))
    goal, claimed = Text("goal", "Goal"), Percent("claimed", "Claimed")
    columns = [
        goal,
        claimed,
        Average("round_claimed", "Mean round first claimed"),
        Percent("holder_win_rate", "Win rate of holders"),
        Text("type", "Type"),
        Text("condition", "Condition"),
    ]
    round_columns = [goal, Column("round", "By the end of round"), claimed]
    tables = [
        Table("goals", "Goals", frame, columns),
        Table("goals_by_round", "Goals by round", by_round, round_columns, folded=True),
    ]
    return Section("Goals", paragraphs, pictures, tables)


def _ending(end_reason: str) -> str:
    words = " and ".join(ENDINGS[reason] for reason in end_reason.split("+"))
    return words[0].upper() + words[1:]


def _length_picture(lengths: pl.DataFrame) -> Picture:
    """A few stalled games would squeeze all the others into a corner."""
    last = 2 * _round_ending(lengths, 0.9)
    caption = "The number of games of each length."
    if longer := lengths.filter(pl.col("rounds") > last)["games"].sum():
        caption += f" It leaves out {longer:,} longer than {last} rounds."
    shown = lengths.filter(pl.col("rounds") <= last)
    return Picture(figures.histogram(shown, "rounds", {"games": "Games"}, "Rounds"), caption)


def _length(sample: Sample) -> Section:
    lengths, endings = outcomes.lengths(sample), outcomes.endings(sample)
    endings = endings.insert_column(0, pl.Series("ending", map(_ending, endings["end_reason"])))
    shortest, longest = lengths["rounds"][0], lengths["rounds"][-1]
    text = f"The shortest game ended in round {shortest}, and the longest in round {longest}."
    pictures = [
        _length_picture(lengths),
        Picture(
            figures.rates(endings, "ending", "share", "Share of games"),
            "What ended the game, with 95% intervals.",
        ),
    ]
    games = Column("games", "Games")
    ending_columns = [Text("ending", "Ending"), games, Percent("share", "Share of games")]
    tables = [
        Table("endings", "Endings", endings, ending_columns),
        Table("lengths", "Lengths", lengths, [Column("rounds", "Rounds"), games], folded=True),
    ]
    return Section("Game length", [text], pictures, tables)


def _scores(sample: Sample) -> Section:
    scores, parts = outcomes.scores(sample), outcomes.score_parts(sample)
    parts = parts.insert_column(0, parts["part"].replace_strict(PARTS).alias("source"))
    groups = {"winners": "Winners", "others": "Other seats"}
    picture = Picture(
        figures.histogram(scores, "score", groups, "Final score"),
        "The number of seats with each final score.",
    )
    part_columns = [Text("source", "Mean points from"), Average("all_seats", "All seats")]
    part_columns += [Average(key, title) for key, title in groups.items()]
    score_columns = [Column(key, title) for key, title in {"score": "Score", **groups}.items()]
    tables = [
        Table("score_parts", "Parts of the score", parts, part_columns),
        Table("scores", "Scores", scores, score_columns, folded=True),
    ]
    return Section("Scores", ["Joint winners each count as a winner here."], [picture], tables)


SECTIONS: tuple[Callable[[Sample], Section | None], ...] = (
    _start_worlds,
    _bots,
    _cards,
    _goals,
    _length,
    _scores,
)
HEADLINES = (
    Average("rounds", "Mean rounds"),
    Average("winning_score", "Mean winning score"),
    Average("margin", "Mean lead over second"),
)


def overview(frame: pl.DataFrame) -> Table:
    """The runs side by side."""
    columns = [
        Text("run", "Run"),
        Text("description", "Game"),
        Text("bots", "Bots"),
        Column("games", "Games"),
        Column("games_at_round_limit", "At round limit"),
        Share("par", "Par"),
        *HEADLINES,
    ]
    return Table("overview", "Runs", frame, columns)
