"""The interval of a rate whose rows come in clusters. It needs only NumPy, which loads fast."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

ALPHA = 0.05
Floats = NDArray[np.float64]


def critical(alpha: float = ALPHA) -> float:
    """The standard errors on each side of an interval that misses with this chance."""
    return NormalDist().inv_cdf(1 - alpha / 2)


def residual_sum_of_squares(
    mean: float | Floats,
    total_squares: float | Floats,
    products: float | Floats,
    size_squares: float | Floats,
) -> Floats:
    """The sum over deals of (total - mean * size) squared, from sums that need no mean."""
    squares: Floats = np.maximum(total_squares - 2 * mean * products + mean**2 * size_squares, 0)
    return squares


def clustered_wilson(
    rate: ArrayLike,
    deals: ArrayLike,
    size: ArrayLike,
    size_squares: ArrayLike,
    residual_squares: ArrayLike,
    alpha: float = ALPHA,
) -> tuple[Floats, Floats]:
    """Wilson's interval, on the number of independent rows that would be as precise.

    `size` and `size_squares` sum each deal's rows and their square, and `residual_squares` the
    square of how far its total lies from what the rate expects of it.

    A few deals can agree by chance, so the design effect counts one deal as if its rows were copies
    of each other. At 0 or 1 there is no variance to go by, and every deal counts so. With one row
    to a deal, this is Wilson's interval itself.
    """
    rate, deals, size, size_squares, residual_squares = (
        np.asarray(value, np.float64)
        for value in (rate, deals, size, size_squares, residual_squares)
    )
    spread = rate * (1 - rate)
    with np.errstate(divide="ignore", invalid="ignore"):
        relative = (residual_squares / spread * (deals - 1) + size_squares) / deals
    effective = size**2 / np.where(spread > 0, relative, size_squares)
    pull = critical(alpha) ** 2 / effective
    centre = (rate + pull / 2) / (1 + pull)
    half_width = np.sqrt(pull * spread + pull**2 / 4) / (1 + pull)
    return np.clip(centre - half_width, 0, rate), np.clip(centre + half_width, rate, 1)
