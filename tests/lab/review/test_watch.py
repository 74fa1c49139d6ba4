"""`--watch`: each save is reviewed, and a bad one ends nothing."""

import pytest
from click.testing import CliRunner

from simkit.cli import main
from simkit.lab.review import watch as watching
from simkit.runs.progress import Reporter

HEADER = "name,cost\n"


def saving(monkeypatch, saves):
    """Each wait between looks at the files makes the next save. With none left, Ctrl-C."""
    waits = iter([step for save in saves for step in (save, None)])

    def wait(seconds):
        if save := next(waits, KeyboardInterrupt):
            if save is KeyboardInterrupt:
                raise KeyboardInterrupt
            save[0].write_text(save[1])

    monkeypatch.setattr(watching.time, "sleep", wait)


def test_a_bad_save_gets_its_message_and_the_watch_goes_on(tmp_path, monkeypatch):
    scenario, sheet, other = (tmp_path / name for name in ("mine.toml", "a.csv", "b.csv"))
    scenario.write_text('card_file = "a.csv"')
    sheet.write_text(HEADER + "Gem World,2\n")
    saves = [
        (sheet, HEADER + "Gem World,lots\n"),
        (scenario, "card_file = "),
        (scenario, 'card_file = "b.csv"\n'),
        (other, HEADER + "Spice World,2\n"),
    ]
    saving(monkeypatch, saves)
    result = CliRunner().invoke(main, ["review", str(scenario), "--watch"])
    assert result.exit_code == 130
    parts = result.output.split(" changed at ")
    said = "Nothing is new", "row 2, column cost", "mine.toml", "b.csv", "Nothing is new"
    assert [text in part for text, part in zip(said, parts, strict=True)] == [True] * 5
    assert ["Error: " in part for part in parts] == [False, True, True, True, False]


def test_a_save_during_a_review_starts_it_again(tmp_path, monkeypatch):
    scenario, finished = tmp_path / "mine.toml", []
    scenario.write_text("players = 2")

    def work(check):
        text = scenario.read_text()
        check()
        if text == "players = 2":
            scenario.write_text("players = 3 ")
        check()
        finished.append(text)

    saving(monkeypatch, [None])
    with pytest.raises(KeyboardInterrupt):
        watching.watch([str(scenario)], work, Reporter(quiet=True))
    assert finished == ["players = 3 "]


@pytest.mark.parametrize("words", [["missing/mine.toml"], ["base", "--games", "0"]])
def test_a_mistake_that_no_save_can_mend_ends_it_at_once(words):
    assert CliRunner().invoke(main, ["review", *words, "--watch"]).exit_code == 2
