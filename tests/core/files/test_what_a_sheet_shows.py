"""A sheet of cards or tiles means what a spreadsheet shows, or is refused with the place."""

import csv
import datetime
import difflib
import io
from unittest.mock import Mock

import pytest
from click.testing import CliRunner
from openpyxl.styles import Font

import simkit
from simkit.cli import main
from tests.core.files.workbooks import CALCULATED, NEVER_CALCULATED, book_of, rewritten, with_result

WORLDS = {"rftg": ("Gem World", "Spice World"), "frontiers": ("Rebel Smelter", "Rebel Capital")}


class Designer:
    """Someone who edits one game's pieces. `first` and `second` are two published worlds."""

    def __init__(self, game, path):
        self.game, self.path = game, path
        self.first, self.second = WORLDS[game]
        self.printed = self._pieces({})

    def _pieces(self, keys):
        return {row["name"]: row for row in simkit.listing("cards", {"game": self.game} | keys)}

    def pieces(self, data, **keys):
        if isinstance(data, str):
            data = data.format(first=self.first, second=self.second).encode()
        self.path.write_bytes(data)
        return self._pieces({"card_file": str(self.path)} | keys)

    def changed(self, data, **keys):
        """The cells that differ from the published pieces'."""
        differences = {
            name: {key: cell for key, cell in row.items() if cell != self.printed[name][key]}
            for name, row in self.pieces(data, **keys).items()
        }
        return {name: cells for name, cells in differences.items() if cells}

    def refusal(self, data, **keys):
        with pytest.raises(simkit.InputError) as caught:
            self.pieces(data, **keys)
        return str(caught.value)

    def whole_set(self, name, **cells):
        """The listing, with some cells of one piece typed over."""
        rows = self.printed | {name: self.printed[name] | cells}
        writer = csv.DictWriter(text := io.StringIO(), list(rows[name]))
        writer.writeheader()
        writer.writerows(rows.values())
        return text.getvalue().encode()


@pytest.fixture(params=WORLDS)
def designer(request, tmp_path):
    return Designer(request.param, tmp_path / "mine.csv")


@pytest.fixture
def cards(tmp_path):
    return Designer("rftg", tmp_path / "mine.csv")


BLOCKS = {
    "a wider header": "Cheap\nname,vp\n{first},9\n\nDear\nname,cost,vp\n{second},11,\n",
    "a narrower header": "name,cost,vp\n{first},,9\nname,cost\n{second},11\n",
    "a reordered header": "name,vp,cost\n{first},9,\n\nCOST,VP,Name\n11,,{second}\n",
    "the same header": "name,vp,cost\n{first},9,\n\nDear\nname,vp,cost\n{second},,11\n",
    "another column": "name,vp\n{first},9\nDear ones\nname,cost\n{second},11\n",
    "an indented block": "name,vp\n{first},9\n\nDear\n,name,cost\n,{second},11\n",
}


@pytest.mark.parametrize("in_workbook", [False, True])
@pytest.mark.parametrize("layout", BLOCKS)
def test_every_block_is_read_under_its_own_header(designer, layout, in_workbook):
    text = BLOCKS[layout].format(first=designer.first, second=designer.second)
    data = book_of(csv.reader(io.StringIO(text))) if in_workbook else text
    assert designer.changed(data) == {designer.first: {"vp": 9}, designer.second: {"cost": 11}}


def test_start_worlds_in_one_block_and_developments_in_another(cards):
    data = (
        "Start worlds\nname,vp\nOld Earth,0\nNew Sparta,0\n\n"
        "Developments\nname,cost,vp\nDrop Ships,2,2\n"
    )
    assert cards.changed(data) == {
        "Old Earth": {"vp": 0},
        "New Sparta": {"vp": 0},
        "Drop Ships": {"cost": 2},
    }


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ("{first},9\nname,vp\n{second},9\n", "row 1: "),
        ("Toll Moon,world\nname,type\nToll Gate,world\n", "row 1: "),
        ("card,vp\n{first},9\n\nname,cost,vp\n{second},1,9\n", "row 2: "),
        ("name,vp\n{first},9\n\ncard,cost,vp\n{second},1,9\n", "row 4: "),
        ("name,vp,,name,cost\n{first},9,,{second},1\n", "row 1, column D: "),
        ("name,vp\n{first},9\n\nname,cost,vp\n{first},1,8\n", "row 5, column name: "),
    ],
)
def test_a_row_that_has_no_clear_header_is_named(designer, data, place):
    assert place in designer.refusal(data)


def test_a_second_tab_of_pieces_is_not_passed_over(designer):
    table = [["name", "vp"], [designer.first, 9]]
    for other in ([["name"], [designer.second]], [[designer.second, 9]], table):
        assert "'Tab 1' and 'Tab 2'" in designer.refusal(book_of(table, other))
    notes = [["Ideas"], [f"Make {designer.second} dearer"]]
    assert designer.changed(book_of(notes, table)) == {designer.first: {"vp": 9}}


def test_a_blank_over_a_published_value_is_refused_with_both_ways_out(cards):
    data = "name,vp,settle,consume,start_world\nOld Earth,1,,,\nNew Sparta,,military +3,,3\n"
    consume, start_world = cards.refusal(data).splitlines()
    assert "row 2, column consume: blank, but Old Earth has 'up to 2 goods" in consume
    assert "row 2, column start_world: blank" in start_world
    assert start_world.endswith("write 'same' to keep that, or 'none' to remove it")


@pytest.mark.parametrize("ending", ["", ",", ', " "', ",\u00a0", ",\u200b"])
def test_a_cell_that_only_looks_blank_is_blank(cards, ending):
    assert "row 2, column consume: blank" in cards.refusal(f"name,consume\nOld Earth{ending}\n")


def test_no_blank_in_any_column_changes_a_published_piece(designer):
    keys = {"set": "brink_of_war"} if designer.game == "rftg" else {}
    printed = designer.pieces("name\n", **keys)
    for column in list(printed[designer.first])[1:]:
        name = max(printed, key=lambda name: str(printed[name][column] or ""))
        data = f'name,{column}\n"{name}",\n'
        if column in ("copies", "type", "cost", "vp", "size"):
            assert designer.pieces(data, **keys) == printed
        else:
            refusal = designer.refusal(data, **keys)
            assert f"row 2, column {column}: blank, but {name} has" in refusal


def test_a_blank_size_is_refused_where_a_new_cost_would_change_it(tmp_path):
    tiles = Designer("frontiers", tmp_path / "mine.csv")
    refusal = tiles.refusal("name,cost,size\nDrop Ships,9,\n")
    assert "row 2, column size: blank, but Drop Ships has 'small'" in refusal


def test_a_new_card_that_has_a_start_worlds_name_is_refused(cards):
    data = "name,type,cost,vp,consume,start_world\nOld Earth,world,1,1,,\n"
    assert "(a new card needs a name of its own)" in cards.refusal(data)


@pytest.mark.parametrize("spell", [str.lower, str.upper, lambda word: f" {word.title()} "])
def test_same_keeps_a_value_and_none_removes_it(cards, spell):
    same, none = spell("same"), spell("none")
    data = f"name,vp,trade,consume,start_world\nOld Earth,{same},{same},{none},{none}\n"
    assert cards.changed(data) == {"Old Earth": {"consume": "", "start_world": None}}


def test_same_is_accepted_in_every_column(designer):
    columns = list(designer.printed[designer.first])
    data = ",".join(columns) + "\n{first}" + ",Same" * (len(columns) - 1)
    assert designer.changed(data) == {}


def test_none_takes_a_worlds_goods_away(designer):
    data = "name,kind,goods,produce,vp\n{first},none,none,none,none\n"
    row = designer.pieces(data)[designer.first]
    assert [row[key] for key in ("kind", "goods", "produce", "vp")] == [None, None, "", 0]


def test_a_new_piece_has_nothing_to_keep_the_same(designer):
    assert "row 2, column vp: 'Toll Moon' is a new" in designer.refusal(
        "name,type,vp\nToll Moon,world,same\n"
    )


def test_in_a_whole_set_a_blank_is_none(designer):
    data = designer.whole_set(designer.first, vp="", kind="", goods="", produce="", cost="same")
    row = designer.pieces(data, card_file_only=True)[designer.first]
    cleared = {"vp": 0, "kind": None, "goods": None, "produce": ""}
    assert row == designer.printed[designer.first] | cleared


def test_the_listing_of_an_edited_scenario_reads_back(cards, tmp_path):
    (tmp_path / "mine.toml").write_text('[cards."Old Earth"]\nconsume = ""\n')
    words = ["list", "cards", str(tmp_path / "mine.toml"), "--format", "csv"]
    sheet = CliRunner().invoke(main, words).stdout_bytes
    assert cards.changed(sheet) == {"Old Earth": {"consume": ""}}


def merging(*ranges):
    return lambda sheet: [sheet.merge_cells(cells) for cells in ranges]


def test_a_cell_merged_over_rows_is_in_each(designer):
    rows = [["name", "vp"], [designer.first, 4], [designer.second]]
    assert designer.changed(book_of(rows, change=merging("B2:B3"))) == {
        designer.first: {"vp": 4},
        designer.second: {"vp": 4},
    }


def test_a_cell_merged_over_columns_is_in_each(designer):
    rows = [["name", "cost", "vp"], [designer.first, 11]]
    changed = designer.changed(book_of(rows, change=merging("B2:C2")))
    assert changed == {designer.first: {"cost": 11, "vp": 11}}


def test_a_value_left_under_a_merged_cell_is_not_read(designer):
    data = book_of([["name", "vp"], [designer.first, 4], [designer.second, 8]])
    merged = '</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    data = rewritten(data, "xl/worksheets/sheet1.xml", "</sheetData>", merged)
    assert designer.pieces(data)[designer.second]["vp"] == 4


def test_merged_titles_and_headers_are_read_as_they_look(designer):
    rows = [
        ["My changes"],
        ["name", "Numbers"],
        [None, "cost", "vp"],
        ["Worlds"],
        [designer.first, 11, 9],
    ]
    data = book_of(rows, change=merging("A1:C1", "A2:A3", "B2:C2", "A4:C4"))
    assert designer.changed(data) == {designer.first: {"cost": 11, "vp": 9}}


def test_a_name_merged_over_rows_that_differ_is_refused(designer):
    rows = [["name", "vp"], [designer.first, 4], [None, 5]]
    refusal = designer.refusal(book_of(rows, change=merging("A2:A3")))
    assert "row 3, column name: " in refusal
    assert "is merged over several rows" in refusal


@pytest.mark.parametrize(
    ("stored", "calculation"),
    [
        (0, NEVER_CALCULATED),
        (0, ""),
        (3, '<calcPr calcCompleted="0"/>'),
        (3, '<calcPr calcMode="manual" calcOnSave="0"/>'),
    ],
)
def test_a_formula_that_was_never_calculated_is_refused(designer, stored, calculation):
    data = book_of([["name", "cost", "vp"], [designer.first, 6, "=B2+1"]])
    refusal = designer.refusal(with_result(data, stored, calculation))
    assert "row 2, column vp: a formula with no value" in refusal


@pytest.mark.parametrize(
    ("formula", "result", "calculation"),
    [("=B2+1", 7, CALCULATED), ("=B2-6", 0, CALCULATED), ("=B2+1", 7, "")],
)
def test_a_calculated_formula_gives_its_result(designer, formula, result, calculation):
    data = book_of([["name", "cost", "vp"], [designer.first, 6, formula]])
    assert designer.pieces(with_result(data, result, calculation))[designer.first]["vp"] == result


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NAME?", "#BEZUG!", "Err:502"])
def test_an_error_is_not_taken_for_a_name(designer, error):
    for data in (f"name,type\n{error},world\n", book_of([["name", "type"], [error, "world"]])):
        assert f"row 2, column name: shows the error {error}" in designer.refusal(data)


def test_text_that_a_spreadsheet_made_into_a_date_is_refused(designer):
    data = book_of([["name", "type"], [datetime.date(2026, 3, 1), "world"]])
    assert "row 2, column name: a date or a time" in designer.refusal(data)


DISGUISES = {
    "row 2: hidden": lambda sheet: setattr(sheet.row_dimensions[2], "hidden", True),
    "'vp' is hidden": lambda sheet: setattr(sheet.column_dimensions["B"], "hidden", True),
    "'4' is struck through": lambda sheet: setattr(sheet["B2"], "font", Font(strike=True)),
    "shows something else": lambda sheet: setattr(sheet["B2"], "number_format", "0%"),
}


@pytest.mark.parametrize("message", DISGUISES)
def test_a_value_that_does_not_show_as_it_is_stored_is_refused(designer, message):
    data = book_of([["name", "vp"], [designer.first, 4]], change=DISGUISES[message])
    assert message in designer.refusal(data)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Łódź Świat"),
        ("cp1250", "Nový Svět"),
        ("cp1251", "Новая Спарта"),
        ("cp1252", "Planète Éloignée"),
        ("cp1252", "Größe"),
        ("cp1254", "Yıldız Şehri"),  # noqa: RUF001
        ("cp932", "新しい世界"),
        ("gbk", "宝石星球"),
        ("cp949", "새로운 세계"),
        ("mac-roman", "Planète Éloignée"),
        ("utf-32", "Łódź Świat"),
    ],
)
def test_a_name_keeps_its_letters_in_any_common_encoding(designer, encoding, name):
    assert name in designer.pieces(f"name,type,cost,vp\n{name},world,1,1\n".encode(encoding))


FLOODS = {
    "names": "name,vp\n" + "".join(f"Distant Outpost {n},1\n" for n in range(2000)),
    "names above a header": "name\n" + "Distant Outpost\n\n" * 1998 + "name,vp\n",
    "names in powers": "name,type,bonus\n"
    + "".join(f'A{n},world,"1 per ""Distant Outpost {n}"""\n' for n in range(2000)),
    "powers": "name,type,settle\n"
    + "".join(f"A{n},world,militery +1 aganst a Rebel wrld {n}\n" for n in range(2000)),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_two_thousand_mistakes_are_refused_quickly(designer, flood, monkeypatch):
    """The time goes into looking for what was meant, so that stops after 500 mistakes."""
    search = Mock(wraps=difflib.get_close_matches)
    monkeypatch.setattr(difflib, "get_close_matches", search)
    assert len(designer.refusal(FLOODS[flood]).splitlines()) <= 501
    assert 0 < search.call_count < 1100
