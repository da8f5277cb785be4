"""How remembered examples join the new ones."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_REPLAYED = 2


def batch(
    x: Array,
    labels: NDArray[np.int64],
    old_x: Array,
    old_labels: NDArray[np.int64],
    rng: np.random.Generator,
) -> tuple[Array, NDArray[np.int64]]:
    """The inputs and labels for one step, from some new rows and the memory, which may be empty."""
    rows = rng.permutation(len(old_x))[:_REPLAYED]
    return np.concatenate([x, old_x[rows]]), np.concatenate([labels, old_labels[rows]])
