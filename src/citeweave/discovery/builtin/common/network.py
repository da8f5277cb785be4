"""The neural network, with its own gradient."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_HIDDEN = 48


def initialise(inputs: int, outputs: int, rng: np.random.Generator) -> list[Array]:
    """The first weights: any number of arrays, of any shapes."""
    first = rng.normal(size=(inputs, _HIDDEN)) / np.sqrt(inputs)
    second = 0.1 * rng.normal(size=(_HIDDEN, outputs)) / np.sqrt(_HIDDEN)
    return [first, np.zeros(_HIDDEN), second, np.zeros(outputs)]


def forward(weights: list[Array], x: Array) -> tuple[Array, list[Array]]:
    """For x (rows, inputs): the outputs (rows, outputs), and whatever `backward` will need."""
    hidden = np.tanh(x @ weights[0] + weights[1])
    return hidden @ weights[2] + weights[3], [x, hidden]


def backward(weights: list[Array], kept: list[Array], slope: Array) -> list[Array]:
    """The loss's gradient for each array of weights, given its gradient for the outputs."""
    x, hidden = kept
    inner = (slope @ weights[2].T) * (1 - hidden**2)
    return [x.T @ inner, inner.sum(axis=0), hidden.T @ slope, slope.sum(axis=0)]
