"""Outside a later arc, a designer's card may have the name of one of its cards."""

import pytest

from simkit.core.errors import InputError
from simkit.core.files.csv_text import to_csv
from simkit.core.pieces.editing import bundled_rows
from simkit.rftg import load_position
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.settings import LATER_ARCS

NAMES = sorted({row["name"] for row in bundled_rows("cards.csv") if row["set"] in LATER_ARCS})


def new_cards(game, count):
    return game.listing("cards")[-count:]


@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
@pytest.mark.parametrize("source", ["tables", "file", "file only"])
def test_such_a_card_keeps_its_spelling_and_inherits_nothing(tmp_path, source, spell):
    names = list(map(spell, NAMES))
    rows = [[name, "development", "", "", "", f'2 per "{name.swapcase()}"'] for name in names]
    rows += [[f"Home {number}", "world", "", "", number, ""] for number in range(4)]
    header = ["name", "type", "cost", "settle", "start_world", "bonus"]
    (tmp_path / "mine.csv").write_text(to_csv(header, rows), encoding="utf-8")
    keys = {"card_file": "mine.csv", "card_file_only": source == "file only"}
    if source == "tables":
        keys = {"cards": {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}}
    game = RaceForTheGalaxy.from_settings({"set": "brink_of_war", **keys}, tmp_path)
    cards = new_cards(game, len(rows))[: len(names)]
    assert len(cards) == 83 - 1
    assert [{key: cell for key, cell in card.items() if cell} for card in cards] == [
        {"name": name, "copies": 1, "type": "development", "bonus": f'2 per "{name}"'}
        for name in names
    ]
    assert set(names) <= set(load_position(game.new_state().to_json()).cards)


def test_a_title_like_such_a_name_is_still_a_title(tmp_path):
    (tmp_path / "mine.csv").write_text("Rebel Resistance\n\nname,vp\nOld Earth,5\n")
    game = RaceForTheGalaxy.from_settings({"card_file": "mine.csv"}, tmp_path)
    assert game.changes() == ["Old Earth: VP 2 -> 5."]


def test_one_later_arc_leaves_the_others_names_free(tmp_path):
    keys = {"set": "xeno_invasion", "cards": {"tranship point": {"type": "development"}}}
    (card,) = new_cards(RaceForTheGalaxy.from_settings(keys, tmp_path), 1)
    assert (card["name"], card["vp"], card["produce"]) == ("tranship point", 0, "")


def test_editing_a_card_of_an_arc_that_is_not_in_play_is_refused(tmp_path):
    with pytest.raises(InputError, match="'Tranship Point' is not in this scenario's deck"):
        RaceForTheGalaxy.from_settings({"cards": {"tranship point": {"vp": 1}}}, tmp_path)


@pytest.mark.parametrize(("name", "defense"), [("alien_artifacts", 8), ("xeno_invasion", 3)])
def test_each_set_has_its_own_rebel_resistance_and_a_row_of_its_own(tmp_path, name, defense):
    rows = "name,set,vp\nRebel Resistance,Alien Artifacts,8\nRebel Resistance,xeno_invasion,3\n"
    (tmp_path / "mine.csv").write_text(rows)
    game = RaceForTheGalaxy.from_settings({"set": name, "card_file": "mine.csv"}, tmp_path)
    card = game.new_state().cards["Rebel Resistance"]
    assert (card.cost, card.vp) == (defense, defense)
