"""What the model knows about a moment."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def features(times: Array, season: Array) -> Array:
    """The inputs (rows, any number) for past and future times alike.

    Times are in years since the last reading. `season` is the part of the year gone, from 0 to 1.
    """
    angle = 2 * np.pi * season
    return np.column_stack([np.ones_like(times), times / 10, np.sin(angle), np.cos(angle)])
