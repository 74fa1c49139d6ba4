import csv
from importlib import resources

import pytest

from simkit.core.errors import InputError
from simkit.core.pieces.language import Power
from simkit.rftg.cards.card import POWER_COLUMNS
from simkit.rftg.kernel.parts import Timing, Trait
from simkit.rftg.powers.language import LANGUAGE, parse_power, parse_powers
from simkit.rftg.powers.parts import PARTS
from simkit.rftg.powers.wordings import WORDINGS

pytestmark = pytest.mark.mostly_python


@pytest.mark.parametrize("wording", [*WORDINGS, *PARTS], ids=lambda wording: wording.example)
def test_each_example_parses_and_prints_back(wording):
    for timing in wording.timings if wording in WORDINGS else fitting_columns(wording):
        (power,) = parse_powers(timing, f"  {wording.example.upper().replace(' ', '  ')}. ")
        assert str(power).removesuffix(" of the round") == wording.example


def fitting_columns(part):
    """A part's example has an effect that need not go in each of the part's columns."""
    columns = [t for t in part.timings if isinstance(LANGUAGE.read(t, part.example), Power)]
    assert columns
    return columns


def test_each_bundled_power_prints_back():
    text = resources.files("simkit_data").joinpath("cards.csv").read_text(encoding="utf-8")
    for row in csv.DictReader(text.splitlines()):
        for column, timing in POWER_COLUMNS.items():
            assert "; ".join(map(str, parse_powers(timing, row[column]))) == row[column]


@pytest.mark.parametrize(
    ("column", "typed", "proper"),
    [
        ("settle", "Military+1\nmilitary \u2212 2;", "military +1; military -2"),
        ("settle", "cost -1 on a alien worlds", "cost -1 on an Alien world"),
        ("settle", "cost -1 on a rare / novelty world", "cost -1 on a Novelty/Rare world"),
        ("consume", "2 alien good for 2 card+1vp", "2 Alien-tech goods for 1 VP + 2 cards"),
        ("bonus", "+2 per \u201cCost+1,x; y\u201d", '2 per "Cost+1,x; y"'),
    ],
)
def test_loose_typing_is_put_right(column, typed, proper):
    assert "; ".join(map(str, parse_powers(POWER_COLUMNS[column], typed))) == proper


@pytest.mark.parametrize(
    "name", ["Dawn at the start of the round", "One for each rival", "A, per B"]
)
def test_a_name_is_never_read_as_a_part(name):
    power = parse_power(Timing.SETTLE, f'military +1 per "{name}"')
    assert (str(power), power.fields["count"].subjects[0].name) == (
        f'military +1 per "{name}"',
        name,
    )


def test_alien_is_the_keyword_and_alien_tech_the_kind():
    keyword = parse_power(Timing.BONUS, "1 per Alien world").fields["subject"]
    kind = parse_power(Timing.BONUS, "1 per Alien-tech world").fields["subject"]
    assert (keyword.need, keyword.kinds) == (Trait.ALIEN | Trait.WORLD, 0)
    assert (kind.need, kind.kinds) == (Trait.WORLD, Trait.ALIEN_TECH)


@pytest.mark.parametrize(
    ("column", "text", "message"),
    [
        ("consume", "up to 2 Rare godos for 5 VP each", "'up to 2 Rare goods for 5 VP each'"),
        ("settle", "military 2", "the nearest wording is 'military +2'"),
        ("explore", "cost -1", "belongs under 'develop' or 'settle'"),
        ("explore", "see 21 more", "21 is out of range: use 1 to 20"),
        ("bonus", "1 per Rebl world", "unknown word 'Rebl'; the nearest is 'Rebel'"),
        ("bonus", "1 per Rebel/Rare card", "'/' joins kinds, or else"),
        ("consume", "1 good for 1 VP + 2 VP", "gives vp twice"),
        ("explore", f"see {'9' * 401} more", "at most 400 characters"),
    ],
)
def test_a_mistake_says_what_to_write(column, text, message):
    with pytest.raises(InputError) as caught:
        parse_powers(POWER_COLUMNS[column], text)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "may take over a " + "a from an empire with a " * 15 + ",",
        "gain " + "1 VP + " * 54 + "x",
        "1 per " + '"' * 391,
        "1 per " + "x with a " * 43,
        "gain 1 card" + " per card" * 42 + " x",
        "gain 1 card with a card" + " with a card or a card" * 17 + " x",
        "may spend 1 good" + " + 1 good" * 40 + " x",
        '"' * 100_001,
    ],
    ids=lambda text: text[:12],
)
def test_text_built_to_make_a_pattern_backtrack_is_refused(text):
    for timing in Timing:
        with pytest.raises(InputError):
            parse_powers(timing, text)
