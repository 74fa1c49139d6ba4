"""What a designer is told about a power, a keyword or a condition that does not load."""

from pathlib import Path

import pytest

from simkit.core.errors import InputError
from simkit.rftg.cards.card import CARDS, POWER_COLUMNS
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.powers.beyond import IDEAS
from simkit.rftg.powers.keywords import MAX_OWN_KEYWORDS
from simkit.rftg.powers.language import LANGUAGE, parse_power
from simkit.rftg.powers.parts import PARTS

pytestmark = pytest.mark.mostly_python


def message(column, text):
    with pytest.raises(InputError) as caught:
        parse_power(POWER_COLUMNS[column], text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("column", "typed", "proper"),
    [
        ("settle", "militery +1 per Mystic world", "military +1 per Mystic world"),
        ("settle", "military +1 per Rebl world", "military +1 per Rebel world"),
        ("settle", "+2 military vs Rebel worlds", "military +2 against a Rebel world"),
        ("settle", "draw 2 cards when placed", "gain 2 cards after placing this card"),
        (
            "settle",
            "draw a card whenever an opponent settles a military world",
            "gain 1 card after a rival places a military world",
        ),
        ("settle", "military +2 if you have 3 worlds", "military +2 with 3+ worlds"),
        ("settle", "Rare worlds cost 1 less", "cost -1 on a Rare world"),
        ("settle", "worlds costing 2 or less are free", "cost 0 on a world costing 2 or less"),
        ("settle", "spend a good for +2 military", "may spend 1 good for military +2"),
        ("settle", "cost -1 per world, max 3", "cost -1 per world, up to 3 times"),
        ("settle", "may place a second military world", "may place another military world"),
        (
            "develop",
            "cost -1 if you have fewer cards than every rival",
            "cost -1 if you have the fewest cards",
        ),
        ("explore", "draw 2 more", "see 2 more"),
        ("trade", "+2 cards for a Rare good", "draw 2 more for a Rare good"),
        ("consume", "1 good -> 2 VP", "1 good for 2 VP"),
        (
            "consume",
            "may spend up to 3 chips for 2 cards each",
            "may spend 1 chip for 2 cards, up to 3 times",
        ),
        ("produce", "draw 1 card per two developments", "gain 1 card per 2 developments"),
        ("settle", "may spend 1 good of any kind for cost -2", "may spend 1 good for cost -2"),
        ("produce", "gain 1 card per Rebel or Alien card", "gain 1 card per Alien/Rebel card"),
        ("other", "hand limit 12", "hand limit +2"),
        ("other", "gain 1 VP each round", "gain 1 VP at the start of the round"),
        ("bonus", '2 VP per "One Planet"', '2 per "One Planet"'),
        ("bonus", "1 per world without goods", "1 per world with no good"),
    ],
)
def test_a_wording_that_is_merely_off_is_put_right_whole(column, typed, proper):
    assert repr(proper) in message(column, typed)
    assert str(parse_power(POWER_COLUMNS[column], proper)) == proper


@pytest.mark.parametrize(
    ("column", "typed", "idea"),
    [
        ("settle", "copy a rival's settle power", "copying a power"),
        ("explore", "take 1 card from the discards", "taking from the discards"),
        ("develop", "gain 1 card from the discard pile", "taking from the discards"),
        ("consume", "steal a good from a rival", "taking a rival's good"),
        ("explore", "look at a rival's hand", "looking at a rival's hand"),
        ("settle", "military +1 per Alien card in hand", "which is secret"),
        ("consume", "Novelty goods count as Genes goods", "changing what a card or a good is"),
    ],
)
def test_what_cannot_be_said_is_named_with_the_nearest_that_can(column, typed, idea):
    said = message(column, typed)
    assert idea in said
    assert "cannot be said in the power language; the nearest that can is" in said


@pytest.mark.parametrize("idea", IDEAS, ids=lambda idea: idea.name)
def test_each_nearest_thing_loads(idea):
    assert CARDS.read_cell(idea.column, idea.nearest)


def test_an_unrelated_power_is_not_offered_as_the_one_meant():
    assert "nothing is very near" in message("bonus", "purple monkey dishwasher")
    said = message("settle", "gain 2 VP after a full moon")
    assert "it reads as far as 'gain 2 VP', but 'after a full moon' is no" in said


@pytest.mark.parametrize(
    ("column", "typed", "problem"),
    [
        (
            "produce",
            "gain 1 card for each rival",
            "'each rival gains 1 card', or 'gain 1 card per rival'",
        ),
        ("other", "gain 1 card", "say when"),
        ("settle", "cost -2 after placing a world", "takes no trigger"),
        ("settle", "may spend 1 good for cost +1", "nobody would pay for a drawback"),
        ("settle", "military +1 per world per chip", "write two powers"),
        ("explore", "mix with hand per world", "no number for a count to scale"),
        ("develop", "gain 1 card after a rival places a world", "belongs under 'settle'"),
        ("bonus", "3", "go in the column 'vp'"),
        ("bonus", "1 per world costing 5 or more costing 2 or less", "no card fits"),
    ],
)
def test_parts_that_make_no_sense_together_say_why(column, typed, problem):
    assert problem in message(column, typed)


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        ("gain 1 card with no goods per world", "gain 1 card per world if you have no goods"),
        ("each rival loses 1 VP with 3+ worlds", "each rival loses 1 VP if you have 3+ worlds"),
        ("at the end, gain 1 card per 2 goods", "gain 1 card per 2 goods at the end"),
        ("gain 1 chip per different kind of good", "gain 1 VP per kind of good"),
    ],
)
def test_a_power_prints_so_that_it_reads_only_one_way(typed, proper):
    power = parse_power(POWER_COLUMNS["produce"], typed)
    assert str(power) == proper
    assert parse_power(power.timing, proper).fields == power.fields


@pytest.mark.parametrize(
    ("typed", "most", "proper"),
    [
        ("3 military worlds", False, "3+ military worlds"),
        ("have at least 3 Rebl cards", False, "3+ Rebel cards"),
        ("5+ developmnets", False, "5+ developments"),
        ("most developments", True, "3+ developments"),
    ],
)
def test_a_goals_condition_is_put_right_too(typed, most, proper):
    with pytest.raises(InputError) as caught:
        LANGUAGE.read_goal_condition(typed, most)
    assert str(caught.value).endswith(f"the nearest wording is {proper!r}")


def test_the_listing_has_every_part():
    rows = LANGUAGE.rows()
    assert {row["part"] for row in rows} == {
        "effect",
        "price",
        "who",
        "scope",
        "count",
        "when",
        "if",
        "limit",
    }
    assert {part.example for part in PARTS} <= {row["example"] for row in rows}


def deck(**cards):
    tables = {name: {"type": "world", **cells} for name, cells in cards.items()}
    return RaceForTheGalaxy.from_settings({"cards": tables}, Path())


def deck_message(**cards):
    with pytest.raises(InputError) as caught:
        deck(**cards)
    return str(caught.value)


def test_a_keyword_is_the_same_in_any_letter_case():
    game = deck(A={"keywords": "mystic"}, B={"keywords": "MYSTIC", "bonus": "1 per mystic card"})
    assert [row["keywords"] for row in game.listing("cards")[-2:]] == ["Mystic", "Mystic"]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ({"A": {"keywords": "Imperial"}}, "unknown keyword 'Imperial'; the nearest is 'Imperium'"),
        ({"A": {"keywords": "Rebels"}}, "the nearest is 'Rebel'"),
        ({"A": {"keywords": "world"}}, "'world' cannot be a keyword"),
        (
            {"A": {"keywords": "Mystic"}, "B": {"settle": "cost -1 on a Mystik world"}},
            "cards.\"B\".settle: no card has the keyword 'Mystik'; give it to one, or write the "
            "nearest: 'cost -1 on a Mystic world'",
        ),
        (
            {"A": {"keywords": "Mystic", "copies": 0}, "B": {"bonus": "1 per Mystic card"}},
            "no card has the keyword 'Mystic'",
        ),
        (
            {
                "A": {"keywords": "Mystic", "bonus": "1 per Mystic card"},
                "B": {"keywords": "Mystik"},
            },
            "cards.\"B\".keywords: only this card has 'Mystik'; is it 'Mystic'?",
        ),
        (
            {f"C{n}": {"keywords": f"Clan{n}"} for n in range(MAX_OWN_KEYWORDS + 1)},
            "at most 30 keywords can be your own, not 31",
        ),
    ],
)
def test_a_slip_in_a_keyword_is_reported(cards, expected):
    assert expected in deck_message(**cards)


def test_short_keywords_may_be_alike():
    game = deck(A={"keywords": "Psi", "bonus": "1 per Psi card"}, B={"keywords": "Phi"})
    assert game.listing("cards")[-1]["keywords"] == "Phi"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"develop": "gain 1 card after placing a world"}, "no world is placed in Develop"),
        ({"settle": "cost -1 on a development"}, "no development is placed in Settle"),
        ({"other": "start with 1 card more"}, "the card is not a start world"),
        ({"other": "start with 1 card saved"}, "the card is not a start world"),
    ],
)
def test_a_power_that_can_never_act_is_pointed_out(cells, cause):
    (text,) = cells.values()
    assert deck(A=cells).remarks() == [f"A: {text!r} does nothing, since {cause}"]


@pytest.mark.parametrize("text", ["1 good for 1 VP + 1 prestige", "may spend 1 prestige for 3 VP"])
def test_prestige_is_pointed_out_in_a_game_without_it(text):
    assert deck(A={"consume": text}).remarks() == [
        f"A: {text!r} names prestige, which only The Brink of War has"
    ]
    settings = {"set": "brink_of_war", "cards": {"A": {"type": "world", "consume": text}}}
    assert RaceForTheGalaxy.from_settings(settings, Path()).remarks() == []


def test_a_key_in_the_wrong_table_is_sent_to_the_right_one():
    with pytest.raises(InputError, match="'chip_pool'; it belongs in the table 'house'"):
        RaceForTheGalaxy.from_settings({"chip_pool": 60}, Path())


def test_a_power_that_can_act_is_not():
    cells = {"other": "start with 1 card more", "develop": "produce on a Rare world"}
    assert deck(A=cells | {"start_world": 20}).remarks() == []
