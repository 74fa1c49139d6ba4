"""Results of experiments as text."""

from simkit.analysis.text_table import text_table
from simkit.report.parts.results import wrapped
from simkit.report.parts.tables import Average, Table


def as_text(table: Table) -> str:
    """A page's table, with a column for each interval and one for the sample size."""
    titles: list[str] = []
    right: list[int] = []
    estimates = [column for column in table.columns if isinstance(column, Average)]
    for column in table.columns:
        for title in [column.title, *["95% interval"] * (column in estimates)]:
            right += [len(titles)] * column.numeric
            titles.append(title[0].lower() + title[1:])
    rows = []
    for cells in table.rows():
        texts = [t for c, cell in cells for t in [cell.text, *[cell.interval] * (c in estimates)]]
        sizes = [cell.size.removeprefix("n = ") for column, cell in cells if column in estimates]
        rows.append([*texts, sizes[0]])
    return text_table([*titles, "n"], rows, [*right, len(titles)])


def notice_text(notice: str) -> str:
    """A result's caveats, as the paragraphs to print before it."""
    return "".join(f"\n{wrapped(line)}\n" for line in notice.splitlines())
