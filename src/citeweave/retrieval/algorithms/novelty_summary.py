"""From the counts of a paper's pairs to its percentile, and to the pairs shown as evidence."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeweave.retrieval.algorithms.compiling import run, subroutine

Numbers = NDArray[np.int32]
Floats = NDArray[np.float64]

_QUANTILE = 0.1
# The lowest z-scores are gathered until there are this many times more than are wanted.
_ROOM = 3


class Part(NamedTuple):
    starts: Numbers
    """Of some papers' lists in the next two arrays."""
    cited: Numbers
    citations: Numbers
    """How often each reference had been cited before."""
    titled: NDArray[np.bool_]
    """For every key."""
    chances: Floats
    together: Numbers


def summarise(part: Part) -> tuple[Floats, Numbers]:
    """Each paper's 10th percentile, and its two most unusual pairs, as `Novelties` has them."""
    papers, longest = len(part.chances), int(np.diff(part.starts).max())
    z, unusual = np.empty(papers), np.zeros((papers, 2, 5), dtype=np.int32)
    room = np.empty(int(longest * longest / 2 * _QUANTILE + 3) * _ROOM)
    run(_summarise, 4 * len(part.together), part, room, z, unusual)
    return z, unusual


def _summarise(part: Part, room: Floats, percentiles: Floats, unusual: Numbers) -> None:
    pair = 0
    for paper in range(len(percentiles)):
        start, end = int(part.starts[paper]), int(part.starts[paper + 1])
        position = ((end - start) * (end - start - 1) // 2 - 1) * _QUANTILE
        above = int(position) + 1
        lowest, gathered, bar = room[: (above + 1) * _ROOM], 0, math.inf
        # A pair of bare DOIs tells a reader nothing, so pairs with titles go first.
        best = runner_up = (2, 0.0, 0, 0, 0)
        for one in range(start, end):
            for other in range(one + 1, end):
                expected = float(part.citations[one]) * part.citations[other] * part.chances[paper]
                # Under the null model a count is close to Poisson, whose variance is its mean.
                z = (part.together[pair] - expected) / math.sqrt(expected)
                lowest[gathered] = z
                gathered += z < bar
                if gathered == len(lowest):
                    bar, gathered = _select(lowest, above), above + 1
                if z < 0 and (runner_up[0] or z < runner_up[1]):
                    is_titled = part.titled[part.cited[one]] and part.titled[part.cited[other]]
                    found = (0 if is_titled else 1, z, one, other, pair)
                    if found < runner_up:
                        best, runner_up = (found, best) if found < best else (best, found)
                pair += 1
        upper, lower = _select(lowest[:gathered], above), _select(lowest[:above], above - 1)
        percentiles[paper] = lower + (upper - lower) * (position - int(position))
        _describe(part, best, unusual[paper, 0])
        _describe(part, runner_up, unusual[paper, 1])


@subroutine
def _select(values: Floats, place: int) -> float:
    """Hoare's quickselect: put at `place` the value that sorts there, with none higher before."""
    first, last = 0, len(values) - 1
    while first < last:
        # Off centre, since the middle of a run that rises and falls is its worst pivot.
        pivot, low, high = values[first + (last - first) * 5 // 13], first, last
        while low <= high:
            while values[low] < pivot:
                low += 1
            while values[high] > pivot:
                high -= 1
            if low <= high:
                values[low], values[high] = values[high], values[low]
                low, high = low + 1, high - 1
        first, last = low if high < place else first, high if place < low else last
    return float(values[place])


@subroutine
def _describe(part: Part, found: tuple[int, float, int, int, int], row: Numbers) -> None:
    _, z, one, other, pair = found
    if z < 0:
        row[0], row[1] = part.cited[one], part.cited[other]
        row[2], row[3], row[4] = part.citations[one], part.citations[other], part.together[pair]
