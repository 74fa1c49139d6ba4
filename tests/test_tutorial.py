"""The tutorial's files and commands work, and say what the page quotes."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from simkit.cli import main
from tests.test_project import PAGES, blocks

PAGE = "tutorial.md"


def follow(line):
    """What one of the page's commands prints, with only a few games."""
    line = re.sub(r"--games \d+", "--games 8 --jobs 1", line).removesuffix(" > cards.csv")
    result = CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_the_tutorial_can_be_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(blocks(PAGE, "sh")).splitlines()
    run, listing, compare, tune, review = (line for line in lines if line.startswith("simkit "))
    for name, text in zip(["mine.toml", "study.toml"], blocks(PAGE, "toml"), strict=True):
        Path(name).write_text(text)
    (change,) = (text for text in blocks(PAGE, "text") if text.startswith("In B:"))

    assert "runs/first/report/index.html" in follow(run)

    edited = re.sub(r"(Galactic Trade Emissaries,.*,)gain 1 card,", r"\1none,", follow(listing))
    Path("cards.csv").write_text(edited, "utf-8")
    assert change in follow(compare)
    Path("cards.csv").write_text(blocks(PAGE, "csv")[0])
    assert "loses the consume power" in follow("simkit run mine.toml --games 2 --bots random")

    assert "Galactic Trade Emissaries" in follow(tune)
    Path("cards.csv").write_text(blocks(PAGE, "csv")[1])
    assert "Pearl Divers is " in follow(review)
    named = re.findall(r"`(runs/\S+\.\w+)`", PAGES[PAGE].read_text("utf-8"))
    assert [Path(name).is_file() for name in named] == [True] * 4
