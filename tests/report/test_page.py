"""The page and its CSV files, from real runs."""

import json
import re
import shutil

import matplotlib
import polars as pl
import pytest
from matplotlib.figure import Figure

from simkit.analysis.run import Run
from simkit.core.errors import InputError
from simkit.report.balance.page import balance, write_report
from simkit.report.parts.labels import in_words
from simkit.runs.storage.store import Shard
from tests.analysis.played import play
from tests.report.reading import Page, rendering
from tests.runs.support import edit_manifest, write_tables

EVERYTHING = 'set = "brink_of_war"\nplayers = 2\ngoals = true\ntakeovers = true'
NAMES = ["<b>=1+1'; --", "$x$", r"$\frac$ & {{ 1 }}", '=SUM(1,"2")', "</script>", "銀河 Café"]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return play(tmp_path_factory.mktemp("page") / "base", 200)


@pytest.fixture(scope="module")
def page(base):
    with rendering():
        return Page(write_report(base))


@pytest.fixture(scope="module")
def full_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page") / "full"
    run = play(folder, 100, EVERYTHING, ["heuristic", "random"], "rounds")
    with rendering():
        return Page(write_report(run))


def copy(run, folder):
    return shutil.copytree(run.path, folder, ignore=shutil.ignore_patterns("report"))


def test_the_header_says_what_was_played(base, page):
    assert page.path == base.path / "report" / "index.html"
    assert "Race for the Galaxy: the base game, 2nd edition, 4 players" in page.text
    assert "200 games on 200 deals" in page.text
    assert "played by random (4 seats). The findings describe how these bots play" in page.text
    assert "No game hit the round limit" in page.text
    assert "partial" not in page.text


def test_only_what_was_in_play_is_shown(page, full_page):
    always = {"start_worlds", "head_to_head", "seats", "military_and_chips", "endings", "lengths"}
    always |= {"score_parts", "scores", "cards", "card_effects", "six_costs", "six_cost_scores"}
    more = {"bots", "goals", "goals_by_round", "goals_by_world", "actions", "comebacks"}
    more |= {"takeovers", "prestige", "prestige_actions", "searches"}
    by_luck = {"dead_cards", "pairs", "partners"}
    assert set(page.tables) - by_luck == always | {"tableaus"}
    assert set(full_page.tables) - by_luck == always | more | {"tableaus"}
    assert (
        "needs --log rounds or higher, and this run has --log cards. It would add: actions"
        in page.text
    )
    for words in ("Chosen when offered", "Prestige", "Each deal is played 2 times"):
        assert words in full_page.text
        assert words not in page.text


def test_the_page_needs_no_other_file(full_page):
    links = [a[key] for _, a in full_page.elements for key in ("src", "href") if key in a]
    ids = {f"#{a['id']}" for _, a in full_page.elements if "id" in a}
    assert len(full_page.figures()) >= 8
    assert all(link.startswith("data:") or link in ids for link in links)
    assert not re.search(r"url\(|@import|https?:", full_page.path.read_text(encoding="utf-8"))


def test_every_rate_has_its_interval_and_sample_size(full_page):
    cells = [cell for (rows,) in full_page.tables.values() for row in rows[1:] for cell in row]
    rates = [cell for cell in cells if re.match(r"[\d.]+%", cell)]
    assert len(rates) > 400
    for cell in rates:
        match = re.fullmatch(r"([\d.]+)% ([\d.]+)% to ([\d.]+)% n = [1-9][\d,]*", cell)
        value, low, high = map(float, match.groups())
        assert 0 <= low <= value <= high <= 100 and low < high


def test_each_table_is_also_a_csv_file(full_page):
    written = {path.name for path in full_page.path.parent.glob("[!.]*")}
    assert written == {"index.html", "overview.csv", *(f"{t}.csv" for t in full_page.tables)}
    for name, ((_, *rows),) in full_page.tables.items():
        stored = full_page.csv(name)
        assert len(stored) == len(rows) > 0
        for row, line in zip(rows, stored, strict=True):
            assert row[0] in {in_words(value, capital=True) for value in line.values()} | {
                *line.values()
            }


def test_labels_are_words_and_not_keys(full_page):
    shown = [full_page.text, *(text or "" for texts in full_page.figures() for text in texts)]
    assert re.findall(r"\b[a-z]+_[\w+]+\b(?!\.csv)", " ".join(shown)) == []
    assert "Explore +1 +1" in shown
    assert "explore_+1+1" in {row["action"] for row in full_page.csv("actions")}


def test_each_table_is_also_a_frame_and_a_figure(full_page):
    report = balance(full_page.path.parents[1])
    assert set(report.tables) == {"overview", *full_page.tables} <= set(report.figures)
    assert all(len(frame) == len(full_page.csv(name)) for name, frame in report.tables.items())
    assert isinstance(report.figures["overview"], Figure)
    with pytest.raises(KeyError, match="the nearest is 'cards'"):
        report.tables["card"]


def test_a_start_worlds_row_shows_its_games(base, page):
    query = "SELECT avg(win), avg(score), count(*) FROM players WHERE start_world = 'Old Earth'"
    win, score, seats = base.sql(query).row(0)
    (row,) = (row for row in page.tables["start_worlds"][0] if row[0] == "Old Earth")
    row = [*row[:3], *row[4:]]
    shown = [float(cell.split()[0].rstrip("%")) for cell in row[1:]]
    assert shown == pytest.approx([100 * win, 100 * win - 25, score], abs=0.051)
    assert all(cell.endswith(f"n = {seats}") for cell in row[1:])
    (row,) = (row for row in page.csv("start_worlds") if row["start_world"] == "Old Earth")
    assert float(row["win_rate"]) == pytest.approx(win, abs=1e-6)


def test_the_page_opens_with_what_is_out_of_balance(tmp_path):
    run = play(tmp_path / "run", 300, '[cards."Old Earth"]\nvp = 20', log="games")
    found = Page(write_report(run))
    assert found.text.index("is strong: Old Earth (wins") < found.text.index("Mean rounds")
    assert found.tables["start_worlds"][0][1][3].startswith("strong +")
    assert "more than 40 points" in balance(run, threshold=40).summary[0]


@pytest.mark.parametrize("threshold", [-1, 51, float("nan"), "2", True])
def test_a_bad_threshold_is_refused(base, threshold):
    with pytest.raises(InputError, match="threshold: should be percentage points from 0 to 50"):
        balance(base, threshold=threshold)


def test_a_lower_log_level_says_what_cards_need_and_leaves_no_old_table(page, tmp_path):
    run = play(tmp_path / "run", 1, log="games")
    shutil.copytree(page.path.parent, run.path / "report")
    (run.path / "report" / "mine.csv").write_text("kept")
    found = Page(write_report(run))
    assert "This section needs --log cards or higher, and this run has --log games" in found.text
    assert "With only 1 deal," in found.text
    assert not (run.path / "report" / "cards.csv").exists()
    assert (run.path / "report" / "mine.csv").read_text() == "kept"


def test_a_partial_run_cut_short_by_the_round_limit_says_both(tmp_path):
    run = play(tmp_path / "run", 3, 'set = "gathering_storm"\ngoals = true\nround_limit = 1')
    edit_manifest(run.path, games=5000)
    found = Page(write_report(Run(run.path)))
    assert "This run is partial: it has 3 of the 5,000 games asked for" in found.text
    assert "3 games hit the round limit of 1." in found.text
    assert [row[:2] for row in found.tables["endings"][0][1:]] == [["Round limit", "3"]]


def test_a_stalled_game_is_in_the_table_and_named_under_the_figure(tmp_path):
    run = play(tmp_path / "run", 40, log="games")
    games = run.games.collect().with_columns(rounds=pl.Series([100] + [10] * 39))
    tables = {"games": games, "players": run.players.collect(), "goals": run.goals.collect()}
    shutil.rmtree(run.path / "shards")
    write_tables(run.path, Shard(0, 40), {name: t.to_arrow() for name, t in tables.items()})
    found = Page(write_report(Run(run.path)))
    assert "It leaves out 1 longer than 20 rounds." in found.text
    assert found.tables["lengths"][0][1:] == [["10", "39"], ["100", "1"]]


def test_several_runs_are_never_pooled(base, page, tmp_path):
    copy(base, tmp_path / "runs" / "four")
    play(tmp_path / "runs" / "two <i>", 40, "players = 2", log="games")
    with rendering():
        found = Page(write_report(Run(tmp_path / "runs")))
    overview = [(row[1], row[4], row[6]) for row in found.tables["overview"][0][1:]]
    assert overview == [("four", "200", "25.0%"), ("two <i>", "40", "50.0%")]
    assert len(found.tables["start_worlds"]) == 2
    assert found.tables["start_worlds"][0] == page.tables["start_worlds"][0]
    pars = {(row["run"], row["par"]) for row in found.csv("start_worlds")}
    assert pars == {("four", "0.25"), ("two <i>", "0.5")}
    assert found.csv("cards") == [{"run": "four"} | row for row in page.csv("cards")]
    assert {row["players"] for row in found.csv("start_worlds_by_run")} == {"2", "4"}


def test_names_stay_text(tmp_path):
    scenario = "".join(
        f'[cards.{json.dumps(name)}]\ntype = "world"\ncost = 0\nvp = 1\nstart_world = {50 + n}\n'
        for n, name in enumerate(NAMES)
    )
    with rendering():
        found = Page(write_report(play(tmp_path / "run", 100, scenario)))
    for table in ("start_worlds", "cards"):
        assert set(NAMES) <= {row[0] for row in found.tables[table][0]}
    assert set(NAMES) <= set(found.figures()[0])
    report = balance(found.path.parents[1])
    report.figures["start_worlds"].savefig(tmp_path / "figure.svg")
    assert "<b>" not in report._repr_html_() + Run(found.path.parents[1])._repr_html_()
    names = Run(found.path.parents[1]).sql("SELECT DISTINCT start_world FROM players")
    assert set(NAMES) <= set(names.to_series())
    guarded = {"'" * name.startswith("=") + name for name in NAMES}
    assert guarded <= {row["card"] for row in found.csv("cards")}
    assert (found.path.parent / "cards.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_the_callers_matplotlib_settings_neither_matter_nor_change(base, page, tmp_path):
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}), rendering():
        path = write_report(Run(copy(base, tmp_path / "base")))
        assert matplotlib.rcParams["font.size"] == 30
    assert Page(path).figures() == page.figures()


@pytest.mark.parametrize("pattern", ["shards/*/cards.parquet", "card_info.parquet"])
def test_a_damaged_file_is_named(base, tmp_path, pattern):
    folder = copy(base, tmp_path / "run")
    damaged = next(folder.glob(pattern))
    damaged.write_bytes(b"not Parquet at all")
    with pytest.raises(InputError, match=damaged.name):
        write_report(Run(folder))
    assert not (folder / "report").exists()


def test_a_file_in_the_reports_place_is_named_and_kept(tmp_path):
    run = play(tmp_path / "run", 2, log="games")
    (run.path / "report").write_text("mine")
    with pytest.raises(InputError, match="report: cannot write the report"):
        write_report(run)
    assert (run.path / "report").read_text() == "mine"
