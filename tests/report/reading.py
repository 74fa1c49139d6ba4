"""Reads a report as a browser and a spreadsheet would."""

import base64
import csv
from html.parser import HTMLParser
from unittest import mock
from xml.etree import ElementTree

from simkit.report.parts import canvas, sections


def rendering():
    """Within this, pages get their real images. Elsewhere in the tests those are blank."""
    return mock.patch.object(sections, "to_svg", canvas.to_svg)


class Page(HTMLParser):
    """`text` is what shows; `tables` holds each name's tables, as rows of cell texts."""

    def __init__(self, path):
        super().__init__()
        self.path, self.elements, self.tables = path, [], {}
        self._words, self._hidden, self._rows, self._in_cell = [], False, [], False
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self._hidden = tag in ("script", "style")
        if "data-table" in dict(attributes):
            self._rows = []
            self.tables.setdefault(dict(attributes)["data-table"], []).append(self._rows)
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("th", "td"):
            self._rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._hidden = False
        self._in_cell &= tag not in ("th", "td")

    def handle_data(self, data):
        if not self._hidden:
            self._words.append(data)
        if self._in_cell:
            self._rows[-1][-1] += data

    def figures(self):
        """The texts in each figure, of a page that was written within `rendering`."""
        sources = (attributes["src"] for tag, attributes in self.elements if tag == "img")
        images = (ElementTree.fromstring(base64.b64decode(s.split(",")[1])) for s in sources)
        return [[text.text for text in image.iterfind(".//{*}text")] for image in images]

    def csv(self, name):
        with (self.path.parent / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
