"""The manual's examples run, and the source keeps to its own rules."""

import graphlib
import re
import shlex
from pathlib import Path

import grimp
import pytest

import simkit
from simkit.cli import main
from simkit.frontiers.tiles.tile_set import stand_in_names
from simkit.rftg.cards.deck import printed_names
from simkit.runs.bots.seating import seat_bots
from tests.runs.support import game_for, python

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


def test_no_cards_name_is_in_the_engine_or_the_bots():
    names = re.compile("|".join(map(re.escape, printed_names() | stand_in_names())))
    found = set()
    for path in [*ROOT.glob("simkit/**/*.py"), *ROOT.glob("bots/**/*.py")]:
        code = re.sub(r'(?s)""".*?"""', "", path.read_text("utf-8"))
        found |= {(path.name, name) for name in names.findall(code)}
    assert found == set()


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "runs.md",
        "annotating.md",
        "writing_bots.md",
        "environments.md",
        "measuring.md",
        "report.md",
        "review.md",
        "experiments.md",
        "estimates.md",
        "openings.md",
        "solitaire.md",
        "robot_tuning.md",
        "frontiers.md",
    ],
)
def test_python_examples_run(page, tmp_path):
    (tmp_path / "position.json").write_text(blocks("measuring.md", "json")[0])
    assert blocks(page, "python")
    python("\n".join(blocks(page, "python")), tmp_path)


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_links_exist(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line.partition(" > ")[0], comments=True)
        if words and words[0].endswith("simkit"):
            assert main.get_command(None, words[1]).make_context(words[1], words[2:])
    for target, anchor in re.findall(r"\]\(([\w/.]*)#?([\w-]*)\)", PAGES[page].read_text("utf-8")):
        text = (PAGES[page].parent / (target or page)).read_text("utf-8", errors="replace")
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert not anchor or anchor in slugs


@pytest.mark.parametrize("page", PAGES)
def test_the_files_that_a_page_names_exist(page):
    text = PAGES[page].read_text("utf-8")
    paths = re.findall(r"(?:`|pytest )((?:benchmarks|bots|data|simkit|tests)/[a-z_/.]*)[` ]", text)
    paths += [f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.([a-z_]+)", text)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page_and_the_manual_every_bot():
    readme, manual = (PAGES[page].read_text("utf-8") for page in ("README.md", "bots.md"))
    assert [page for page in PAGES if f"docs/{page}" not in readme] == ["README.md"]
    assert all(f"| `{row['name']}` |" in manual for row in simkit.listing("bots"))


def test_the_manuals_style_file_loads(tmp_path):
    (tmp_path / "miner.toml").write_text(blocks("bots.md", "toml")[0])
    assert seat_bots("heuristic:style=miner.toml", game_for(2), tmp_path).entrants


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("simkit", "simkit_bots", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 300


def test_each_folder_is_small_and_has_a_line_in_the_architecture():
    text = PAGES["architecture.md"].read_text("utf-8")
    listed = set(re.findall(r"^\| `((?:simkit|bots)[\w/]*)`[ *]*\|", text, re.MULTILINE))
    folders = {
        path.parent for top in ("simkit", "bots") for path in (ROOT / top).rglob("__init__.py")
    }
    assert {folder.relative_to(ROOT).as_posix() for folder in folders} == listed
    sizes = {f: len(list(f.glob("[!_]*.py"))) for f in folders if f.name not in ("kernel", "cli")}
    assert [folder for folder, files in sizes.items() if files > 15] == []
