"""Values one step simpler than a given one, boldest step first."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

_PLACES = 24


def complexity(value: Any) -> float:
    """Lengths count for much more than the sizes of numbers."""
    match value:
        case int() | float():
            if isinstance(value, float) and not math.isfinite(value):
                return 100.0
            fraction = len(repr(abs(value))) if value % 1 else 0
            return math.log2(abs(value) + 1) + (value < 0) / 2 + fraction
        case str():
            return 8 * len(value) + sum(c not in "a0 " for c in value[:200]) / 4
        case dict():
            return complexity(list(value.items()))
        case list() | tuple() | set() | frozenset():
            return 8 * len(value) + math.fsum(map(complexity, value))
    return 0.0


def in_order(items: Any) -> list[Any]:
    """The order of a set must not depend on this process's hash seed."""
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else list(items)


def simpler(value: Any) -> Iterator[Any]:
    match value:
        case bool():
            yield False
        case int():
            yield from _integers(value)
        case float() if math.isfinite(value):
            yield from (0.0, 1.0, float(round(value)), abs(value), round(value, 1))
            yield from (round(value / 2, 2), round(value / 10, 2))
        case str():
            yield from (value[:start] + value[end:] for start, end in cuts(len(value)))
            for old in list(dict.fromkeys(value))[:8]:
                if old.isalnum():
                    yield value.replace(old, "0" if old.isdigit() else "a")
        case dict():
            for pairs in _lists(list(value.items())):
                if all(len(pair) == 2 for pair in pairs):
                    yield dict(pairs)
        case list() | tuple() | set() | frozenset():
            yield from map(type(value), _lists(in_order(value)))


def cuts(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to remove: all, halves, quarters and so on, then pairs and single places."""
    width = length
    while width > 2:
        yield from islice(((at, min(at + width, length)) for at in range(0, length, width)), 4)
        width //= 2
    for width in (2, 1):
        yield from ((at, at + width) for at in range(min(length - width + 1, _PLACES)))


def _integers(value: int) -> Iterator[int]:
    sign, size = (-1 if value < 0 else 1), abs(value)
    nearer = [size >> shift for shift in (16, 8, 4, 2)] + [size // 10]
    nearer += [size - (size >> shift) for shift in range(1, min(size.bit_length(), 12))]
    for candidate in dict.fromkeys([0, 1, 2, 3, *nearer, size - 10, size - 2, size - 1]):
        if 0 <= candidate < size:
            yield sign * candidate
    if value < 0:
        yield size


def _lists(items: list[Any]) -> Iterator[list[Any]]:
    yield from (items[:start] + items[end:] for start, end in cuts(len(items)))
    if len(items) > 1 and all(type(item) is int for item in items):
        # Equal and ordered items often have to shrink together.
        ranks = {item: rank for rank, item in enumerate(sorted(set(items)))}
        yield from ([ranks[item] + base for item in items] for base in (0, 1))
        yield [item // 2 for item in items]
    if len(items) > 1 and all(isinstance(item, list) for item in items):
        yield from ([row[:at] + row[at + 1 :] for row in items] for at in range(len(items[0][:6])))
        yield [row[:-1] for row in items[:-1]]
    for place, item in enumerate(items[:_PLACES]):
        for other in islice(simpler(item), 16):
            yield [*items[:place], other, *items[place + 1 :]]
