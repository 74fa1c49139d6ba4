"""The SOAP optimiser: Adam in the eigenbasis of each layer's gradients.

The net's inputs are strongly correlated, and rotating the basis undoes that.
"""

import numpy as np

from .shape import Matrix

BETA_1 = 0.9
BETA_2 = 0.99
STEPS_BETWEEN_ROTATIONS = 100
STEPS_BETWEEN_SAMPLES = 3
DAMPING = 0.005


def _eigenvectors(covariance: Matrix) -> Matrix:
    return np.linalg.eigh(covariance.astype(np.float64))[1].astype(np.float32)


class Optimiser:
    """For one layer. Its whole state is the arrays in `vars()`, which checkpoints hold by name.

    The spreads are the covariances of the gradients, and the axes their eigenvectors. `mean` and
    `square` are Adam's two moments.
    """

    def __init__(self, rows: int, width: int) -> None:
        self.row_spread = np.zeros((rows, rows), np.float32)
        self.column_spread = np.zeros((width, width), np.float32)
        self.row_axes = np.eye(rows, dtype=np.float32)
        self.column_axes = np.eye(width, dtype=np.float32)
        self.mean = np.zeros((rows, width), np.float32)
        self.square = np.zeros((rows, width), np.float32)

    def _rotate_basis(self) -> None:
        rows, columns = _eigenvectors(self.row_spread), _eigenvectors(self.column_spread)
        left, right = rows.T @ self.row_axes, self.column_axes.T @ columns
        self.mean = left @ self.mean @ right
        self.square = np.square(left) @ self.square @ np.square(right)
        self.row_axes, self.column_axes = rows, columns
        self.row_spread *= 0.7
        self.column_spread *= 0.7

    def direction(self, gradients: Matrix, step: int) -> Matrix:
        """Which way to move at this step, counted from 1, with each number about 1 at most."""
        if step % STEPS_BETWEEN_SAMPLES == 0 or step < STEPS_BETWEEN_ROTATIONS:
            self.row_spread += gradients @ gradients.T
            self.column_spread += gradients.T @ gradients
        if step % STEPS_BETWEEN_ROTATIONS == 0 or step in (4, 12, 40):
            self._rotate_basis()
        rotated = self.row_axes.T @ gradients @ self.column_axes
        self.mean += (1 - BETA_1) * (rotated - self.mean)
        self.square += (1 - BETA_2) * (np.square(rotated) - self.square)
        size = np.sqrt(self.square / (1 - BETA_2**step))
        size += DAMPING * size.mean() + 1e-12
        moved: Matrix = self.row_axes @ (self.mean / size) @ self.column_axes.T
        return moved
