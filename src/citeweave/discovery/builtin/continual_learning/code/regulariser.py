"""What holds weights near the values that served earlier stages."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_STRENGTH = 0.02


def importance(earlier: list[Array], gradients: list[list[Array]]) -> list[Array]:
    """How much each weight matters now that a stage is over, in the shapes of the weights.

    `earlier` is the previous answer, or zeros. `gradients` are those of the stage's batches, taken
    at its final weights.
    """
    squares = [np.mean(np.square(each), axis=0) for each in zip(*gradients, strict=True)]
    return [old + new / (new.max() + 1e-12) for old, new in zip(earlier, squares, strict=True)]


def pull(weights: list[Array], anchors: list[Array], matters: list[Array]) -> list[Array]:
    """What is added to each gradient. `anchors` are the weights as this stage began."""
    return [_STRENGTH * m * (w - a) for w, a, m in zip(weights, anchors, matters, strict=True)]
