import csv
import io
import json
from importlib import resources

import openpyxl
import pytest

from simkit.core.bot import Entrant
from simkit.core.errors import InputError
from simkit.core.files.csv_text import to_csv
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.rftg import load_position
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.settings import SETS
from simkit_bots.random_bot import RandomBot

pytestmark = pytest.mark.mostly_python


@pytest.fixture
def load(tmp_path):
    def load(data=None, **keys):
        if data is not None:
            (tmp_path / "mine.csv").write_bytes(data.encode() if isinstance(data, str) else data)
            keys["card_file"] = "mine.csv"
        return RaceForTheGalaxy.from_settings(keys, tmp_path)

    return load


@pytest.fixture
def mistakes(load, tmp_path):
    def mistakes(data=None, **keys):
        with pytest.raises(InputError) as caught:
            load(data, **keys)
        return str(caught.value).replace(f"{tmp_path / 'mine.csv'}, ", "").splitlines()

    return mistakes


def deck(game):
    return {row["name"]: row for row in game.listing("cards")}


def listed(game):
    rows = game.listing("cards")
    return to_csv(list(rows[0]), [list(row.values()) for row in rows])


def as_european_csv(rows):
    text = io.StringIO()
    cells = [
        [f"{c},0" if c.lstrip("-").isdigit() else c.upper().replace("'", "\u2019") for c in row]
        for row in rows
    ]
    csv.writer(text, delimiter=";").writerows([["Mes cartes"], [], *(row[::-1] for row in cells)])
    return text.getvalue().encode("cp1252")


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([float(c) if c.lstrip("-").isdigit() else c or None for c in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("only", [False, True])
@pytest.mark.parametrize("save", [lambda rows: to_csv(rows[0], rows[1:]), as_european_csv, as_xlsx])
def test_the_listing_reads_back_after_a_spreadsheet_saves_it(load, save, only):
    printed = load(set="brink_of_war")
    data = save(list(csv.reader(io.StringIO(listed(printed)))))
    assert load(data, set="brink_of_war", card_file_only=only).resolved() == printed.resolved()


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("name", SETS)
def test_the_bundled_file_gives_each_published_deck(load, name, edition):
    data = resources.files("simkit_data").joinpath("cards.csv").read_bytes()
    game = load(data, set=name, edition=edition, card_file_only=True)
    assert game.resolved() == load(set=name, edition=edition).resolved()


def test_a_later_set_wins_wherever_its_row_is(load):
    data = "name,set,vp\nOld Earth,The Gathering Storm,7\nOld Earth,base,5\n"
    assert deck(load(data))["Old Earth"]["vp"] == 5
    assert deck(load(data, set="gathering_storm"))["Old Earth"]["vp"] == 7


def test_rows_change_remove_and_add_cards(load):
    before = deck(load())
    data = (
        "name,copies,type,vp,settle\n"
        "new sparta,,,0,none\nDrop Ships,0\nMine,3,development,,cost -1\n"
    )
    after = deck(load(data, cards={"mine": {"cost": 4}}))
    assert after.pop("New Sparta") == before.pop("New Sparta") | {"vp": 0, "settle": ""}
    mine = after.pop("Mine")
    assert [mine[key] for key in ("copies", "cost", "vp", "settle")] == [3, 4, 0, "cost -1"]
    del before["Drop Ships"]
    assert after == before


def test_a_file_that_is_the_whole_deck_may_give_published_cards_by_name(load):
    data = "name,copies\nOld Earth,\nNew Sparta,\nGem World,30\n"
    cards = deck(load(data, players=2, card_file_only=True))
    assert list(cards) == ["Old Earth", "New Sparta", "Gem World"]
    assert cards["Gem World"] == deck(load())["Gem World"] | {"copies": 30}


def test_all_mistakes_come_at_once(mistakes):
    data = (
        "name,set,type,cots,vp,kind,settle,bonus\n"
        'A,,development,,two,Rare,militery +3,"2 per ""Old Erth"""\n'
        "a,,world\n"
        "New Spata,,,,99\n"
        "B,bass,world\n"
        ",,wrld\n"
    )
    inline = {"A": {"cost": 1}, "Old Earth": {"vps": 1, "name": "X", "explore": "military +1"}}
    assert mistakes(data, cards=inline) == [
        "row 1, column D: unknown column 'cots'; the nearest is 'cost'",
        "row 3, column name: 'a' is in row 2 too",
        "row 5, column set: unknown set 'bass'; the nearest is 'base'",
        "row 2, column bonus: unknown card 'Old Erth'; the nearest is 'Old Earth'",
        "row 2, column vp: should be a whole number from -50 to 50, not 'two'",
        "row 2, column settle: unknown power 'militery +3'; the nearest wording is 'military +3'",
        "row 2, column kind: must be empty for a development",
        "row 4, column name: unknown card 'New Spata'; the nearest is 'New Sparta' "
        "(to add a card, give its type)",
        "row 4, column vp: should be a whole number from -50 to 50, not '99'",
        "row 6, column name: a card needs a name",
        "row 6, column type: unknown type 'wrld'; the nearest is 'world'",
        "cards.\"Old Earth\".vps: unknown field 'vps'; the nearest is 'vp'",
        'cards."Old Earth".name: a card cannot be renamed; set copies = 0 and add another',
        "cards.\"Old Earth\".explore: 'military +1' belongs under 'settle'",
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"copies": 51}, "copies: should be a whole number from 0 to 50"),
        ({"cost": 2.5}, "cost: should be a whole number from 0 to 30"),
        ({"cost": "2.000"}, "cost: should be a whole number"),
        ({"vp": True}, "vp: should be a whole number"),
        ({"explore": ["see 1 more"] * 9}, "explore: a card has at most 8 powers, not 9"),
        (
            {"explore": ["see 1 more"] * 8, "trade": "draw 1 more"},
            "trade: a card has at most 8 powers, not 9",
        ),
        ({"bonus": ["1 per world"] * 9}, "bonus: a card has at most 8 bonus terms, not 9"),
        ({"kind": "Rare"}, "goods: a world with a kind"),
        ({"goods": "windfall"}, "kind: a windfall world needs one of"),
        ({"kind": "Rare", "goods": "production"}, "produce: a production world needs"),
        ({"produce": "produce here"}, "produce: 'produce here' needs goods to be 'production'"),
        ({"start_world": 20, "copies": 2}, "copies: a start world has one copy"),
        ({"kind": "any", "goods": "windfall", "copies": 4}, "at most 3 can be of kind 'any'"),
    ],
)
def test_a_card_past_a_limit_or_at_odds_with_itself_is_refused(mistakes, cells, message):
    (line,) = mistakes(cards={"Mine": {"type": "world"} | cells})
    assert message in line


@pytest.mark.parametrize("typed", ["12.0", "12,00", "+12", "1.20E+01", "\uff11\uff12", 12.0])
def test_a_whole_number_reads_in_any_format(load, typed):
    assert deck(load(cards={"Old Earth": {"vp": typed}}))["Old Earth"]["vp"] == 12


def test_deck_sizes_past_the_limits_are_refused(mistakes):
    large = {f"Mine {number}": {"type": "world", "copies": 50} for number in range(8)}
    assert mistakes(cards=large) == ["cards: a deck for 4 players has 40 to 500 cards, not 520"]
    assert "40 to 500 cards, not 1" in mistakes("name\nOld Earth\n", card_file_only=True)[0]


def test_a_flood_of_mistakes_is_cut_short(mistakes):
    lines = mistakes("name,type,vp\n" + "".join(f"C{n},world,x\n" for n in range(600)))
    assert lines[500:] == ["row 502: not checked from here on, after so many mistakes"]


@pytest.mark.parametrize(
    "name", ['The "Gate"; a, b', "Gate: 1", "Drop Ships #2", "<b>=1+1'; --", "=1+1", "[/b] $x^$"]
)
def test_an_awkward_name_stays_as_it_is_everywhere(load, name):
    quoted = name.replace('"', '""')
    card = {"type": "world", "copies": 3, "bonus": f'2 per "{quoted}"; 1 per world'}
    seats = {"0": {"start_world": "Old Earth", "tableau": [name], "extra_cards": [name]}}
    keys = {"players": 2, "seats": seats}
    game = load(cards={name: card}, **keys)
    assert load(listed(game), **keys).resolved() == game.resolved()
    again = RaceForTheGalaxy.from_resolved(json.loads(json.dumps(game.resolved())))
    tables = again.play(Batch(0, 0, 5, [Entrant("r", RandomBot)] * 2, level=Level.DECISIONS))
    assert name in tables["cards"]["card"].to_pylist()
    assert any(f"place:{name}" in offered for offered in tables["decisions"]["options"].to_pylist())
    assert name in game.tell(0, 0, tables["games"]["picks"][0].as_py(), "ab").text
    state = game.new_state()
    while state.decision().round == 0:
        state.apply(str(state.decision().options[0]))
    loaded = load_position(state.to_json())
    assert name in loaded.hands[0]
    assert loaded.to_json() == state.to_json()
    assert loaded.scores[0] == 2 + 2 + 1  # Old Earth's points, then the two terms.
