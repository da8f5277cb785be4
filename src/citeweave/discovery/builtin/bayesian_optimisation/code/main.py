"""Proposes points. The objective is evaluated elsewhere."""

import numpy as np
from numpy.typing import NDArray

from . import acquisition, design, search, surrogate

Array = NDArray[np.float64]


class Program:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def begin(self, dimensions: int, budget: int) -> Array:
        self.budget = budget
        return design.first_points(dimensions, budget, self.rng)

    def propose(self, points: Array, values: Array) -> Array:
        scaled = (values - values.mean()) / (values.std() or 1)
        model = surrogate.Surrogate(points, scaled, self.rng)

        def worth(candidates: Array) -> Array:
            mean, deviation = model.predict(candidates)
            return acquisition.worth(mean, deviation, scaled.min(), len(points) / self.budget)

        return search.next_point(worth, points, scaled, self.rng)
