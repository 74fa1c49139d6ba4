"""Small pieces of HTML for Jupyter. Whatever is not one of these is escaped."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup


def paragraph(text: str, bold: bool = False) -> Markup:
    """Lines keep their breaks."""
    style = "white-space: pre-wrap" + "; font-weight: bold" * bold
    return Markup('<p style="{}">{}</p>').format(style, text)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """A header and rows."""
    head = Markup().join(Markup("<th>{}</th>").format(column) for column in columns)
    cells = (Markup().join(Markup("<td>{}</td>").format(cell) for cell in row) for row in rows)
    body = Markup().join(Markup("<tr>{}</tr>").format(row) for row in cells)
    return Markup("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>").format(head, body)


def block(*pieces: Markup) -> str:
    """What `_repr_html_` returns."""
    return str(Markup("<div>{}</div>").format(Markup().join(pieces)))
