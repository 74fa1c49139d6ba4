"""An explained game as text."""

import polars as pl

from simkit.lab.chances import Explanation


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
