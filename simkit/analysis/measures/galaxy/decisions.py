"""What an annotated run adds: earnings, payments, the switch to consuming, and costly moves.

These describe how the bots played. None is a cause of winning.
"""

import polars as pl

from simkit.analysis.dataset.database import literal
from simkit.analysis.scan.annotated import AnnotatedTable, Ratios
from simkit.analysis.stats.rates import Amount, Mean, Rate, ranked
from simkit.core.lexicon import Lexicon

MOVES_PER_BOT = 10
COSTLY = 0.1
"""The loss from which a move counts as a mistake."""
EARNINGS = {
    "cards": ("Drawn", {"drew": 1, "kept": 1, "discarded": -1}),
    "credits": ("Credits", {"gained_credits": 1}),
    "discounts": ("Discounts", {"discounted": 1}),
    "seen": ("More seen", {"saw": 1}),
    "goods": ("Goods made", {"produced": 1}),
    "goods_used": ("Goods used", {"consumed": 1, "spent": 1, "sold": 1}),
    "colonists": ("Colonists", {"gained_colonists": 1}),
    "chips": ("VP chips", {"gained": 1}),
    "prestige": ("Prestige", {"gained_prestige": 1}),
    "end_bonus": ("End bonus", {"scored": 1}),
}
"""Each column's title, and the sign with which each event counts in it."""
INCOME = Mean("income", "Income", 1)
PAID = Rate("paid", "Paid with")
PAID_BY_WINNERS = Rate("paid_by_winners", "By winners")
PLACED = Rate("placed", "Placed")
PER_SEAT = Amount("per_seat", "All seats", 1)
PER_WINNER = Amount("per_winner", "Winners", 1)
SHARE = Rate("share", "Share of seats")
SHARE_OF_WINNERS = Rate("share_of_winners", "Share of winners")
WIN_RATE = Rate("win_rate", "Win rate")
CHIPS = Amount("chips", "VP chips", 1)
LOSS = Amount("loss", "Sum of a seat's losses", 0.01)
MISTAKES = Amount("mistakes", "A seat's mistakes in a game", 0.1)


def _total(signs: dict[str, int]) -> str:
    cases = " ".join(f"WHEN '{event}' THEN {sign} * amount" for event, sign in signs.items())
    return f"sum(CASE event {cases} ELSE 0 END)"


def card_earnings(events: AnnotatedTable, lexicon: Lexicon) -> pl.DataFrame:
    """For each card, per seat that had it in its tableau. A column of zeros is left out."""
    totals = ", ".join(f"{_total(signs)} AS {name}" for name, (_, signs) in EARNINGS.items())
    query = f"""
        FROM (SELECT DISTINCT game_id, seat, card FROM events
              WHERE event IN ('placed', 'acquired') AND card IS NOT NULL)
        SEMI JOIN seats USING (game_id, seat)
        LEFT JOIN (SELECT game_id, seat, source AS card, {totals} FROM events GROUP BY ALL)
            USING (game_id, seat, card)
    """
    values = {Mean(name, title, 1): name for name, (title, _) in EARNINGS.items()}
    values = {INCOME: f"{lexicon.currency} + discounts", **values}
    ratios = {measure: (f"coalesce({value}, 0)", "1") for measure, value in values.items()}
    frame = events.estimates(query, "card", ratios)
    idle = [f"^{name}(_low|_high|_n)?$" for name in EARNINGS if not (frame[name] != 0).any()]
    return ranked(frame.select(pl.exclude(idle)), INCOME.name)


def payments(events: AnnotatedTable, lexicon: Lexicon) -> pl.DataFrame:
    """How much of the printed cost or defense of its cards a seat meets in each way."""
    cards = events.sample.card_info.select("card", "cost").rows()
    costs = ", ".join(f"({literal(card)}, {cost})" for card, cost in cards)
    by_card = "source IN (SELECT card FROM costs)"
    saved = f"event = 'stored' AND round > 0 AND {by_card}"
    ways = {
        lexicon.currency.capitalize(): f"sum(amount) FILTER (event = 'paid' OR {saved})",
        "Military": "sum(cost) FILTER (event = 'placed' AND source = 'conquest')",
        "Discounts by powers": f"sum(amount) FILTER (event = 'discounted' AND {by_card})",
        "Discounts by bonuses": f"sum(amount) FILTER (event = 'discounted' AND NOT {by_card})",
    }
    totals = ", ".join(f'coalesce({total}, 0) AS "{way}"' for way, total in ways.items())
    query = f"""
        WITH costs(card, cost) AS (VALUES {costs}), totals AS (
            SELECT game_id, seat, win, {totals}
            FROM seats JOIN events USING (game_id, seat) LEFT JOIN costs USING (card) GROUP BY ALL
        )
        UNPIVOT totals ON COLUMNS(* EXCLUDE (game_id, seat, win)) INTO NAME way VALUE amount
    """
    ratios: Ratios = {PER_SEAT: ("amount", "1"), PER_WINNER: ("amount * win", "win")}
    return ranked(events.estimates(query, "way", ratios), PER_SEAT.name)


def paid_cards(events: AnnotatedTable) -> pl.DataFrame:
    """What became of each card that came into a hand. Empty where cards are not money."""
    query = """
        SELECT game_id, seat, card, win, count_if(event IN ('drew', 'kept')) AS held,
            count_if(event = 'paid') AS paid, count_if(event = 'placed') AS placed
        FROM events JOIN seats USING (game_id, seat)
        WHERE event IN ('drew', 'kept', 'paid', 'placed') AND card IS NOT NULL GROUP BY ALL
    """
    ratios: Ratios = {
        PAID: ("paid", "held"),
        PAID_BY_WINNERS: ("paid * win", "held * win"),
        PLACED: ("placed", "held"),
    }
    frame = events.estimates(query, "card", ratios)
    return ranked(frame, PAID.name) if frame[PAID.name].sum() else frame.clear()


def consuming(events: AnnotatedTable, lexicon: Lexicon) -> pl.DataFrame:
    """By the round in which a seat made the switch, which is null if it never did."""
    action = lexicon.consuming_action
    switch = f"event = 'chose' AND source = {literal(action)}" if action else "event = 'consumed'"
    firsts = f"""
        SELECT game_id, seat, win, chip_vp, min(round) FILTER ({switch}) AS first
        FROM seats JOIN events USING (game_id, seat) GROUP BY ALL
    """
    # A share counts every seat, also in a slice where none switched in that round.
    rounds = events.rows(f"SELECT DISTINCT first FROM ({firsts})")["first"].unique()
    listed = ", ".join("NULL" if number is None else str(number) for number in rounds)
    query = f"""
        SELECT *, (first IS NOT DISTINCT FROM round)::INT AS here
        FROM ({firsts}), (SELECT unnest([{listed}]::INT[]) AS round)
    """
    ratios = {
        SHARE: ("here", "1"),
        SHARE_OF_WINNERS: ("here * win", "win"),
        WIN_RATE: ("here * win", "here"),
        CHIPS: ("here * chip_vp", "here"),
    }
    return events.estimates(query, "round", ratios)


def _free_picks(situations: AnnotatedTable) -> str:
    """`situations`, less the picks that the scenario made for a bot."""
    forced = ["false"]
    for seat, fixed in situations.sample.manifest.rules["settings"].get("seats", {}).items():
        calls = (f"kind = 'action' AND round = {int(n)}" for n in fixed.get("actions", ()))
        starts = ["kind IN ('start_world', 'home')"] * bool(fixed.get("random_start"))
        forced += [f"seat = {int(seat)} AND {pick}" for pick in (*calls, *starts)]
    return f"(FROM situations WHERE NOT ({' OR '.join(forced)}))"


def losses(situations: AnnotatedTable) -> pl.DataFrame:
    """Each bot's, per seat played."""
    query = f"""
        SELECT game_id, seat, bot, coalesce(sum(loss), 0) AS loss,
            count(*) FILTER (loss >= {COSTLY}) AS mistakes
        FROM seats LEFT JOIN {_free_picks(situations)} USING (game_id, seat) GROUP BY ALL
    """
    ratios: Ratios = {LOSS: ("loss", "1"), MISTAKES: ("mistakes", "1")}
    return ranked(situations.estimates(query, "bot", ratios), LOSS.name)


def costly_moves(situations: AnnotatedTable) -> pl.DataFrame:
    """Each bot's costliest. Of equal losses, that from the better position comes first."""
    moves = situations.rows(f"""
        SELECT bot, game_id, step, seat, round, kind, chosen, win_chance, loss
        FROM {_free_picks(situations)} JOIN seats USING (game_id, seat) WHERE loss > 0
        QUALIFY row_number() OVER (
            PARTITION BY bot ORDER BY loss DESC, win_chance DESC, game_id, step
        ) <= {MOVES_PER_BOT}
    """)
    moves = moves.sort("bot", -pl.col("loss"), -pl.col("win_chance"), "game_id", "step")
    return moves.filter(pl.int_range(pl.len()).over("bot") < MOVES_PER_BOT)
