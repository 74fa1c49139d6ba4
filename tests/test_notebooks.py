"""Every notebook runs from top to bottom, and is stored without its outputs."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
CUT_COUNTS = {
    "train_an_agent": {"UPDATES = 1200": "UPDATES = 5", "GAMES = 2000": "GAMES = 40"},
    "design_a_card": {
        "mine, games=3000": "mine, games=60",
        "study, games=3000": 'study, games=200, bots="heuristic", second_bots="random"',
    },
    "first_look": {"games=3000": "games=200, jobs=2"},
    "new_frontiers": {"games=1500": "games=100", "games=100, quiet": "games=10, quiet"},
    "the_robot": {"games=2400": "games=160", "games=1600": "games=400"},
    "write_a_bot": {"games=40": "games=8", '"heuristic"], jobs': '"heuristic"], games=40, jobs'},
    "sql_on_decisions": {
        "games=400": "games=60",
        "games=1000": "games=20",
        "games=100, quiet": "games=10, quiet",
    },
}
"""Counts that make a notebook too slow for a test, and what it runs with in their place.

One starts workers from its kernel."""


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_there_is_a_notebook():
    assert NOTEBOOKS


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_stores_no_output(path):
    cells = code_cells(nbformat.read(path, as_version=4))
    assert not any(cell.outputs or cell.execution_count for cell in cells)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_each_cell_shows_something(path, tmp_path, monkeypatch):
    # Without a user's own kernels and settings, "python3" is this interpreter, drawing inline.
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(path, as_version=4)
    for line, shorter in CUT_COUNTS.get(path.stem, {}).items():
        (cell,) = (cell for cell in code_cells(notebook) if line in cell.source)
        cell.source = cell.source.replace(line, shorter)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.outputs for cell in code_cells(notebook))
