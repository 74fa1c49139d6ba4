"""Results of experiments as text."""

import polars as pl

from simkit.analysis.text_table import text_table
from simkit.lab.chances import Explanation
from simkit.report.results import wrapped
from simkit.report.tables import Average, Table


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


def _rate(row: dict[str, float]) -> str:
    return f"{row['win_rate']:4.0%} ({100 * row['win_rate_low']:.0f}-{row['win_rate_high']:.0%})"


def _decision_text(options: pl.DataFrame) -> str:
    first = options.row(0, named=True)
    lines = [f"  Seat {first['seat']}, {first['kind'].replace('_', ' ')}"]
    for row in options.iter_rows(named=True):
        worse = "  clearly behind" * (row["gap_high"] < 0)
        lines.append(f"   {'>' if row['chosen'] else ' '} {_rate(row):15} {row['option']}{worse}")
    return "\n".join(lines)


def explanation_text(explanation: Explanation) -> str:
    """Round by round: each seat's chances, then each decision's options."""
    lines = [
        f"Winning chances, with 95% intervals, from games finished by "
        f"{', '.join(dict.fromkeys(explanation.bots))}. > marks the option taken."
    ]
    if explanation.chances.is_empty():
        return "The game had no decision to explain."
    for (number,), seats in explanation.chances.group_by("round", maintain_order=True):
        chances = (
            f"seat {row['seat']} {_rate(row).strip()}" for row in seats.iter_rows(named=True)
        )
        lines += ["", f"{f'Round {number}' if number else 'Set-up'}: {', '.join(chances)}"]
        if not explanation.options.is_empty():
            steps = explanation.options.filter(round=number).partition_by("step")
            lines += map(_decision_text, steps)
    return "\n".join(lines)
