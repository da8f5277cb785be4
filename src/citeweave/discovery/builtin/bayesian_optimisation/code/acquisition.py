"""How much a point is worth trying."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_BOLDNESS = 2.0


def worth(mean: Array, deviation: Array, best: float, progress: float) -> Array:
    """Higher for a better point to try, though the objective is minimised.

    `best` is the lowest value so far, and `progress` the share of the budget that is spent.
    """
    return best - mean + _BOLDNESS * deviation
