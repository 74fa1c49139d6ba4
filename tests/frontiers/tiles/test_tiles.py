import csv
import io
import tomllib
from collections import Counter

import pytest

import simkit
from simkit.frontiers import new_game
from simkit.frontiers.powers.phrases import MEASURES, QUALITIES
from simkit.frontiers.powers.wordings import LANGUAGE, WORDINGS
from simkit.frontiers.settings import House, Settings
from simkit.frontiers.tiles.tile import TILES
from simkit.frontiers.tiles.tile_set import stand_in_tiles
from simkit.rftg.cards.deck import printed_names
from simkit.runs.scenario import load_scenario
from tests.paths import ROOT

BAG = [tile for tile in stand_in_tiles() if tile.type != "development" and not tile.home]
MILITARY, OTHERS = ([t for t in BAG if t.type == kind] for kind in ("military world", "world"))


def counts(worlds, column, values):
    found = Counter(getattr(world, column) for world in worlds)
    return [found[value] for value in values]


@pytest.mark.parametrize(
    ("worlds", "costs", "colonists", "goods", "kinds", "keywords", "top", "bonuses"),
    [
        (
            MILITARY,
            [0, 5, 6, 3, 3, 2, 2, 1, 2, 2],
            [18, 8],
            [12, 6, 8],
            [3, 4, 6, 5, 0],
            [3, 11, 6],
            9,
            ["Rebel", "Uplift"],
        ),
        (
            OTHERS,
            [1, 3, 12, 5, 4, 6, 2, 1, 0, 0],
            [21, 13],
            [11, 20, 3],
            [12, 9, 5, 4, 1],
            [4, 0, 5],
            6,
            ["Imperium", "Uplift"],
        ),
    ],
)
def test_the_bag_matches_about_the_worlds(
    worlds, costs, colonists, goods, kinds, keywords, top, bonuses
):
    assert len(worlds) == sum(costs)
    assert counts(worlds, "cost", range(10)) == costs
    assert counts(worlds, "colonists", [1, 2]) == colonists
    assert counts(worlds, "goods", ["windfall", "production", None]) == goods
    assert counts(worlds, "kind", ["Novelty", "Rare", "Genes", "Alien", "any"]) == kinds
    assert [
        sum(k in w.keywords for w in worlds) for k in ("Imperium", "Rebel", "Uplift")
    ] == keywords
    assert (min(w.vp for w in worlds), max(w.vp for w in worlds)) == (0, top)
    assert sorted(w.row()["bonus"].split()[3] for w in worlds if w.row()["bonus"]) == bonuses


def test_the_tables_footnotes():
    assert [w.type for w in BAG if "Alien" in w.keywords and not w.kind] == ["world"]
    assert [w.type for w in BAG if {"Rebel", "Uplift"} <= set(w.keywords)] == ["military world"]


def test_the_box_has_56_developments_and_goods_for_every_world():
    tiles = stand_in_tiles()
    assert sum(t.copies for t in tiles if t.type == "development" and t.side != 2) == 56
    needs = counts(tiles, "kind", ["Novelty", "Rare", "Genes", "Alien"])
    assert all(need + 1 <= goods for need, goods in zip(needs, [19, 17, 13, 11], strict=True))


def test_each_row_has_a_source_and_an_invented_tile_a_name_of_its_own():
    assert all(tile.source for tile in stand_in_tiles())
    assert (
        not {tile.name for tile in stand_in_tiles() if tile.source == "invented"} & printed_names()
    )


@pytest.mark.parametrize("wording", WORDINGS, ids=lambda wording: wording.example)
def test_each_example_reads_as_its_wording_and_prints_back(wording):
    for timing in wording.timings:
        power = LANGUAGE.parse_power(timing, wording.example.upper())
        assert (power.effect, power.text) == (wording.effect, wording.example)


def _owned(tmp_path, change=None, delimiter=","):
    rows = [row | {"source": ""} for row in simkit.listing("cards", "frontiers")]
    if change:
        change(rows)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(reversed(rows))
    (tmp_path / "mine.csv").write_text("My tiles\r\n" + text.getvalue(), "utf-8-sig", newline="")
    keys = {"game": "frontiers", "card_file": str(tmp_path / "mine.csv"), "card_file_only": True}
    return load_scenario(keys).game


def test_an_owners_list_plays_the_same_games_in_any_order_and_drops_the_notice(tmp_path):
    game, bundled = _owned(tmp_path, delimiter=";"), load_scenario({"game": "frontiers"}).game
    assert (game.remarks(), game.notice(game.resolved())) == ([], "")
    assert "stand-in set, not the published game" in bundled.notice(bundled.resolved())
    assert game.new_state(3).decision() == bundled.new_state(3).decision()


def test_the_loader_says_where_a_list_departs_from_the_tables(tmp_path):
    def mistype(rows):
        next(row for row in rows if row["name"] == "Rebel Capital")["cost"] = 7

    assert [line.partition(".csv: ")[2] for line in _owned(tmp_path, mistype).remarks()] == [
        "military worlds of defense 7: 2, where the rulebook has 1",
        "military worlds of defense 9: 1, where the rulebook has 2",
    ]


def test_every_mistake_in_a_list_is_named_by_row_and_column(tmp_path):
    def spoil(rows):
        rows[-1]["settle"], rows[-2]["cost"] = "millitary +1", "nine"
        rows.insert(0, rows[0])

    with pytest.raises(simkit.InputError) as caught:
        _owned(tmp_path, spoil)
    assert (
        "row 3, column settle: unknown power 'millitary +1'; the nearest wording is 'military +1'"
        in str(caught.value)
    )
    assert "row 4, column cost: should be a whole number" in str(caught.value)
    assert "row 119, column name: 'Rebel Smelter' is in row 118 too" in str(caught.value)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"type": "world", "copies": 2}, "copies: a world has one copy"),
        ({"type": "world", "kind": "Rare"}, "'production' or 'windfall'"),
        (
            {"type": "world", "kind": "any", "goods": "windfall"},
            "only one world can be of any kind",
        ),
        ({"type": "world", "home": 1}, "are both side 1 of home 1"),
        ({"type": "world", "side": 2}, "only a tile with a 'home' or a 'pair' has sides"),
        ({"type": "development", "pair": 1, "side": 2}, "are both side 2 of pair 1"),
        ({"type": "development", "colonists": 1}, "colonists: must be empty for a development"),
        ({"type": "development", "other": "starting credits +1"}, "needs a home colony"),
        (
            {"type": "development", "produce": "gain 1 VP after producing here"},
            "a world that has goods",
        ),
        ({"type": "development", "produce": "draw 1 world"}, "belongs under 'explore'"),
        ({"type": "development", "bonus": '1 VP per "Nowhere"'}, "unknown tile 'Nowhere'"),
        ({"cost": 1}, "to add a tile, give its type"),
    ],
)
def test_a_tile_that_cannot_be_played_is_refused(cells, message):
    with pytest.raises(simkit.InputError, match=message):
        new_game(cards={"New": cells})


def test_removing_one_side_leaves_the_other_always_in_play():
    for deal in range(5):
        assert (
            "Galactic Salon"
            in new_game(deal=deal, cards={"Drop Ships": {"copies": 0}}).developments
        )


def test_the_manual_has_every_key_column_and_wording():
    docs = ROOT / "docs"
    page, tiles = ((docs / name).read_text("utf-8") for name in ("frontiers.md", "tiles.md"))
    assert all(f"| `{key}` |" in page for key in [*Settings.model_fields, *House.model_fields])
    words = [*TILES.columns, *MEASURES, *QUALITIES, *(row["wording"] for row in LANGUAGE.rows())]
    assert [word for word in words if f"`{word}`" not in tiles] == []
    for source, count in Counter(tile.source for tile in stand_in_tiles()).items():
        assert f"| `{source}` | {count} |" in tiles
    assert load_scenario(tomllib.loads(page.split("```toml")[1].split("```")[0])).game.players == 3
