"""Fonts for names in scripts that matplotlib's own font lacks, such as Japanese."""

import functools

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

USUAL = "DejaVu Sans"


def _lacking(path: str, letters: str) -> str:
    font = font_manager.get_font(path)
    return "".join(c for c in letters if c.isprintable() and not font.get_char_index(ord(c)))


def foreign_texts(figure: Figure) -> dict[Text, str]:
    """Each text that the usual font cannot draw, and the letters that it lacks."""
    usual = font_manager.findfont(USUAL)
    for axes in figure.axes:
        # Ticks have no text until they are drawn or asked for it.
        axes.get_xticklabels()
        axes.get_yticklabels()
    return {t: lacks for t in figure.findobj(Text) if (lacks := _lacking(usual, t.get_text()))}


@functools.cache
def _family_with(letters: str) -> str | None:
    for entry in font_manager.fontManager.ttflist:
        # This one has an empty box for every letter.
        if entry.name.replace(" ", "").lstrip(".").startswith("LastResort"):
            continue
        try:
            if not _lacking(entry.fname, letters):
                return str(entry.name)
        except (OSError, RuntimeError):
            continue
    return None


def borrow_fonts(figure: Figure) -> list[str]:
    """Give each text an installed font that has its letters. Returns those that none can draw."""
    lost = []
    for text, letters in foreign_texts(figure).items():
        if family := _family_with(letters):
            text.set_fontfamily([USUAL, family])
        else:
            lost.append(text.get_text())
    return list(dict.fromkeys(lost))
