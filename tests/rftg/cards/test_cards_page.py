"""The manual's page on cards agrees with the code."""

import re
import tomllib

import pytest

from simkit.core.errors import InputError
from simkit.core.files import cells, sheets, text_files
from simkit.core.pieces import editing, placeholders
from simkit.core.pieces.language import MAX_POWER_LENGTH
from simkit.rftg.cards import card
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel import means, parts, rules, table
from simkit.rftg.powers import assembly, descriptions, grammar, keywords, language, tallies
from tests.paths import ROOT

pytestmark = pytest.mark.mostly_python

PAGE = (ROOT / "docs" / "cards.md").read_text(encoding="utf-8")


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)


def examples():
    """Each power in a block, and each in the table of special powers."""
    lines = [line.split(": ") for block in blocks("powers") for line in block.splitlines()]
    special = PAGE.split("### Special powers")[1]
    return lines + re.findall(r"(?m)^\| (\w+) \| `(.+?)` \|", special)


@pytest.mark.parametrize(("column", "text"), examples())
def test_each_example_loads_and_is_properly_spelled(column, text):
    assert str(language.parse_power(card.POWER_COLUMNS[column], text)) == text


def test_the_examples_show_every_effect_and_trigger():
    powers = [language.parse_power(card.POWER_COLUMNS[column], text) for column, text in examples()]
    assert {power.effect for power in powers} == set(parts.Effect) - {parts.Effect.NONE}
    assert {power.fields.get("trigger", 0) for power in powers} == set(parts.Trigger)


def test_the_page_names_every_column_and_word():
    units = [unit.words.replace("(s)", "s").format(kind="") for unit in tallies.UNITS]
    words = [*card.COLUMNS, *card.TYPES, *card.KINDS, *keywords.ADJECTIVES, *units]
    assert [word for word in words if f"`{word}`" not in PAGE] == []


def test_the_message_for_what_cannot_be_said_is_as_shown():
    with pytest.raises(InputError) as caught:
        language.parse_power(parts.Timing.EXPLORE, "take a card from the discard pile")
    assert f"{caught.value}\n" == blocks("text")[-1]


def test_the_page_gives_the_limits_in_force():
    limits = [
        f"Up to {cells.MAX_NAME_LENGTH} characters",
        f"`copies` | 0 to {card.MAX_COPIES}.",
        f"`cost` | 0 to {card.MAX_COST}.",
        f"`vp` | -{card.MAX_VP} to {card.MAX_VP},",
        f"up to {rules.MAX_DECK} |",
        f"counting copies | {rules.MAX_WILD_CARDS} |",
        f"{rules.MAX_CARD_POWERS} powers and {rules.MAX_BONUS_TERMS} bonus terms",
        f"| {MAX_POWER_LENGTH} characters",
        f"| 1 to {placeholders.MAX_NUMBER};",
        f"| {text_files.MAX_FILE_BYTES // 10**6} MB;",
        f"at most {sheets.MAX_UNPACKED_BYTES // 10**6} MB",
        f"{sheets.MAX_ROWS} rows, {sheets.MAX_COLUMNS} columns and {sheets.MAX_CELL_LENGTH} char",
        f"tables | {editing.MAX_TABLES} |",
        f"stops after {editing.MAX_MISTAKES} |",
        f"holds {table.MAX_HAND} cards",
        f"holds {table.MAX_TABLEAU} cards",
        f"at most {table.MAX_TAKEOVERS} takeovers",
        f"| {grammar.MAX_PARTS} further parts",
        f"| {parts.MAX_CLAUSES} clauses, with numbers up to {descriptions.MAX_BOUND} |",
        f"| {parts.MAX_SET} members",
        f"| {keywords.MAX_OWN_KEYWORDS}, of up to {keywords.MAX_KEYWORD_LENGTH} letters",
        f"its goals | {rules.MAX_COUNTS} |",
        f"stops at {parts.MAX_TIMES}, or in a bonus at {assembly.MAX_SCORED:,}.",
        f"at most {table.MAX_ACTIVE} powers",
        f"up to {means.MAX_COMBINATIONS} combinations",
    ]
    assert [limit for limit in limits if limit not in PAGE] == []


def test_the_examples_load(tmp_path):
    (tmp_path / "cards.csv").write_text(blocks("csv")[0])
    for text, added in zip(blocks("toml"), ["Orbital Foundry", "Survey Drones"], strict=True):
        game = RaceForTheGalaxy.from_settings(tomllib.loads(text), tmp_path)
        rows = {row["name"]: row for row in game.listing("cards")}
        assert (rows["New Sparta"]["cost"], rows["New Sparta"]["settle"]) == (2, "military +3")
        assert added in rows
        assert "Drop Ships" not in rows
    (tmp_path / "cards.csv").write_text(blocks("csv")[1])
    game = RaceForTheGalaxy.from_settings({"card_file": "cards.csv"}, tmp_path)
    assert game.listing("cards")[-1]["keywords"] == "Mystic"
