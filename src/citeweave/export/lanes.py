"""Laying citations out like a branching history: a row for each paper, and a lane for each line.

Labels have rows to themselves, so they cannot overlap, and no line runs through a paper's dot.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, count
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True)
class Lanes:
    """A line runs down its paper's lane, and turns off in the row of each paper that cites it."""

    lane: list[int]
    """For each row."""
    links: list[tuple[int, int]]
    """The rows of the cited and the citing paper; the first is above the second."""

    @property
    def width(self) -> int:
        return max(self.lane, default=0) + 1

    def last_row(self, row: int) -> int:
        return max((below for above, below in self.links if above == row), default=row)

    def crossings(self) -> int:
        ends = [self.last_row(row) for row in range(len(self.lane))]
        linked = set(self.links)
        return len(
            {
                (other, below)
                for above, below in self.links
                for other in range(below)
                if ends[other] > below and (other, below) not in linked
                if (self.lane[other] - self.lane[above]) * (self.lane[other] - self.lane[below]) < 0
            }
        )


def oldest_first(
    years: Mapping[Node, int | None], links: Iterable[tuple[Node, Node]]
) -> list[Node]:
    """By year, but each after what it cites, except in a ring. A link is (cited, citing)."""
    waiting = sorted(years, key=lambda node: (years[node] is None, years[node]))
    cites: dict[Node, set[Node]] = {node: set() for node in years}
    for cited, citing in links:
        if citing in cites and cited != citing:
            cites[citing].add(cited)
    ordered = []
    while waiting:
        ready = (node for node in waiting if cites[node].isdisjoint(waiting))
        ordered.append(next(ready, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def lay_out(rows: int, links: Iterable[tuple[int, int]]) -> Lanes:
    """Links that run upwards, or that a longer path implies, are left out."""
    best = _packed(rows, without_short_cuts(rows, links))
    while True:
        swaps = (_swapped(best, *pair) for pair in combinations(range(best.width), 2))
        better = min(swaps, key=_cost, default=best)
        if _cost(better) >= _cost(best):
            return best
        best = better


def without_short_cuts(rows: int, links: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    ancestors: list[set[int]] = [set() for _ in range(rows)]
    kept = []
    for above, below in sorted(set(links), key=lambda link: (link[1], -link[0])):
        if above < below and above not in ancestors[below]:
            kept.append((above, below))
            ancestors[below] |= ancestors[above] | {above}
    return kept


def _packed(rows: int, links: list[tuple[int, int]]) -> Lanes:
    """Each paper carries on a line that ends at it, or else takes the first free lane."""
    lanes = Lanes([], links)
    busy_until: dict[int, int] = {}
    for row in range(rows):
        ending = (lane for lane, end in sorted(busy_until.items()) if end == row)
        free = (lane for lane in count() if busy_until.get(lane, -1) < row)
        lanes.lane.append(lane := next(ending, next(free)))
        busy_until[lane] = lanes.last_row(row)
    return lanes


def _swapped(lanes: Lanes, one: int, other: int) -> Lanes:
    return Lanes([{one: other, other: one}.get(lane, lane) for lane in lanes.lane], lanes.links)


def _cost(lanes: Lanes) -> tuple[int, int]:
    return lanes.crossings(), sum(abs(lanes.lane[a] - lanes.lane[b]) for a, b in lanes.links)
