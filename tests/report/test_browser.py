"""The page's script and layout, in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from simkit.report.balance.page import write_report
from tests.analysis.played import play

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAME = "<b>=1+1'; --"
PHONE_WIDTH = 360

# Runs inside the page, after the page's own script, and leaves what it saw in the body.
READER = """
<script>
const table = document.querySelector('[data-table="cards"]');
const column = (n) => [...table.querySelectorAll("tbody tr:not([hidden])")].map(
  (row) => row.cells[n].textContent);
const seen = {};
const buttons = [...table.querySelectorAll("th button")];
const place = buttons.findIndex((button) => button.textContent === "Win rate when placed");
buttons[place].click();
seen.descending = column(place);
buttons[place].click();
seen.ascending = column(place);
table.querySelector("input").value = "<B>";
table.querySelector("input").dispatchEvent(new Event("input"));
seen.filtered = column(0);
table.querySelector("tr:not([hidden]) .card").dispatchEvent(
  new MouseEvent("mouseover", {bubbles: true}));
const tip = document.getElementById("card-text");
seen.tip = tip.hidden ? null : tip.textContent;
document.body.style.width = "%dpx";
seen.width = document.querySelector("main").scrollWidth;
addEventListener("load", () => {
  seen.drawn = [...document.images].map((image) => image.naturalWidth > 0);
  document.body.dataset.seen = JSON.stringify(seen);
});
</script>
"""

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    card = f'[cards."{NAME}"]\ntype = "world"\ncost = 2\nvp = 1\nsettle = "military +1"'
    path = write_report(play(folder / "run", 10, card))
    page = path.read_text(encoding="utf-8").replace("</body>", READER % PHONE_WIDTH + "</body>")
    path.write_text(page, encoding="utf-8")
    options = ["--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    options += ["--disable-component-update", "--disable-sync", "--disable-quic"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--no-sandbox")  # As root, it does not start otherwise.
    options += [f"--user-data-dir={folder / 'profile'}", "--window-size=500,800", "--dump-dom"]
    shown = subprocess.run(
        [CHROMIUM, *options, path.as_uri()], capture_output=True, check=True, timeout=120
    )
    return json.loads(html.unescape(re.search('data-seen="(.*?)"', shown.stdout.decode())[1]))


@pytest.mark.parametrize("order", ["descending", "ascending"])
def test_a_column_sorts_by_number_with_empty_cells_last(seen, order):
    rates = [float(cell.split("%")[0]) for cell in seen[order] if "%" in cell]
    assert rates == sorted(rates, reverse=order == "descending")
    assert len(set(rates)) > 2
    assert {cell.split()[0] for cell in seen[order][len(rates) :]} == {"\N{EN DASH}"}


def test_a_card_is_found_by_name_and_shows_its_text(seen):
    assert seen["filtered"] == [NAME]
    assert seen["tip"] == "World, cost 2, 1 VP\nSettle: military +1"


def test_the_figures_draw_and_the_page_fits_a_phone(seen):
    assert seen["drawn"] and all(seen["drawn"])
    assert seen["width"] == PHONE_WIDTH
