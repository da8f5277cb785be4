"""Small linear models, written as dense lists or drawn at random."""

import numpy as np
from scipy.sparse import csr_array

from citeweave.optimization.linear import Axis, Group, LinearModel

INF = np.inf


def linear(cost, rows=(), bounds=None, *, integer=(), sense="minimize", offset=0.0):
    """Each row is `(lower, coefficients, upper)`. They are r0, r1..., over x0, x1..."""
    width = len(cost)
    bounds = [(0, INF)] * width if bounds is None else bounds
    dense = np.array([row[1] for row in rows], float).reshape(len(rows), width)
    return LinearModel(
        name="example",
        sense=sense,
        cost=np.array(cost, float),
        offset=offset,
        matrix=csr_array(dense),
        variables=_axis("x", bounds),
        rows=_axis("r", rows),
        integer=np.isin(np.arange(width), integer),
    )


def drawn(seed, *, integers):
    """With every kind of row and bound. It may be infeasible or unbounded."""
    random = np.random.default_rng(seed)
    height, width = random.integers(1, 7, 2)

    def limits():
        low, high = np.sort(random.integers(-8, 9, 2))
        kinds = [(0, INF), (low, INF), (-INF, high), (low, high), (low, low), (-INF, INF)]
        return kinds[random.choice(6, p=[0.25, 0.2, 0.25, 0.15, 0.08, 0.07])]

    entries = random.integers(-4, 5, (height, width)) * (random.random((height, width)) < 0.7)
    sides = [limits() for _ in entries]
    return linear(
        random.integers(-5, 6, width),
        [(low, row, high) for row, (low, high) in zip(entries, sides, strict=True)],
        [limits() for _ in range(width)],
        integer=np.flatnonzero(random.random(width) < 0.6 * integers),
        sense=["minimize", "maximize"][seed % 2],
        offset=float(random.integers(-2, 3)),
    )


def market_split(*, slack):
    """Far too hard to finish. With slack a solution is easy to find, and without, it is not."""
    weights = np.random.default_rng(0).integers(0, 100, (6, 50))
    spare = np.hstack([np.eye(6), -np.eye(6)]) * slack
    rows = [(w.sum() // 2, [*w, *s], w.sum() // 2) for w, s in zip(weights, spare, strict=True)]
    return linear([0] * 50 + [1] * 12, rows, [(0, 1)] * 50 + [(0, INF)] * 12, integer=range(50))


def _axis(prefix, limits):
    return Axis(
        [Group(f"{prefix}{number}", 1) for number in range(len(limits))],
        np.array([each[0] for each in limits], float),
        np.array([each[-1] for each in limits], float),
    )
