"""Fits a series, and carries it on."""

import numpy as np
from numpy.typing import NDArray

from . import features, model, weighting

Array = NDArray[np.float64]


class Program:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def forecast(self, years: Array, values: Array, wanted: Array) -> Array:
        every = np.concatenate([years, wanted])
        inputs = features.features(every - years[-1], every % 1)
        middle, spread = float(values.mean()), float(values.std()) or 1.0
        scaled = (values - middle) / spread
        weights = weighting.weights(years - years[-1], scaled.copy())
        past, future = inputs[: len(years)], inputs[len(years) :]
        return middle + spread * model.forecast(past, scaled, weights, future, self.rng)
