"""Telling groups of variables apart by the rows that they lie in: colour refinement.

A colour records which kinds of neighbour there are, and not how many, so that a group survives
uneven data. Each round tells more apart, and the caller keeps whichever describes the model best.
"""

from collections.abc import Hashable, Iterator, Sequence

from citeweave.optimization.describing._structure import LEAST_SIZE, Flat, classes

_MOST_GROUPS = 30


def partitions(flat: Flat, columns: Sequence[int]) -> Iterator[list[list[int]]]:
    """Ever finer ways to divide the columns, starting from their domains alone."""
    colours: Sequence[Hashable] = flat.domains
    seen = []
    for rounds in range(3):
        if rounds:
            colours = _refined(flat, colours, signed=rounds > 1)
        parts = sorted(classes(columns, colours.__getitem__), key=len, reverse=True)
        kept = [part for part in parts[:_MOST_GROUPS] if len(part) >= LEAST_SIZE]
        rest = sorted(column for part in parts[len(kept) :] for column in part)
        partition = sorted(kept + classes(rest, flat.domains.__getitem__))
        if partition not in seen:
            seen.append(partition)
            yield partition


def _refined(flat: Flat, colours: Sequence[Hashable], *, signed: bool) -> list[int]:
    row_colours: dict[Hashable, int] = {}
    neighbours: list[set[tuple[int, bool]]] = [set() for _ in colours]
    for relation, row in zip(flat.relations, flat.entries, strict=True):
        shape = relation, frozenset(colours[column] for column in row), signed and len(row) > 2
        colour = row_colours.setdefault(shape, len(row_colours))
        for column, value in row.items():
            neighbours[column].add((colour, signed and value > 0))
    numbers: dict[Hashable, int] = {}
    return [
        numbers.setdefault((colour, frozenset(around)), len(numbers))
        for colour, around in zip(colours, neighbours, strict=True)
    ]
