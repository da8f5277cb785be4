"""The chains of citation that carry most of a review's literature.

A link's weight is its search path count (Hummon and Doreian; Batagelj): how many routes from the
oldest papers to the newest run through it. It counts for more between well-cited papers,
and between distant ones, so that a chain spans the whole period.
"""

from collections import Counter
from collections.abc import Iterable
from math import log1p, sqrt

from citeweave.core.reviews import Lineage

Link = tuple[int, int]

_MOST_PAPERS = 12
_ENOUGH_PAPERS = 10
_LONGEST_PATH = 6
# A path gains a little from papers already drawn, so that it joins them.
_WORTH_OF_A_DRAWN_PAPER = 0.05


def main_paths(links: Iterable[Link]) -> tuple[list[int], Lineage]:
    """The heaviest chain, and a figure of it and the next heaviest.

    Papers are numbered oldest first, and links are (cited, citing). One that points to a higher
    number is left out, so there is no cycle.

    >>> main_paths([(1, 2), (2, 3), (1, 3), (3, 1)])
    ([1, 2, 3], Lineage(papers=[1, 2, 3], links=[(1, 2), (2, 3)]))
    """
    forward = sorted({(cited, citing) for cited, citing in links if cited < citing})
    weights = _weights(forward)
    drawn: set[int] = set()
    first: list[int] = []
    while len(drawn) < _ENOUGH_PAPERS:
        path = _heaviest(weights, drawn)
        if drawn.issuperset(path):
            break
        first = first or path
        drawn.update(path)
    among = [link for link in forward if drawn.issuperset(link)]
    return first, Lineage(papers=sorted(drawn), links=_without_short_cuts(among))


def _weights(links: list[Link]) -> dict[Link, float]:
    arriving: dict[int, int] = {}
    leaving: dict[int, int] = {}
    for cited, citing in links:
        arriving[citing] = arriving.get(citing, 0) + arriving.get(cited, 1)
    for cited, citing in reversed(links):
        leaving[cited] = leaving.get(cited, 0) + leaving.get(citing, 1)
    citers = Counter(cited for cited, _ in links)
    return {
        (a, b): log1p(arriving.get(a, 1) * leaving.get(b, 1))
        * sqrt((citers[a] + citers[b]) * (b - a))
        for a, b in links
    }


def _heaviest(weights: dict[Link, float], drawn: set[int]) -> list[int]:
    """The best chain that still fits in the figure."""

    def worth(paper: int) -> float:
        return _WORTH_OF_A_DRAWN_PAPER if paper in drawn else 1.0

    # By last paper, and then by the chain's length and how many papers it adds.
    best: dict[int, dict[tuple[int, int], tuple[float, list[int]]]] = {
        paper: {(1, paper not in drawn): (0.0, [paper])} for link in weights for paper in link
    }
    for (cited, citing), weight in weights.items():
        for (length, added), (total, path) in best[cited].items():
            shape = (length + 1, added + (citing not in drawn))
            if shape[0] <= _LONGEST_PATH and len(drawn) + shape[1] <= _MOST_PAPERS:
                longer = (total + weight * (worth(cited) + worth(citing)), [*path, citing])
                best[citing][shape] = max(best[citing].get(shape, longer), longer)
    chains = [chain for ends in best.values() for chain in ends.values() if chain[1][1:]]
    return max(chains, default=(0.0, []))[1]


def _without_short_cuts(links: list[Link]) -> list[Link]:
    """Less the links that a longer chain implies."""
    beyond: dict[int, set[int]] = {paper: set() for link in links for paper in link}
    for cited, citing in reversed(links):
        beyond[cited] |= {citing} | beyond[citing]
    return [
        (cited, citing)
        for cited, citing in links
        if not any(citing in beyond[between] for between in beyond[cited])
    ]
