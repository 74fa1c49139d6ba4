"""Turning slopes into steps: Adam in the eigenbasis of each layer's slopes (the SOAP method).

The net's inputs are strongly correlated, and turning the axes undoes that.
"""

import numpy as np

from .weights import Matrix

MOMENTUM = 0.9
MEMORY = 0.99
STEPS_BETWEEN_TURNS = 100
STEPS_BETWEEN_SAMPLES = 3
DAMPING = 0.005


def _axes(spread: Matrix) -> Matrix:
    return np.linalg.eigh(spread.astype(np.float64))[1].astype(np.float32)


class Optimiser:
    """For one layer. Its whole state is the arrays in `vars()`."""

    def __init__(self, rows: int, width: int) -> None:
        self.row_spread = np.zeros((rows, rows), np.float32)
        self.column_spread = np.zeros((width, width), np.float32)
        self.row_axes = np.eye(rows, dtype=np.float32)
        self.column_axes = np.eye(width, dtype=np.float32)
        self.mean = np.zeros((rows, width), np.float32)
        self.square = np.zeros((rows, width), np.float32)

    def _turn_axes(self) -> None:
        rows, columns = _axes(self.row_spread), _axes(self.column_spread)
        left, right = rows.T @ self.row_axes, self.column_axes.T @ columns
        self.mean = left @ self.mean @ right
        self.square = np.square(left) @ self.square @ np.square(right)
        self.row_axes, self.column_axes = rows, columns
        self.row_spread *= 0.7
        self.column_spread *= 0.7

    def direction(self, slopes: Matrix, step: int) -> Matrix:
        """Which way to move at this step, counted from 1, with each number about 1 at most."""
        if step % STEPS_BETWEEN_SAMPLES == 0 or step < STEPS_BETWEEN_TURNS:
            self.row_spread += slopes @ slopes.T
            self.column_spread += slopes.T @ slopes
        if step % STEPS_BETWEEN_TURNS == 0 or step in (4, 12, 40):
            self._turn_axes()
        turned = self.row_axes.T @ slopes @ self.column_axes
        self.mean += (1 - MOMENTUM) * (turned - self.mean)
        self.square += (1 - MEMORY) * (np.square(turned) - self.square)
        size = np.sqrt(self.square / (1 - MEMORY**step))
        size += DAMPING * size.mean() + 1e-12
        moved: Matrix = self.row_axes @ (self.mean / size) @ self.column_axes.T
        return moved
