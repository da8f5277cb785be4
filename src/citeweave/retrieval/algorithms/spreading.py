"""Passing weights along citations, at a cost that follows the links walked, not the library."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citeweave.graph_store.graph import Links
from citeweave.graph_store.protocol import Keys

Values = NDArray[np.float64]

# With more keys than this for each value, sorting the values is quicker than a slot for each key.
_KEYS_A_VALUE = 16


class Weights(NamedTuple):
    """A value for each of some keys, which ascend. Any other key's is 0."""

    keys: Keys
    values: Values

    def of(self, keys: Keys) -> Values:
        if not len(self.keys):
            return np.zeros(len(keys))
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.values[at], 0.0)

    def times(self, factors: ArrayLike) -> "Weights":
        return Weights(self.keys, np.multiply(self.values, factors))

    def shares(self) -> "Weights":
        return self.times(1 / max(float(self.values.sum()), 1e-12))


def summed(keys: NDArray[np.integer], values: Values | None = None) -> Weights:
    """The total of each key's values, or else how often it occurs. No value may be negative."""
    if not len(keys):
        return Weights(np.zeros(0, np.int64), np.zeros(0))
    if keys.max() > _KEYS_A_VALUE * len(keys):
        distinct, places = np.unique(keys, return_inverse=True)
        totals = np.bincount(places, values)
        return Weights(distinct[totals > 0].astype(np.int64), totals[totals > 0].astype(float))
    totals = np.bincount(keys, values)
    distinct = np.flatnonzero(totals > 0)
    return Weights(distinct, totals[distinct].astype(float))


def added(*parts: Weights) -> Weights:
    keys, values = zip(*parts, strict=True)
    return summed(np.concatenate(keys), np.concatenate(values))


def weights_of(values: Mapping[int, float]) -> Weights:
    keys = sorted(values)
    return Weights(np.array(keys, np.int64), np.array([values[key] for key in keys], float))


def spread(links: Links, weights: Weights) -> Weights:
    """Each key gives its weight to every key that it links to."""
    rows = links[weights.keys]
    return summed(rows.indices, np.repeat(weights.values, np.diff(rows.indptr)))


def links_to(links: Links, sources: Keys) -> Weights:
    """How many of the sources link to each key."""
    return summed(links[sources].indices)
