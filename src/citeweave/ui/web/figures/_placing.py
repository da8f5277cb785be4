"""Where the citation map's dots and labels go, in pixels of the narrowest screen.

On a wider screen the dots move apart and the text keeps its size, so nothing comes to overlap.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

Points = NDArray[np.float64]

WIDTH, HEIGHT = 320, 480
_FRAME = np.array([WIDTH, HEIGHT])
_GAP = 5
_SURELY_LABELLED = 12
_ROUNDS = 100
_LINE_HEIGHT = 15
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))


def place_dots(links: Sequence[tuple[int, int]], diameters: Points, widths: Points) -> Points:
    """The first few dots keep room above them for their labels, which are `widths` wide."""
    adjacent = np.zeros((len(diameters), len(diameters)))
    for one, other in links:
        adjacent[one, other] = adjacent[other, one] = 1
    boxes = np.column_stack([diameters, diameters])
    lifts = np.zeros_like(boxes)
    boxes[:_SURELY_LABELLED, 0] = np.maximum(widths, diameters)[:_SURELY_LABELLED]
    boxes[:_SURELY_LABELLED, 1] += _LINE_HEIGHT + 1
    lifts[:_SURELY_LABELLED, 1] = (_LINE_HEIGHT + 1) / 2
    centres = _parted(_fitted(_by_distance(adjacent)), boxes + _GAP)
    return (centres - lifts).round(1)


def _by_distance(adjacent: Points) -> Points:
    """Distances follow the number of citations between papers, by stress majorisation."""
    # Longer links round a much-cited paper leave room for its citers.
    degrees = np.sqrt(adjacent.sum(axis=0))
    wanted = shortest_path(adjacent * (degrees[:, None] + degrees), directed=False)
    wanted[np.isinf(wanted)] = max(wanted[np.isfinite(wanted)].max() * 0.8, 3)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    points = _start(wanted)
    for _ in range(_ROUNDS * (len(points) > 1)):
        offsets = points[:, None] - points
        directions = offsets / np.linalg.norm(offsets, axis=2, keepdims=True).clip(1e-9)
        pulled = (weights[..., None] * (points + wanted[..., None] * directions)).sum(axis=1)
        points = (points + pulled / weights.sum(axis=1, keepdims=True)) / 2
    return points


def _start(distances: Points) -> Points:
    """Classical scaling, with a fixed jitter to part papers that have the same links."""
    squared = distances**2
    centred = squared.mean(axis=0) + squared.mean(axis=1, keepdims=True) - squared - squared.mean()
    values, vectors = np.linalg.eigh(centred / 2)
    points = np.random.default_rng(0).normal(scale=0.1, size=(len(distances), 2))
    points[:, : len(values)] += (vectors * np.sqrt(values.clip(0)))[:, -2:]
    return points


def _fitted(points: Points) -> Points:
    """Half by rank, so that a few outliers do not squeeze the rest into the middle."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    by_place = (points - middle) / np.ptp(points, axis=0).clip(1)
    by_rank = (points.argsort(axis=0).argsort(axis=0) + 0.5) / len(points) - 0.5
    fitted: Points = _FRAME * (0.5 + 0.45 * (by_place + by_rank))
    return fitted


def _parted(centres: Points, boxes: Points) -> Points:
    """Overlapping boxes push each other apart, the shorter way."""
    reach = (boxes[:, None] + boxes) / 2
    # Two boxes pressed against the frame can be level; the earlier one then goes up or right.
    nudge = 1e-6 * np.sign(np.arange(len(boxes)) - np.arange(len(boxes))[:, None])[..., None]
    for _ in range(_ROUNDS):
        offsets = centres[:, None] - centres + nudge
        overlaps = (reach - abs(offsets)).clip(0)
        pushes = overlaps * np.sign(offsets) * (overlaps <= overlaps[..., ::-1])
        centres = (centres + pushes.sum(axis=1) / 2).clip(boxes / 2, _FRAME - boxes / 2)
        if abs(pushes).max() < 1:
            break
    return centres


def place_labels(
    points: Points, diameters: Points, widths: Points
) -> dict[int, tuple[float, float]]:
    """How far from its dot each label's centre goes. Earlier ones win; some find no room."""
    centres, sizes = points, np.column_stack([diameters, diameters])
    owners = list(range(len(points)))
    shifts = {}
    for at, width in enumerate(widths):
        size = np.array([width, _LINE_HEIGHT])
        for side in _SIDES:
            shift = np.array(side) * ((size + diameters[at]) / 2 + 1)
            centre = points[at] + shift
            inside = (centre >= size / 2).all() and (centre + size / 2 <= _FRAME).all()
            reach, apart = (sizes + size) / 2, centre - centres
            # Two things that are clear only by having passed each other collide when widened.
            passed = apart[:, 0] * (points[at, 0] - points[owners, 0]) < 0
            level = abs(apart[:, 1]) < reach[:, 1]
            if inside and not (level & (passed | (abs(apart[:, 0]) < reach[:, 0]))).any():
                centres, sizes = np.vstack([centres, centre]), np.vstack([sizes, size])
                owners.append(at)
                shifts[at] = (float(shift[0]), float(shift[1]))
                break
    return shifts
