"""Finding the point that is most worth trying."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_CANDIDATES = 500


def next_point(
    worth: Callable[[Array], Array], points: Array, values: Array, rng: np.random.Generator
) -> Array:
    """One point (dimensions,) in the unit cube, given all that have been tried.

    `worth` rates any number of candidates (rows, dimensions), and costs none of the budget.
    """
    candidates = rng.random((_CANDIDATES, points.shape[1]))
    return np.asarray(candidates[worth(candidates).argmax()])
