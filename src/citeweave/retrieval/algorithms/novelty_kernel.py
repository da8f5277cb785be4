"""How often earlier papers cited each pair of a target's references, and what that comes to.

Pairs are laid out target after target, each target's in the order of `itertools.combinations`.
Each work's citers are walked from the earliest, tallying what else they cite, and a target reads
its pairs with that work off the tally when its year comes. The cost is that of listing the pairs.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from citeweave.retrieval.algorithms.compiling import run, subroutine
from citeweave.retrieval.algorithms.tiles import Tile, row_sums, runs

Numbers = NDArray[np.int32]

# About a tenth of a second.
STEPS_PER_PART = 10_000_000


class Citations(NamedTuple):
    """Reference lists, and for each work the places where they cite it, earliest first."""

    list_starts: Numbers
    cited: NDArray[np.uint32]
    work_starts: Numbers
    citers: Numbers
    places: Numbers


class Part(NamedTuple):
    """The pairs whose first work is in a range. Parts fill in different places of `together`."""

    first_work: int
    last_work: int
    targets: Citations
    others: Citations
    earlier: Numbers
    """For each target, how many of the others are from an earlier year."""
    pair_ends: NDArray[np.int64]
    together: Numbers
    steps: float


def pair_counts(lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    return lengths.astype(np.int64) * (lengths - 1) // 2


def parts_of(tile: Tile, together: Numbers) -> Iterator[Part]:
    """`together` has a zero for each pair."""
    targets, target_steps = _citations(tile.targets.cites)
    others, other_steps = _citations(tile.others.cites)
    earlier = np.searchsorted(tile.others.years, tile.targets.years).astype(np.int32)
    pair_ends = np.cumsum(pair_counts(np.diff(targets.list_starts)))
    steps = target_steps + other_steps
    for span in runs(steps, STEPS_PER_PART):
        cost = steps[span].sum()
        yield Part(span.start, span.stop, targets, others, earlier, pair_ends, together, cost)


def count_part(part: Part) -> float:
    """Returns the share of the works that are done once it is."""
    works = len(part.targets.work_starts) - 1
    run(_count, part.steps, *part[:-1], np.zeros(works, dtype=np.int32))
    return part.last_work / works


def count_tile(tile: Tile) -> tuple[Numbers, Numbers]:
    """The pairs that were cited together at all, and how often."""
    together = np.zeros(pair_counts(np.diff(tile.targets.cites.indptr)).sum(), dtype=np.int32)
    for part in parts_of(tile, together):
        count_part(part)
    pairs = np.flatnonzero(together).astype(np.int32)
    return pairs, together[pairs]


def _citations(cites: csr_array) -> tuple[Citations, NDArray[np.float64]]:
    """With the steps that each work takes."""
    starts, cited = np.asarray(cites.indptr, np.int32), np.asarray(cites.indices, np.int32)
    places = np.arange(len(cited), dtype=np.int32)
    by_work = csr_array((places, cited, starts), shape=cites.shape).T.tocsr()
    steps = row_sums(by_work, starts[1:][by_work.indices] - by_work.data)
    found = Citations(starts, cited.view(np.uint32), by_work.indptr, by_work.indices, by_work.data)
    return found, steps


def _count(
    first_work: int,
    last_work: int,
    targets: Citations,
    others: Citations,
    earlier: Numbers,
    pair_ends: NDArray[np.int64],
    together: Numbers,
    tally: Numbers,
) -> None:
    for work in range(first_work, last_work):
        # Tallies count up from a floor that rises with each work, so they never need clearing.
        floor = walked = others.work_starts[work]
        for at in range(targets.work_starts[work], targets.work_starts[work + 1]):
            target = targets.citers[at]
            partners = _cited_after(targets, at)
            while walked < others.work_starts[work + 1] and others.citers[walked] < earlier[target]:
                for partner in _cited_after(others, walked):
                    tally[partner] = max(tally[partner], floor) + 1
                walked += 1
            if walked > floor:
                # A list's pairs end with runs of 3, 2 and 1.
                found = together[pair_ends[target] - len(partners) * (len(partners) + 1) // 2 :]
                for pair in range(len(partners)):
                    found[pair] = max(tally[partners[pair]] - floor, 0)


@subroutine
def _cited_after(lists: Citations, at: int) -> NDArray[np.uint32]:
    """The rest of the list that a citation is in."""
    return lists.cited[lists.places[at] + 1 : lists.list_starts[lists.citers[at] + 1]]
