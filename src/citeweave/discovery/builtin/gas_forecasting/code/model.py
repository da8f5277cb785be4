"""Fitting the past, and predicting the future."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_RIDGE = 1e-6


def forecast(
    past: Array, values: Array, weights: Array, future: Array, rng: np.random.Generator
) -> Array:
    """A value for each row of `future`. It and `past` are features, with rows in order of time.

    The values have been scaled to a mean of 0 and a deviation of 1.
    """
    weighted = past.T * weights / weights.sum()
    slopes = np.linalg.solve(weighted @ past + _RIDGE * np.eye(past.shape[1]), weighted @ values)
    return np.asarray(future @ slopes)
