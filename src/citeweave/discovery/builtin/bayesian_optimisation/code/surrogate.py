"""A model of the objective."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_LENGTH = 0.25
_NOISE = 1e-4


class Surrogate:
    def __init__(self, points: Array, values: Array, rng: np.random.Generator) -> None:
        """Fits all points (rows, dimensions) so far. Values have mean 0 and deviation 1."""
        self._points = points
        self._inverse = np.linalg.inv(_kernel(points, points) + _NOISE * np.eye(len(points)))
        self._weights = self._inverse @ values

    def predict(self, points: Array) -> tuple[Array, Array]:
        """The mean and the standard deviation at each point."""
        likeness = _kernel(points, self._points)
        variance = 1 - ((likeness @ self._inverse) * likeness).sum(axis=1)
        return likeness @ self._weights, np.sqrt(np.maximum(variance, 1e-12))


def _kernel(a: Array, b: Array) -> Array:
    squared = (a**2).sum(axis=1)[:, None] + (b**2).sum(axis=1) - 2 * a @ b.T
    return np.asarray(np.exp(-squared / (2 * _LENGTH**2 * a.shape[1])))
