"""Where the citation map's dots and labels go, in pixels of the narrowest screen.

On a wider screen the dots move apart and the text keeps its size, so nothing comes to overlap.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

Points = NDArray[np.float64]

WIDTH, HEIGHT = 320, 480
_BORDER = 16
_ROUNDS = 150
_LINE_HEIGHT = 15
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))


def place_dots(links: Sequence[tuple[int, int]], diameters: Points) -> Points:
    """Distances follow the number of citations between papers, by stress majorisation."""
    size = len(diameters)
    adjacent = np.zeros((size, size))
    for one, other in links:
        adjacent[one, other] = adjacent[other, one] = 1
    # Longer links round a much-cited paper leave room for its citers.
    degrees = np.sqrt(adjacent.sum(axis=0))
    wanted = shortest_path(adjacent * (degrees[:, None] + degrees), directed=False)
    wanted[np.isinf(wanted)] = max(wanted[np.isfinite(wanted)].max() * 0.8, 3)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    points = _start(wanted)
    for _ in range(_ROUNDS * (size > 1)):
        _, directions = _gaps(points)
        pulled = (weights[..., None] * (points + wanted[..., None] * directions)).sum(axis=1)
        points = (points + pulled / weights.sum(axis=1, keepdims=True)) / 2
    return _parted(_fitted(points), diameters)


def _start(distances: Points) -> Points:
    """Classical scaling, with a fixed jitter to part papers that have the same links."""
    squared = distances**2
    centred = squared.mean(axis=0) + squared.mean(axis=1, keepdims=True) - squared - squared.mean()
    values, vectors = np.linalg.eigh(centred / 2)
    points = np.random.default_rng(0).normal(scale=0.1, size=(len(distances), 2))
    points[:, : len(values)] += (vectors * np.sqrt(values.clip(0)))[:, -2:]
    return points


def _gaps(points: Points) -> tuple[Points, Points]:
    offsets = points[:, None] - points
    lengths = np.linalg.norm(offsets, axis=2)
    return lengths, offsets / lengths.clip(1e-9)[..., None]


def _fitted(points: Points) -> Points:
    frame = np.array([WIDTH, HEIGHT])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    shares = (points - middle) / np.ptp(points, axis=0).clip(1)
    fitted: Points = frame / 2 + shares * (frame - 2 * _BORDER)
    return fitted


def _parted(points: Points, diameters: Points) -> Points:
    room = (diameters[:, None] + diameters) / 2 + 6
    for _ in range(_ROUNDS // 3):
        lengths, directions = _gaps(points)
        points = points + ((room - lengths).clip(0)[..., None] * directions).sum(axis=1) / 2
        points = points.clip(_BORDER, [WIDTH - _BORDER, HEIGHT - _BORDER])
    return points.round(1)


def place_labels(
    points: Points, diameters: Points, widths: Sequence[float]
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
            inside = (centre >= size / 2).all() and (centre + size / 2 <= [WIDTH, HEIGHT]).all()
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
