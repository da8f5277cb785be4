"""Breadth-first search that touches only the papers it reaches."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from citeweave.graph_store.graph import Links
from citeweave.graph_store.protocol import Keys, Mask


class Search:
    """From one key along some links, a level at a time."""

    def __init__(self, links: Links, start: int) -> None:
        self._links = links
        self.levels = [np.array([start])]
        self.marks = np.zeros(links.shape[0], dtype=np.uint8)
        """For every key, 1 more than its level; 0 until it is reached."""
        self.marks[start] = 1

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    def cost(self) -> int:
        """How many links the next level takes."""
        starts, level = self._links.indptr, self.levels[-1]
        return int((starts.take(level + 1) - starts.take(level)).sum())

    def has_within(self, hops: int, keys: NDArray[np.integer]) -> Mask:
        # An unreached key's 0 wraps around to 255.
        return self.marks.take(keys) - np.uint8(1) <= hops

    def ahead(self) -> NDArray[np.int32]:
        """Where the last level's links lead, with repeats."""
        return follow(self._links, self.levels[-1])[0]

    def add_level(self, keys: NDArray[np.integer]) -> Keys:
        """Those of the keys that are new."""
        level = distinct(keys[self.marks.take(keys) == 0])
        self.levels.append(level)
        self.marks[level] = len(self.levels)
        return level


def levels_from(links: Links, start: int, limit: int) -> Iterator[Keys]:
    """The keys that are 1, 2 and so on up to `limit` links away, until there are none."""
    search = Search(links, start)
    while search.depth < limit and len(level := search.add_level(search.ahead())):
        yield level


def follow(links: Links, keys: Keys) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Where the keys' links lead, one key after another, and how many each key has."""
    starts = links.indptr[keys]
    counts = links.indptr[keys + 1] - starts
    places = (starts - counts.cumsum() + counts).repeat(counts)
    places += np.arange(len(places))
    return links.indices.take(places), counts


def distinct(keys: NDArray[np.integer]) -> Keys:
    """Ascending. This is several times quicker than `np.unique`, which hashes."""
    keys = np.sort(keys)
    is_first = np.ones(len(keys), dtype=bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return keys[is_first].astype(np.int64)
