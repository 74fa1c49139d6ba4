"""What a report says first, of one run and of several."""

import re
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

import simkit
from simkit.report.balance.series import series_names
from simkit.report.parts import figures, fonts
from simkit.report.parts.labels import in_words
from simkit.report.parts.sections import Picture
from tests.analysis.played import only, play
from tests.report.reading import Page

WORLDS = {"Palace": 40, "Villa": 35, "Manor": 30, "Keep": 30, "Pit": -25, "Hovel": -20}
PRIZES = {"Jackpot": 30, "Windfall": 22}
STONES = [f"Millstone {letter}" for letter in "ABCD"]


def card(name, **keys):
    return f'[cards."{name}"]\ntype = "world"\n' + "".join(f"{k} = {v}\n" for k, v in keys.items())


STONE = card(STONES[0], cost=15, vp=0, copies=4)
PLANTED = "players = 2\n" + "".join(
    [
        *(
            card(name, vp=vp, cost=3, start_world=70 + n)
            for n, (name, vp) in enumerate(WORLDS.items())
        ),
        *(card(name, cost=0, vp=vp) for name, vp in PRIZES.items()),
        *(card(name, cost=15, vp=0, copies=4) for name in STONES),
    ]
)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return simkit.balance(play(tmp_path_factory.mktemp("a") / "run", 1500, PLANTED, "heuristic"))


@pytest.fixture(scope="module")
def page(report):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Picture, "image", ("", 1))
        return Page(report.write())


def paragraph(report, words):
    (text,) = (text for text in report.summary if words in text)
    return text


def texts_in(figure):
    return [text.get_text() for text in figure.findobj(lambda part: hasattr(part, "get_text"))]


@pytest.mark.parametrize(
    ("table", "noun", "verdict", "planted"),
    [
        ("start_worlds", "start world", "strong", ["Palace", "Villa", "Manor", "Keep"]),
        ("start_worlds", "start world", "weak", ["Pit", "Hovel"]),
        ("cards", "card", "strong", PRIZES),
        ("cards", "card", "dead", STONES),
    ],
)
def test_the_opening_names_all_that_is_out_of_line(report, table, noun, verdict, planted):
    flagged = report.tables[table].filter(verdict=verdict).to_series()
    text = paragraph(report, f"{noun}s are {verdict}: ")
    named = re.findall(r"(?:: |\), |\) and )([^(]+) \(", text)
    assert text.startswith(f"{len(named)} ")
    assert set(planted) <= set(named) == set(flagged)
    sizes = [float(size) for size in re.findall(r"\(\D*([\d.]+)", text)]
    assert sizes == sorted(sizes, reverse=verdict == "strong")


def test_a_card_has_one_verdict_everywhere(report, page):
    verdicts = dict(report.tables["cards"].select("card", "verdict").rows())
    shown = 0
    for name in ("cards", "dead_cards", "card_effects"):
        ((headings, *rows),) = page.tables[name]
        for row in rows * ("Verdict" in headings):
            assert row[headings.index("Verdict")].split()[0] == verdicts[row[0]]
            shown += 1
    assert shown > len(verdicts)
    axes = report.figures["card_effects"].axes[0]
    names = [label.get_text() for label in axes.get_yticklabels()]
    marks = [line for line in axes.lines if line.get_label() in set(verdicts.values())]
    drawn = {names[place]: line.get_label() for line in marks for place in line.get_ydata()}
    assert drawn == {name: verdicts[name] for name in names}


def test_the_tier_list_has_every_card_under_its_grade(report, page):
    tiers = page.text.partition("the best first.")[2].partition("By how often a seat that")[0]
    _, *pieces = re.split(r" ([A-DF][+-]?) (?<!Millstone . )", tiers)
    rows = dict(zip(pieces[::2], pieces[1::2], strict=True))
    assert all(
        name in rows[grade] for name, grade in report.tables["cards"].select("card", "grade").rows()
    )
    assert "Jackpot strong" in rows["A+"]


def test_a_start_world_that_nobody_takes_is_named(tmp_path):
    pit = card("Pit", vp=-25, start_world=70)
    run = play(tmp_path / "run", 100, f"start_world_choice = true\n{pit}", "heuristic", "games")
    assert "Pit (offered " in paragraph(simkit.balance(run), "never chosen: ")


def test_tiles_that_never_come_by_chance_are_graded_by_their_play_rate(tmp_path, monkeypatch):
    monkeypatch.setattr(Picture, "image", ("", 1))
    report = simkit.balance(play(tmp_path / "run", 30, 'game = "frontiers"', "heuristic"))
    tier_list = Page(report.write()).text.partition("Other tiles")[2].partition("Home colonies")[0]
    developments = report.tables["cards"].filter(type="development")["card"]
    assert len(developments) > 10 and all(name in tier_list for name in developments)


def test_noise_gets_no_colour_and_a_real_gap_does():
    noise = np.random.default_rng(1).normal(0, 0.05, 160)
    frame = pl.DataFrame({"row": np.arange(160) // 10, "column": np.arange(160) % 10})

    def tints(effects):
        cells = frame.with_columns(x=effects, x_low=effects - 0.098, x_high=effects + 0.098)
        figure = figures.grid(cells, "row", "column", "x", "Points", 0)
        assert "could be luck" in figure.axes[0].get_xlabel()
        return figure.axes[0].collections[0].get_array().ravel()

    assert not tints(noise).any()
    assert tints(np.append(noise[1:], -0.4)).tolist() == [0] * 159 + [-1]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("card_vp", "Printed VP"),
        ("explore_+1+1", "Explore +1 +1"),
        ("consume_2x", "Consume: 2x"),
        ("retreat", "Retreat into Isolation"),
        ("win_rate", "win rate"),
        ("Drop Ships.cost", "Drop Ships' cost"),
        ("cards.St. Ives.vp", "St. Ives' VP"),
        ("Gem World.produce", "Gem World's Produce power"),
        ("settings.house.hand_limit", "hand limit"),
        ("seats.0.start_world", "seat 0's start world"),
        ("robot.double_vp", "the robot's double VP"),
        ("St. Ives", "St. Ives"),
        ("", ""),
    ],
)
def test_a_key_is_shown_in_words(key, words):
    assert in_words(key) == words


def test_a_name_in_another_script_shows_in_a_notebook_and_is_never_lost_in_silence(
    tmp_path, monkeypatch
):
    def figure(name):
        frame = pl.DataFrame({"card": name, "x": 0.5, "x_low": 0.4, "x_high": 0.6})
        return figures.estimates(frame, "card", "x", "Rate")

    assert "銀河連邦" in figure("銀河連邦")._repr_svg_() and figure("銀河連邦")._repr_png_() is None
    assert figure("Łódź")._repr_svg_() is None
    # One of matplotlib's own fonts has this letter, but not the usual one.
    borrowed = figure("\N{MATHEMATICAL SCRIPT CAPITAL A}")
    assert fonts.foreign_texts(borrowed) and fonts.borrow_fonts(borrowed) == []
    monkeypatch.setattr(fonts, "_family_with", lambda letters: None)
    with pytest.warns(UserWarning, match="No installed font can draw '銀河連邦'"):
        figure("銀河連邦").savefig(tmp_path / "figure.png")


@pytest.fixture(scope="module")
def several(tmp_path_factory):
    """Only the first lacks the millstone, and only the last has the palace."""
    folder = tmp_path_factory.mktemp("several") / "runs"
    palace = card("Palace", vp=30, start_world=70)
    scenarios = "players = 2", f"players = 3\n{STONE}", STONE, STONE + palace
    for name, scenario in zip("abcd", scenarios, strict=True):
        play(folder / name, 400, scenario, "heuristic")
    return simkit.balance(folder)


def test_the_counts_of_several_runs_add_up_and_claim_only_what_is_so(several):
    findings = several.tables["agreement"]
    counts = [int(text.split()[0]) for text in several.summary[1:-1]]
    assert several.summary[0] == f"The runs flag {sum(counts)} findings between them."
    assert sum(counts) == len(findings)
    assert STONES[0] in paragraph(several, "missing from some runs")
    assert "Palace" in paragraph(several, "only one run has")
    stone = findings.filter(subject=STONES[0]).select("verdict", "holds", "flagged_in", "runs")
    assert stone.rows() == [("dead", "holds in all that have it", 3, 3)]


def test_many_runs_draw_no_figure_of_their_own_but_keep_every_table(several, monkeypatch):
    drawn = []
    monkeypatch.setattr(Picture, "image", property(lambda p: drawn.append(p.name) or ("", 1)))
    page = Page(several.write())
    assert drawn == ["findings", "start_worlds_by_run", "overview"]
    assert page.text.count("For its tier list and figures: simkit report ") == 4
    assert {row["run"] for row in page.csv("card_effects")} == set("abcd")
    assert "d/cards" in several.figures
    assert [row[1] for row in page.tables["cards"][0] if row[0] == "Gem World"] == [
        "2 players",
        *(
            f"{players} players, {added} changed"
            for players, added in ((3, "1 card"), (4, "1 card"), (4, "2 cards"))
        ),
    ]
    assert " 2 players" in texts_in(several.figures["start_worlds_by_run"])


@pytest.mark.parametrize(
    ("scenarios", "names"),
    [
        (['set = "base"', 'set = "rebel_vs_imperium"'], ["The base game", "Rebel vs Imperium"]),
        (["house.hand_limit = 8", "house.hand_limit = 9"], ["Hand limit 8", "Hand limit 9"]),
        (
            ["players = 4", 'cards."Drop Ships".cost = 2'],
            ["Drop Ships' cost 4", "Drop Ships' cost 2"],
        ),
        ([card("One"), card("Two")], ["With One, without Two", "Without One, with Two"]),
    ],
)
def test_series_are_named_by_what_differs(scenarios, names, tmp_path):
    runs = [
        only(play(tmp_path / f"r{n}", 1, text, log="games")) for n, text in enumerate(scenarios)
    ]
    assert list(series_names(runs).values()) == names


def test_runs_of_one_scenario_are_named_by_their_bots_seeds_or_folders(tmp_path):
    manifest = only(play(tmp_path / "run", 1, log="games")).manifest
    edits = {"a": {}, "b": {}, "c": {"seed": 7}, "d": {"bots": ["expert"] * 4}}
    runs = [
        SimpleNamespace(part=SimpleNamespace(name=name), manifest=manifest.model_copy(update=edit))
        for name, edit in edits.items()
    ]
    assert list(series_names(runs).values()) == [
        *("random, seed 1, a", "random, seed 1, b", "random, seed 7", "expert")
    ]
