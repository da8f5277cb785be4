"""The heaviest citation path between two papers, within a limit on hops."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeweave.retrieval.algorithms.corridors import Corridor

# Only a dense knot of papers that all cite each other comes near this.
_MAX_STEPS = 200_000


class Path(NamedTuple):
    papers: list[int]
    """Origin first; each cites the one before."""
    proven_best: bool


def heaviest_path(way: Corridor, weights: NDArray[np.float64]) -> Path:
    """The path whose members' `weights` sum highest. No paper appears twice.

    This is branch and bound. The bound is the best walk, which may repeat papers, so without
    cycles there is nothing to branch on.
    """
    bounds = _best_walks(way, weights)
    if walk := _best_walk_if_simple(way, bounds):
        return Path(way.members[walk].tolist(), proven_best=True)
    starts, following = way.leads_to.indptr, way.leads_to.indices
    best: list[int] = []
    best_weight, steps = -np.inf, 0
    stack = [(np.inf, 0.0, [way.origin])]
    while stack and (steps < _MAX_STEPS or not best):
        bound, weight, path = stack.pop()
        steps += 1
        if bound <= best_weight + 1e-9:
            continue
        if path[-1] == way.result:
            best, best_weight = path, weight
            continue
        options = following[starts[path[-1]] : starts[path[-1] + 1]]
        reachable = weight + bounds[way.max_hops - len(path), options]
        # The most promising goes on top; among equals, the one that ends the path.
        for at in np.lexsort((-options, options == way.result, reachable)):
            if reachable[at] > best_weight and (member := int(options[at])) not in path:
                stack.append((reachable[at], weight + weights[member], [*path, member]))
    return Path(way.members[best].tolist(), proven_best=not stack)


def _best_walk_if_simple(way: Corridor, bounds: NDArray[np.float64]) -> list[int] | None:
    starts, following = way.leads_to.indptr, way.leads_to.indices
    walk = [way.origin]
    while walk[-1] != way.result:
        options = following[starts[walk[-1]] : starts[walk[-1] + 1]]
        ahead = bounds[way.max_hops - len(walk)].take(options)
        best = options[ahead == ahead.max()]
        member = way.result if way.result in best else int(best[0])
        if member in walk:
            return None
        walk.append(member)
    return walk


def _best_walks(way: Corridor, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """`[h, m]`: the heaviest walk from member m, itself included, to the result within h hops."""
    starts, following = way.leads_to.indptr, way.leads_to.indices
    leading = np.flatnonzero(starts[1:] > starts[:-1])
    firsts, own = starts[leading], weights[leading]
    walks = np.full((way.max_hops, len(weights)), -np.inf)
    for hops in range(way.max_hops):
        if hops:
            walks[hops, leading] = own + np.maximum.reduceat(
                walks[hops - 1].take(following), firsts
            )
        walks[hops, way.result] = weights[way.result]
        walks[hops, way.origin] = -np.inf
    return walks
