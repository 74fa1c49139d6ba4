"""What an annotated run's `events` must add up to, by the tables that were logged as it played."""

from simkit import Run

_SEATS = """
    SELECT game_id, seat,
        sum(CASE WHEN event IN ('drew', 'kept') THEN amount
                 WHEN event IN ('placed', 'paid', 'discarded', 'stored') THEN -amount
                 ELSE 0 END * (card IS NOT NULL)::INT) AS hand,
        sum(CASE WHEN event IN ('placed', 'acquired') THEN amount
                 WHEN event = 'lost' THEN -amount ELSE 0 END) AS tableau,
        sum(CASE WHEN event IN ('produced', 'moved') THEN amount
                 WHEN event IN ('sold', 'consumed', 'spent') THEN -amount ELSE 0 END) AS goods,
        sum(amount * (event IN ('gained', 'gained_prestige', 'scored'))::INT) AS score,
        sum(amount * (event = 'gained')::INT) AS chips,
        sum(CASE WHEN event = 'gained_credits' THEN amount
                 WHEN event = 'paid' AND card IS NULL THEN -amount ELSE 0 END) AS credits,
        sum(CASE event WHEN 'gained_colonists' THEN amount
                       WHEN 'housed' THEN -amount ELSE 0 END) AS colonists
    FROM events GROUP BY ALL
"""
_TOTALS = f"""
    SELECT game_id, seat FROM players AS p
    JOIN (FROM rounds QUALIFY round = max(round) OVER (PARTITION BY game_id)) AS r
        USING (game_id, seat)
    LEFT JOIN ({_SEATS}) AS e USING (game_id, seat)
    WHERE (e.hand, e.tableau, e.goods, e.score, e.chips, {{}})
        IS DISTINCT FROM (r.hand, p.tableau, r.goods, p.score, p.chip_vp, {{}})
"""
_TABLEAUS = """
    SELECT game_id, seat, card FROM (
        SELECT game_id, seat, card FROM events
        WHERE event IN ('placed', 'acquired', 'lost') AND card IS NOT NULL GROUP BY ALL
        HAVING sum(if(event = 'lost', -amount, amount)) != 0
    ) AS e FULL JOIN (FROM cards WHERE in_tableau) AS c USING (game_id, seat, card)
    WHERE e.card IS NULL OR c.card IS NULL
"""
_HANDS = """
    SELECT game_id, seat, card FROM events
    WHERE event IN ('drew', 'kept', 'placed', 'paid', 'discarded', 'stored') AND card IS NOT NULL
    GROUP BY ALL HAVING sum(if(event IN ('drew', 'kept'), amount, -amount)) < 0
"""
_PRICES = """
    SELECT game_id, seat FROM events LEFT JOIN (SELECT card, cost FROM card_info) USING (card)
    WHERE round > 0 GROUP BY ALL
    HAVING sum(CASE WHEN event IN ('placed', 'acquired') AND source = 'purchase' THEN cost
                    WHEN event IN ('paid', 'discounted') THEN -amount
                    WHEN event = 'stored' AND source != 'world_limit' THEN -amount
                    ELSE 0 END) != 0
        AND NOT bool_or(event = 'placed' AND source NOT IN ('purchase', 'conquest', 'robot'))
"""


def faults(run: Run) -> dict[str, int]:
    """How many rows break each rule. The run must be logged at `rounds` or above."""
    has_credits = "colonists" in run.players.collect_schema()
    more = ("e.credits, e.colonists", "p.credits, p.colonists")
    checks = {
        "a seat's totals": _TOTALS.format(
            *more if has_credits else ("e.credits", "coalesce(r.credit, 0)")
        ),
        "the cards of a tableau": _TABLEAUS,
        "a card given up that was never held": _HANDS,
        "costs, against payments and discounts": _PRICES,
        "an event with no source": "FROM events WHERE source IS NULL",
    }
    counts = {name: run.sql(f"SELECT count(*) FROM ({sql})").item() for name, sql in checks.items()}
    return {name: count for name, count in counts.items() if count}
