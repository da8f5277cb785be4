"""How gradients change the weights."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_RATE = 0.05
_MOMENTUM = 0.9


class Optimiser:
    def __init__(self, weights: list[Array]) -> None:
        """Called once for each network, before it is trained."""
        self._velocities = [np.zeros_like(each) for each in weights]

    def step(self, weights: list[Array], gradients: list[Array], progress: float) -> list[Array]:
        """The new weights. `progress` goes from 0 to 1 over the training."""
        self._velocities = [
            _MOMENTUM * velocity - _RATE * gradient
            for velocity, gradient in zip(self._velocities, gradients, strict=True)
        ]
        return [each + velocity for each, velocity in zip(weights, self._velocities, strict=True)]
