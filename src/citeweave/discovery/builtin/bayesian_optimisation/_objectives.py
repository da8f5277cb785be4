"""Standard test functions, each shown from a different side in every run, and users' tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from citeweave.core.errors import InputError
from citeweave.discovery._domain import Dataset
from citeweave.discovery.builtin._files import (
    columns_as_numbers,
    data_files,
    numbers_in,
    read_arrays,
    read_frame,
)
from citeweave.discovery.builtin._labelled import Array

BUDGET = 36
_MOST_ROWS, _MOST_DIMENSIONS = 100_000, 20


@dataclass(frozen=True)
class Objective:
    dimensions: int
    regret: Callable[[Array], Array]
    """How far the value at each point of the unit cube lies above the minimum."""


@dataclass(frozen=True)
class Function:
    formula: Callable[[Array], Array]
    low: tuple[float, ...] | float
    high: tuple[float, ...] | float
    best: tuple[float, ...]

    def __call__(self, rng: np.random.Generator) -> Objective:
        """Its box is cropped around the minimum, and its axes shuffled and flipped."""
        best = np.array(self.best)
        dimensions, least = len(best), self.formula(best[None])[0]
        ends = best + (np.array([self.low, self.high]).reshape(2, -1) - best) * rng.uniform(
            0.5, 1, (2, dimensions)
        )
        start, end = rng.permuted(ends, axis=0)
        axes = rng.permutation(dimensions)
        return Objective(
            dimensions, lambda x: self.formula(start + (end - start) * x[:, axes]) - least
        )


def _branin(x: Array) -> Array:
    a, b = x.T
    valley = b - 5.1 * a**2 / (4 * np.pi**2) + 5 * a / np.pi - 6
    return np.asarray(valley**2 + 10 * (1 - 1 / (8 * np.pi)) * np.cos(a) + 10)


def _hartmann(x: Array) -> Array:
    steepness = np.array([[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]])
    centres = np.array(
        [[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]]
    )
    wells = np.exp(-(steepness * (x[:, None] - centres / 1e4) ** 2).sum(axis=2))
    return np.asarray(-wells @ [1, 1.2, 3, 3.2])


def _ackley(x: Array) -> Array:
    funnel = np.exp(-0.2 * np.sqrt((x**2).mean(axis=1)))
    return np.asarray(-20 * funnel - np.exp(np.cos(2 * np.pi * x).mean(axis=1)))


def _rosenbrock(x: Array) -> Array:
    return np.asarray((100 * (x[:, 1:] - x[:, :-1] ** 2) ** 2 + (1 - x[:, :-1]) ** 2).sum(axis=1))


def _styblinski_tang(x: Array) -> Array:
    return np.asarray((x**4 - 16 * x**2 + 5 * x).sum(axis=1) / 2)


BRANIN = Function(_branin, (-5, 0), (10, 15), (np.pi, 2.275))
ACKLEY = Function(_ackley, -8, 8, (0,) * 5)
HARTMANN = Function(_hartmann, 0, 1, (0.114614, 0.555649, 0.852547))
ROSENBROCK = Function(_rosenbrock, -2, 2, (1,) * 4)
STYBLINSKI_TANG = Function(_styblinski_tang, -5, 5, (-2.903534,) * 3)


def read_trials(path: Path) -> Mapping[str, Dataset]:
    """Each row holds settings and then their result. A point has the result of the nearest row."""
    return {name: _tabulated(file) for name, file in data_files(path).items()}


def _tabulated(file: Path) -> Dataset:
    from scipy.spatial import KDTree
    from scipy.stats import rankdata

    arrays = read_arrays(file)
    if arrays:
        rows = numbers_in(file, next(iter(arrays.values())))
    else:
        rows = columns_as_numbers(file, read_frame(file))
    if rows.ndim != 2 or not 2 <= rows.shape[1] <= _MOST_DIMENSIONS + 1:
        raise InputError(f"{file} must have 1 to {_MOST_DIMENSIONS} settings a row, then a result.")
    rows = rows[np.isfinite(rows).all(axis=1)]
    if not 2 * BUDGET <= len(rows) <= _MOST_ROWS:
        raise InputError(f"{file} must have {2 * BUDGET} to {_MOST_ROWS:,} complete rows.")
    # By rank, so that a setting that was tried on a logarithmic grid is spread evenly.
    ranks = rankdata(rows[:, :-1], method="dense", axis=0)
    tree, regrets = KDTree((ranks - 0.5) / ranks.max(axis=0)), rows[:, -1] - rows[:, -1].min()
    dimensions = ranks.shape[1]
    table = Objective(dimensions, lambda x: regrets[tree.query(x)[1]])

    def load(rng: np.random.Generator) -> Objective:
        axes, flips = rng.permutation(dimensions), rng.integers(2, size=dimensions)
        return Objective(dimensions, lambda x: table.regret(abs(flips - x[:, axes])))

    return Dataset(f"your own table of {len(rows):,} trials, {dimensions} dimensions", load)
