"""Who is stronger, in sentences. They rest on the verdicts alone, and never on the ratings."""

import polars as pl

from simkit.analysis.dataset.caveats import MOST_UNFINISHED
from simkit.lab.tournament.round_robin import Tournament
from simkit.report.parts import words
from simkit.runs.progress import counted

MOST_NAMED = 5


def pairs_in_order(result: Tournament) -> pl.DataFrame:
    """The verdicts, each from the side of the stronger bot, or else the better rated."""
    place = {bot: number for number, bot in enumerate(result.ratings["bot"])}
    rows = []
    for row in result.verdicts.to_dicts():
        first = row["stronger"] or min(row["bot"], row["rival"], key=place.__getitem__)
        if first != row["bot"]:
            edges = {
                "edge": -row["edge"],
                "edge_low": -row["edge_high"],
                "edge_high": -row["edge_low"],
            }
            row |= {"bot": first, "rival": row["bot"], **edges}
        rows.append(row)
    rows.sort(key=lambda row: (place[row["bot"]], place[row["rival"]]))
    return pl.DataFrame(rows, result.verdicts.schema)


def _strongest(bots: list[str], clear: pl.DataFrame) -> str:
    """Of three or more."""
    unbeaten = [bot for bot in bots if bot not in clear["rival"]]
    if clear.is_empty():
        return "No bot is shown to be stronger than another."
    if not unbeaten:
        return "No bot is the strongest: each is weaker than some other."
    if len(clear.filter(bot=unbeaten[0])) == len(bots) - 1:
        return f"{unbeaten[0]} is the strongest of the {len(bots)} bots."
    if len(unbeaten) == 1:
        return f"{unbeaten[0]} may be the strongest: it alone is weaker than no other."
    return f"The strongest is {', '.join(unbeaten[:-1])} or {unbeaten[-1]}."


def _wins(result: Tournament, rows: pl.DataFrame) -> str:
    """One bot's clear wins."""
    bot, rivals = rows["bot"][0], rows["rival"].to_list()
    rates = dict(result.head_to_head.filter(bot=bot).select("field", "win_rate").rows())
    named = words.listed(rivals[:MOST_NAMED], len(rivals))
    shares = words.listed([f"{rates[rival]:.0%}" for rival in rivals[:MOST_NAMED]])
    if result.players == 2:
        return f"{bot} is stronger than {named}: it wins {shares} of their games."
    return (
        f"{bot} is stronger than {named}: alone at a table of {'each' if rivals[1:] else 'them'},"
        f" it wins {shares} of games, where an even share is {1 / result.players:.0%}."
    )


def _open(result: Tournament, rows: pl.DataFrame) -> list[str]:
    heads = result.head_to_head.filter(
        pl.col("unfinished") > MOST_UNFINISHED * pl.col("win_rate_n")
    )
    stopped = {frozenset(pair) for pair in heads.select("bot", "field").rows()}
    unfinished, close = [], []
    for row in rows.to_dicts():
        pair = f"{row['bot']} from {row['rival']}"
        if frozenset((row["bot"], row["rival"])) in stopped:
            unfinished.append(pair)
        else:
            close.append(pair)
    leads = {
        "Too few games finished to tell {}.": unfinished,
        "These games cannot tell {}. More games might.": close,
    }
    sentences = []
    for lead, pairs in leads.items():
        more = [f"the bots of {counted(len(pairs) - MOST_NAMED, 'more pair')}"] * (
            len(pairs) > MOST_NAMED
        )
        sentences += [lead.format(", nor ".join([*pairs[:MOST_NAMED], *more]))] * bool(pairs)
    return sentences


def who_is_stronger(result: Tournament) -> list[str]:
    """The strongest, then each bot's clear wins, then the pairs that are not clear."""
    bots, pairs = result.ratings["bot"].to_list(), pairs_in_order(result)
    clear = pairs.drop_nulls("stronger")
    return [
        *([_strongest(bots, clear)] if len(bots) > 2 else []),
        *(_wins(result, rows) for rows in clear.partition_by("bot")),
        *_open(result, pairs.filter(pl.col("stronger").is_null())),
    ]
