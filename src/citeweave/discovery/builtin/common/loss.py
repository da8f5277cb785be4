"""What a classifier's training minimises."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def gradient(logits: Array, labels: NDArray[np.int64]) -> Array:
    """The gradient of the batch's mean loss for the logits (rows, classes), in the same shape."""
    chances: Array = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    chances[np.arange(len(labels)), labels] -= 1
    return chances / len(labels)
