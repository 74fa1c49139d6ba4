import re

import duckdb
import polars as pl
import pytest

import simkit
from tests.paths import ROOT
from tests.runs.support import play

COLUMNS = {
    "card_info": "card type cost vp kind keywords copies text",
    "games": "game_id deal_id players rounds end_reason picks",
    "players": "game_id seat bot start_world start_worlds_offered score win",
    "goals": "game_id goal seat vp first_round held_at_end",
    "cards": "game_id seat card in_opening_deal round_seen kept round_placed in_tableau vp",
    "rounds": "game_id seat round actions score hand tableau goods military",
    "decisions": "game_id step seat round phase kind options chosen",
}
TEXT = {"card", "type", "end_reason", "bot", "start_world", "goal", "phase", "kind", "chosen"}

# Each query finds the rows that break a rule.
CONTRADICTIONS = {
    "score is the sum of its parts": """
        FROM players WHERE score != card_vp + bonus_vp + chip_vp + goal_vp + prestige_vp""",
    "a game has one win and a row for each seat": """
        SELECT game_id FROM players FULL JOIN games USING (game_id) GROUP BY game_id, games.players
        HAVING abs(sum(win) - 1) > 1e-9 OR count(seat) IS DISTINCT FROM games.players""",
    "the winners have the best score and tie-break": """
        FROM players
        QUALIFY (win > 0) != (rank() OVER (PARTITION BY game_id ORDER BY score DESC, tie_break DESC)
            = 1)""",
    "a start world is one of those offered": """
        FROM players WHERE NOT list_contains(start_worlds_offered, start_world)""",
    "goals add up": """
        SELECT game_id FROM players LEFT JOIN goals USING (game_id, seat)
        GROUP BY game_id, seat, goal_vp HAVING coalesce(sum(vp), 0) != goal_vp""",
    "cards add up": """
        SELECT game_id FROM players LEFT JOIN cards USING (game_id, seat)
        GROUP BY game_id, seat, card_vp, bonus_vp, tableau
        HAVING sum(vp) IS DISTINCT FROM card_vp + bonus_vp OR count_if(in_tableau) > tableau""",
    "a card is seen, then kept, then placed": """
        FROM cards WHERE round_placed < round_seen OR (in_tableau AND round_placed IS NULL)
            OR (round_placed IS NOT NULL AND NOT kept)""",
    "a card is drawn once it is seen, and before the game ends": """
        FROM cards JOIN games USING (game_id)
        WHERE list_min(rounds_drawn) < round_seen OR list_max(rounds_drawn) > rounds""",
    "six cards are dealt to each seat": """
        SELECT game_id FROM cards GROUP BY game_id, seat
        HAVING sum(len(list_filter(rounds_drawn, lambda r: r = 0))) != 6""",
    "a world that one seat takes, another loses": """
        SELECT game_id FROM rounds GROUP BY game_id, round
        HAVING sum(takeovers_won) != sum(worlds_lost)
            OR bool_or(takeovers_won > takeovers_declared)""",
    "a search is that of the decision": """
        FROM rounds r FULL JOIN (FROM decisions WHERE kind = 'search') d
            USING (game_id, seat, round)
        WHERE 'search:' || r.search IS DISTINCT FROM d.chosen""",
    "a seat's first draft pick is a first pick": """
        FROM (SELECT game_id, seat, arg_min(chosen, step) AS chosen FROM decisions
            WHERE kind = 'draft' GROUP BY ALL) d
        ANTI JOIN (FROM cards WHERE draft_pick = 1) c
            ON (c.game_id, c.seat, 'draft:' || c.card) = (d.game_id, d.seat, d.chosen)""",
    "every card is described": "FROM cards ANTI JOIN card_info USING (card)",
    "the last round is the final standing": """
        FROM players p JOIN games g USING (game_id)
        LEFT JOIN rounds r ON (r.game_id, r.seat, r.round) = (p.game_id, p.seat, g.rounds)
        WHERE r.score IS DISTINCT FROM p.score OR r.tableau != p.tableau
            OR r.hand + r.goods != p.tie_break""",
    "a game has a pick for each decision": """
        SELECT game_id FROM games LEFT JOIN decisions USING (game_id) GROUP BY game_id, picks
        HAVING count(step) != octet_length(picks)""",
    "a pick is the place of the chosen option": """
        FROM decisions JOIN games USING (game_id)
        WHERE len(options) < 2 OR chosen IS DISTINCT FROM
            options[('0x' || substr(hex(picks), 2 * step + 1, 2))::INTEGER + 1]""",
}


@pytest.fixture(scope="module", params=["base", "takeovers", "brink_of_war", "draft"])
def run(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    return play(out, request.param, games=24, bots="heuristic,random", log="decisions")


@pytest.mark.parametrize("rule", CONTRADICTIONS)
def test_the_tables_agree(run, rule):
    assert run.sql(f"SELECT count(*) FROM ({CONTRADICTIONS[rule]})").item() == 0


@pytest.mark.parametrize(
    ("level", "tables"), [("games", 4), ("cards", 5), ("rounds", 6), ("decisions", 7)]
)
def test_plain_duckdb_and_polars_read_each_level(level, tables, tmp_path, small_shards):
    run = play(tmp_path, "gathering_storm", games=12, log=level)
    logged = list(COLUMNS)[:tables]
    assert {path.stem for path in tmp_path.rglob("*.parquet")} == set(logged)
    for table in logged:
        files = f"{tmp_path}/{'shards/*/' * (table != 'card_info')}{table}.parquet"
        relation, frame = duckdb.read_parquet(files), pl.read_parquet(files)
        assert set(COLUMNS[table].split()) <= set(relation.columns)
        assert len(relation.fetchall()) == frame.height > 0
        assert frame.equals(getattr(run, table).collect())
        for name, kind in zip(relation.columns, relation.types, strict=True):
            if name in TEXT and name in COLUMNS[table].split():
                assert (str(kind), frame.schema[name]) == ("VARCHAR", pl.String)
    for table in list(COLUMNS)[tables:]:
        with pytest.raises(simkit.InputError, match=f"needs a run with --log {table}"):
            getattr(run, table)
        with pytest.raises(simkit.InputError, match=f"needs a run with --log {table}"):
            run.sql(f"FROM {table}")


def test_the_log_level_does_not_change_the_games(run, tmp_path):
    name = run._parts[0].manifest.name
    bare = play(tmp_path, name, games=24, bots="heuristic,random", log="games")
    assert bare.players.collect().equals(run.players.collect())


def test_the_manual_describes_every_column(run):
    manual = (ROOT / "docs" / "runs.md").read_text(encoding="utf-8")
    for table in COLUMNS:
        section = manual.split(f"### `{table}`")[1].split("\n#")[0]
        cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
        assert set(re.findall(r"`(\w+)`", cells)) == set(getattr(run, table).collect_schema())


def test_a_folder_with_an_awkward_name(tmp_path):
    run = play(tmp_path / "it's [a] *run* é=1")
    assert run.sql("SELECT count(*) FROM games").item() == run.games.collect().height == 8
    assert "Won by" in run.replay(0)
