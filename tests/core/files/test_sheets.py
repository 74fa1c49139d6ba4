import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simkit.core.errors import InputError
from simkit.core.files import sheets
from simkit.core.files.text_files import MAX_FILE_BYTES

COLUMNS = ("name", "start_world", "text")
CLEAN = 'name,start_world,text\nCafé,2,"a; b, c"\n\'=Sum,,\n'
ROWS = [
    {"name": "Café", "start_world": "2", "text": "a; b, c"},
    {"name": "=Sum", "start_world": "", "text": ""},
]


def workbook(*tables):
    book = openpyxl.Workbook()
    for rows in tables:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def archive(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in members.items():
            packed.writestr(name, text)
    return data.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "tiles.csv"

    def read(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return sheets.read_sheet(path, COLUMNS)

    return read


SEMICOLONS = 'name;start_world;text\nCafé;2;"a; b, c"\n\'=Sum;;\n'
TABLE = [["Name", "Start world", "Text"], ["Café", 2, "a; b, c"], [], ["'=Sum"]]
SAVED_FORMS = {
    "clean": CLEAN,
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
    },
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "tabs": "name\tstart_world\ttext\nCafé\t2\ta; b, c\n'=Sum\n",
    "title": "Tiles, by name, with text\nname\n;;\n" + SEMICOLONS,
    "spacing": ' NAME , Start  World ,Text\n Café , 2 , "a; b, c" \n\'=Sum\n',
    "blanks": '\n,name,,start_world,text,\n,,,,\n,Café,,2,"a; b, c",,,\n\n,\'=Sum,,,\n , \n',
    "reordered": 'text,Remarks,name,start_world\n"a; b, c",x,Café,2\n,y,\'=Sum,\n,only a note,,\n',
    "pasted": f"```csv\n{CLEAN}```\n",
    "header twice": CLEAN + "Name,Start world,Text\n",
    "xlsx": workbook([["Read me"]], [["My tiles"], [], *TABLE]),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_each_saved_form_reads_like_the_clean_one(read, form):
    sheet = read(SAVED_FORMS[form])
    assert ([row for _, row in sheet.rows], sheet.problems) == (ROWS, [])


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    assert [number for number, _ in read('Title\n\nname,text\nA,"1\n2"\n\nB,\n').rows] == [4, 6]
    assert [number for number, _ in read(workbook([["Title"], [], *TABLE])).rows] == [4, 6]


def test_every_mistake_comes_at_once_with_the_rows_that_can_be_read(read):
    sheet = read(f"name,txet,text,Text\nA,1,2,3,4\nB,,{'x' * 4001}\n")
    assert [problem.split("tiles.csv, ")[1] for problem in sheet.problems] == [
        "row 1, column B: unknown column 'txet'; the nearest is 'text'",
        "row 1, column D: 'text' is column C too",
        "row 2, column E: '4' is under no heading",
        "row 3, column text: more than the limit of 4000 characters",
    ]
    assert sheet.rows == [(2, {"name": "A", "text": "2"}), (3, {"name": "B"})]


def test_the_first_column_is_required(read):
    missing, misspelled = read("nmae,text\nA,1\n").problems
    assert missing.endswith("row 1: the header needs the column 'name'")
    assert misspelled.endswith("the nearest is 'name'")


def test_a_formula_without_a_value_is_not_taken_for_a_blank(read):
    (problem,) = read(workbook([["name", "text"], ["A", "=1+1"]])).problems
    assert "row 2, column text: a formula with no value" in problem


def test_a_formula_gives_its_saved_value_even_if_that_is_empty(read):
    with zipfile.ZipFile(io.BytesIO(workbook([["name", "text"], ["=1", "=2"]]))) as book:
        members = {name: book.read(name).decode() for name in book.namelist()}
    name = "xl/worksheets/sheet2.xml"
    for formula, value in [(1, "A"), (2, "")]:
        saved = f' t="str"><f>{formula}</f><v>{value}</v></c>'
        members[name] = re.sub(f"><f>{formula}</f>.*?</c>", saved, members[name])
    sheet = read(archive(**members))
    assert (sheet.rows, sheet.problems) == ([(2, {"name": "A", "text": ""})], [])


def test_a_long_cell_in_a_workbook_is_a_mistake_unless_it_is_a_note(read):
    (problem,) = read(workbook([["name", "text", "notes"], ["A", "x" * 4001, "x" * 4001]])).problems
    assert problem.endswith("row 2, column text: more than the limit of 4000 characters")


REFUSED = {
    "no header row": "",
    "row 3: a cell that begins with a quotation mark": 'name,notes\nA,\nB,"open\nC,\n',
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "an .xls file": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not a readable .xlsx": archive(mimetype="application/vnd.oasis.opendocument.spreadsheet"),
    "both have a header": workbook(TABLE, TABLE),
    "limit of 20 MB": archive(large=" " * (sheets.MAX_UNPACKED_BYTES + 1)),
    "limit of 5 MB": " " * (MAX_FILE_BYTES + 1),
    "limit of 2000 rows": "name\n" + "A\n" * (sheets.MAX_ROWS + 1),
    "limit of 100 columns": "name\nA" + "," * sheets.MAX_COLUMNS + "x",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_is_no_table_or_is_past_a_limit_is_refused(read, message):
    with pytest.raises(InputError, match=f"tiles.csv: .*{message}"):
        read(REFUSED[message])


def test_a_file_at_the_row_limit_is_read(read):
    assert len(read("Title\nname\n" + "A\n\n" * sheets.MAX_ROWS).rows) == sheets.MAX_ROWS


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(["clean", "utf-16", "xlsx"]), st.integers(0), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_with_its_name(read, form, place, junk):
    data = SAVED_FORMS[form]
    data = data.encode() if isinstance(data, str) else data
    place %= len(data)
    try:
        problems = read(data[:place] + junk + data[place + 2 :]).problems
    except InputError as error:
        problems = [str(error)]
    assert all("tiles.csv" in problem for problem in problems)
