"""How arguments limit each other: equal lengths, an index within a list, a low end and a high."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from random import Random
from typing import Any

from citeweave.coding.attacking._bounds import Inequality
from citeweave.coding.attacking.calls._arguments import Argument, place_of
from citeweave.coding.attacking.domains import DOUBTFUL, FORBIDDEN, UNUSUAL, Domain, Trait

_COUNTS = r"[kijn]|idx|index|pos\w*|size|width|window\w*|start|end|left|right"
_ENDS = r"(lo|low|lower|l|left|start|begin|min\w*) (hi|high|upper|r|right|end|stop|max\w*)"
_LONGEST = 3000


@dataclass(frozen=True)
class _Measure:
    """An argument's value, or its length."""

    place: int
    length: bool = False

    def of(self, call: Sequence[Any]) -> float:
        value = call[self.place] if self.place < len(call) else None
        if self.length:
            return len(value) if hasattr(value, "__len__") else math.nan  # type: ignore[arg-type]
        return value if isinstance(value, int | float) else math.nan


def relations(
    arguments: Sequence[Argument],
    domains: Sequence[Domain],
    calls: Sequence[Any],
    prose: str,
    bounds: Sequence[Inequality],
) -> Iterator[Trait]:
    def within(a: _Measure, b: _Measure, least: float, most: float, without: float) -> Trait:
        """`a` less `b` lies between `least` and `most`."""

        def holds(call: Sequence[Any]) -> bool:
            gap = a.of(call) - b.of(call)
            return not (gap < least or gap > most)

        def restore(call: Sequence[Any], rng: Random) -> tuple[Any, ...]:
            value: Any = b.of(call) + max(least, min(most, a.of(call) - b.of(call)))
            if a.length:
                value = domains[a.place].resized(call[a.place], int(min(value, _LONGEST)), rng)
            elif least < most and b.length:
                value = rng.choice((value, rng.randint(min(1, value), value)))
            return (*call[: a.place], value, *call[a.place + 1 :])

        return Trait(holds, without, restore)

    for bound in bounds:
        small, big = (place_of(term, arguments) for term in (bound.small, bound.big))
        if small is not None and big is not None and small != big:
            most = int(bound.big.offset - bound.small.offset - bound.strict)
            a, b = _Measure(small, bound.small.length), _Measure(big, bound.big.length)
            yield within(a, b, -math.inf, most, FORBIDDEN)
    sized = [at for at, argument in enumerate(arguments) if argument.is_a(list, tuple, str)]
    numbers = [at for at, argument in enumerate(arguments) if argument.is_a(int, float)]
    for first, second in combinations(sized, 2):
        a, b = _Measure(second, True), _Measure(first, True)
        if found := _length_gap(
            [a.of(c) - b.of(c) for c in calls], [b.of(c) for c in calls], prose
        ):
            yield within(a, b, found[0], found[0], found[1])
    for at in (at for at in numbers if arguments[at].whole):
        for whole in sized:
            a, b = _Measure(at), _Measure(whole, True)
            name = arguments[at].name
            if len({b.of(call) for call in calls}) > 1 or (calls and name == "n"):
                yield within(a, b, 0, 0, DOUBTFUL)
            if re.fullmatch(_COUNTS, name):
                is_index = bool(re.fullmatch(r"[ij]|idx|index|pos\w*", name))
                yield within(a, b, -math.inf, -is_index, DOUBTFUL if is_index else UNUSUAL)
    for first, second in permutations(numbers, 2):
        if re.fullmatch(_ENDS, f"{arguments[first].name} {arguments[second].name}"):
            yield within(_Measure(second), _Measure(first), 0, math.inf, DOUBTFUL)


def _length_gap(gaps: list[float], lengths: list[float], prose: str) -> tuple[int, float] | None:
    """The difference that two lengths keep, and what an input without it is worth."""
    said = re.search(
        r"(same|equal) (length|size)|length of \w+ .{0,20}equal to the length", prose, re.I
    )
    if len(set(gaps)) > 1 or (gaps and not abs(gaps[0]) <= 1):
        return None
    gap = int(gaps[0]) if gaps else 0
    if said:
        return gap, FORBIDDEN
    return (gap, DOUBTFUL if len(set(lengths)) > 1 and not gap else UNUSUAL) if gaps else None
