"""The pages' script and layout, in headless Chromium, by mouse, touch, keyboard and on paper."""

import io
import os
import shutil

import polars as pl
import pytest

import simkit
from simkit.report.balance.page import write_report
from simkit.report.parts import figures
from simkit.report.parts.page import experiment_files, write_at
from simkit.report.parts.sections import Picture, PrintedCard, Section
from tests.analysis.played import play
from tests.report.reading import rendering

NAME = "<b>=1+1'; --"
TEXT = "World, cost 2, 1 VP\nSettle: military +1"
SCENARIO = f"""
set = "gathering_storm"
goals = true
[cards]
"{NAME}" = {{ type = "world", cost = 2, vp = 1, settle = "military +1" }}
"Łódź Świat" = {{ type = "world", cost = 15, vp = 0, copies = 6 }}
Barracks = {{ type = "world", start_world = 50, settle = "military +15" }}
Fortress = {{ type = "military world", cost = 15, vp = 7, copies = 4 }}
"""
CARDS = '[data-table="cards"]'
DESKTOP = {"viewport": {"width": 1600, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def lacking(what):
    if os.environ.get("SIMKIT_BROWSER_REQUIRED"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed, so the pages are not tested in a browser")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        lacking("Chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("Playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def report(browser, tmp_path_factory):
    """Matplotlib is slow, so the widest kind of figure stands in for all."""
    cells = pl.DataFrame({"row": "a", "column": range(20), "value": 0.5})
    with rendering():
        image = Picture("", "", lambda: figures.grid(cells, "row", "column", "value", "")).image
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Picture, "image", image)
        folder = tmp_path_factory.mktemp("browser") / "run"
        return write_report(play(folder, 300, SCENARIO, "heuristic"))


def opened(browser, path, device):
    """A page whose script must not fail."""
    page, errors = browser.new_page(**device), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())
    page.set_default_timeout(20_000)
    return page, errors


def rows_shown(page, column=0):
    cells = f"{CARDS} tbody tr:not([hidden]) td:nth-child({column + 1})"
    return page.locator(cells).all_text_contents()


def is_on_screen(page, selector):
    box, screen = page.locator(selector).bounding_box(), page.viewport_size
    return (
        box is not None
        and 0 <= box["x"] <= screen["width"] - box["width"]
        and 0 <= box["y"] <= screen["height"] - box["height"]
    )


def after_a_frame(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def check_sorting(page):
    headings = page.locator(f"{CARDS} th").all_text_contents()
    place = headings.index("Win rate when placed")
    for descending in (True, False):
        page.locator(f"{CARDS} th [role=button]").nth(place).press("Enter")
        cells = rows_shown(page, place)
        rates = [float(cell.split("%")[0]) for cell in cells if "%" in cell]
        assert rates == sorted(rates, reverse=descending) and len(set(rates)) > 2
        assert {cell.split()[0] for cell in cells[len(rates) :]} == {"\N{EN DASH}"}
    page.locator(f"{CARDS} th [role=button]").nth(headings.index("Grade")).press("Enter")
    grades = list(dict.fromkeys(filter(None, rows_shown(page, headings.index("Grade")))))
    assert grades.index("C+") < grades.index("C") < grades.index("C-")


def check_filtering(page):
    everything = len(rows_shown(page))
    typed = {
        "Earth\N{RIGHT SINGLE QUOTATION MARK}s": ["Earth's Lost Colony"],
        "lost  earths": ["Earth's Lost Colony"],
        "lodz swiat": ["Łódź Świat"],
        "<B>": [NAME],
        "no such thing": [],
    }
    for text, names in typed.items():
        page.fill(f"{CARDS} input", text)
        assert rows_shown(page) == names
        assert page.text_content(f"{CARDS} output").startswith(f"{len(names)} of {everything} rows")
    page.fill(f"{CARDS} input", "Novelty")
    assert "Gem World" in rows_shown(page) and "Comet Zone" not in rows_shown(page)
    page.fill(f"{CARDS} input", "dead")
    assert "Łódź Świat" in rows_shown(page)
    assert all(cell.startswith("dead") for cell in rows_shown(page, 1))
    page.fill(f"{CARDS} input", "")
    assert (len(rows_shown(page)), page.text_content(f"{CARDS} output")) == (everything, "")


def check_keyboard(page):
    """Moving the focus to a name that is out of sight scrolls to it."""
    page.fill(f"{CARDS} input", "military +1")
    names = rows_shown(page)
    page.locator(f"{CARDS} th [role=button]").last.focus()
    page.keyboard.press("Tab")
    for _ in range(names.index(NAME)):
        page.keyboard.press("ArrowDown")
    page.evaluate("scrollBy(0, 5)")
    after_a_frame(page)
    assert is_on_screen(page, "#card-text") and page.text_content("#card-text") == TEXT
    page.keyboard.press("Escape")
    assert page.is_hidden("#card-text")
    page.keyboard.press("Enter")
    assert page.text_content("#panel h2 span") == NAME and page.is_visible("#panel")
    page.keyboard.press("Escape")
    after_a_frame(page)
    assert page.is_hidden("#panel") and page.is_hidden("#card-text")
    assert page.evaluate("document.activeElement.textContent") == NAME
    page.keyboard.press("Tab")
    assert not page.evaluate(f"!!document.activeElement.closest('{CARDS}')")


def check_search(page):
    def panel_of(typed):
        page.keyboard.press("/")
        page.keyboard.insert_text(typed)
        page.keyboard.press("Enter")
        return page.inner_text("#panel")

    card = panel_of("fortress")
    assert "Military world, defense 15, 7 VP" in card and "Barracks" in card
    assert all(title in card for title in ("grade", "Best partners", "Effects by stage"))
    assert "It has no partner that luck could not explain." in panel_of("lodz")
    assert "A seat that starts with it wins" in panel_of("old earth")
    goal = panel_of("galactic standard")
    assert "5+ chips" in goal and "Claimed" in goal
    assert page.text_content("#found output").startswith("Found 1 of ")
    page.keyboard.press("Escape")


def check_paper(page):
    from pypdf import PdfReader

    others = f".tiers, figure, .table:not({CARDS})"
    page.eval_on_selector_all(others, "(parts) => parts.forEach((part) => part.remove())")
    page.fill(f"{CARDS} input", "world")
    count = page.text_content(f"{CARDS} output")
    sheets = [" ".join(s.extract_text().split()) for s in PdfReader(io.BytesIO(page.pdf())).pages]
    with_rows = [sheet for sheet in sheets if sheet.count("% to ") > 10]
    assert len(with_rows) > 1
    assert all("Verdict" in sheet and "Grade" in sheet for sheet in with_rows)
    assert count.partition(" match")[0] in " ".join(sheets)
    assert "Military world, defense 15, 7 VP" in " ".join(sheets)


def check_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate("for (const fold of document.querySelectorAll('.table')) fold.open = true")
    hidden = "(tables) => tables.map((table) => table.scrollWidth - table.clientWidth)"
    assert set(page.eval_on_selector_all(".scroll", hidden)) == {0}
    name = page.locator(f"{CARDS} .card", has_text=NAME)
    name.scroll_into_view_if_needed()
    page.evaluate("scrollBy(0, -20)")
    name.tap()
    page.evaluate("scrollBy(0, 20)")
    after_a_frame(page)
    assert is_on_screen(page, "#panel .printed")
    assert page.locator("#panel .printed p").all_text_contents() == TEXT.splitlines()
    page.tap("#panel header button")
    assert page.is_hidden("#panel") and page.is_hidden("#card-text")


def check_section_on_a_card(browser, folder):
    section = Section(NAME, [], verdict="too strong", printed=[PrintedCard(NAME, TEXT)])
    files = experiment_files("review", "Cards", [section], [f"{NAME} is best."], {NAME: TEXT})
    page, errors = opened(browser, write_at(folder, files), DESKTOP)
    assert page.locator("nav .up, h2 .up").all_text_contents() == ["too strong"] * 2
    page.hover(".summary .card")
    assert page.inner_text("#card-text") == TEXT
    page.click(".summary .card")
    assert page.inner_text("#panel h2 .badge") == "too strong"
    page.click("#panel a")
    assert page.url.endswith("#part-1") and page.is_hidden("#panel") and errors == []


def check_set_up_card(browser, folder):
    """A person's card is the longest, and a bad record adds a warning to it."""
    from pypdf import PdfReader

    study = {"scenario": "solitaire", "target": {"value": 50}}
    found = simkit.tune(study, games=20, history="won 0 of 30 on easy", out=folder, quiet=True)
    page, _ = opened(browser, found.page, {"viewport": {"width": 1100, "height": 900}})
    page.click("a[href='set_up.html']")
    assert page.locator(".rows tbody tr").count() == 16
    assert page.eval_on_selector(".rows", "(rows) => rows.scrollWidth - rows.clientWidth") == 0
    for paper in ("Letter", "A4"):
        (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert "Very likely" in " ".join(sheet.extract_text().split())


def test_the_pages_in_a_browser(browser, report, tmp_path):
    """It is one test, so that parallel workers do not each start a browser and play a run."""
    page, errors = opened(browser, report, DESKTOP)
    assert page.locator(".body").bounding_box()["width"] > 1200
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    for check in (check_sorting, check_filtering, check_keyboard, check_search, check_paper):
        check(page)
    phone, more_errors = opened(browser, report, PHONE)
    check_phone(phone)
    assert errors + more_errors == []
    check_section_on_a_card(browser, tmp_path / "review")
    check_set_up_card(browser, tmp_path / "robot")
