"""The manual's page on cards agrees with the code."""

import re
import tomllib

from simkit.core.files import cells, sheets, text_files
from simkit.core.pieces import editing, placeholders
from simkit.core.pieces.language import MAX_POWER_LENGTH
from simkit.rftg.cards import card
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel import rules, table
from simkit.rftg.powers import language, phrases
from tests.paths import ROOT

PAGE = (ROOT / "docs" / "cards.md").read_text(encoding="utf-8")


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)


def wordings_table():
    """The page's last table, as it should be."""
    lines = ["| column | wording | example | meaning |", "| --- | --- | --- | --- |"]
    for row in language.LANGUAGE.rows():
        wording = row["wording"].replace("|", r"\|")
        lines.append(f"| {row['column']} | `{wording}` | `{row['example']}` | {row['meaning']} |")
    return "\n".join(lines) + "\n"


def test_the_page_lists_every_wording():
    assert PAGE.split("### Wordings\n\n")[1] == wordings_table()


def test_the_page_names_every_column_and_word():
    words = [*card.COLUMNS, *card.TYPES, *card.KINDS, *phrases.ADJECTIVES, *phrases.MEASURES]
    assert [word for word in words if f"`{word}`" not in PAGE] == []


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
    for line in blocks("powers")[0].splitlines():
        column, text = line.split(": ")
        assert str(language.parse_power(card.POWER_COLUMNS[column], text)) == text
