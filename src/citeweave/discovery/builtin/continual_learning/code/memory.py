"""Which examples are remembered for later stages."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def choose(
    x: Array,
    labels: NDArray[np.int64],
    stages: NDArray[np.int64],
    room: int,
    rng: np.random.Generator,
) -> NDArray[np.int64]:
    """The numbers of at most `room` rows to keep.

    The rows are those remembered so far and those of this stage. `stages` says when each came.
    """
    shares = 1 / np.bincount(stages)[stages]
    return rng.choice(len(x), min(room, len(x)), replace=False, p=shares / shares.sum())
