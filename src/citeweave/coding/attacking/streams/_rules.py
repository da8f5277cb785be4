"""What must hold among a case's tokens: limits, lengths, permutations, trees and graphs.

Each rule is a trait of a whole case. It is kept only if every example obeys it, and it is restored
in place.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from citeweave.coding.attacking._bounds import Inequality
from citeweave.coding.attacking.domains import (
    DOUBTFUL,
    FORBIDDEN,
    UNLIKELY,
    UNUSUAL,
    Domain,
    Facts,
    Texts,
    Trait,
)
from citeweave.coding.attacking.streams._layout import Case, Count, Layout, Place, Row

_INDEXES = r"\b(vert(ex|ices)|nodes?|edges?|ind(ex|ices)|positions?|cities|roads?|numbered)\b"
_GRAPHS = r"\b(graph|tree|edges?|roads?)\b"


@dataclass
class Rules:
    layout: Layout
    domains: Mapping[Place, Domain]
    facts: Mapping[Place, Facts]
    cases: Sequence[Case]
    prose: str

    def stated(self, bounds: Sequence[Inequality], names: Mapping[str, Place]) -> Iterator[Trait]:
        for bound in bounds:
            small, big = names.get(bound.small.name or ""), names.get(bound.big.name or "")
            if small and big and small != big and min(small[0], big[0]) >= 0:
                gap = int(bound.small.offset - bound.big.offset) + bound.strict
                if small[0] == big[0] or not self.layout.repeats(big):
                    yield self._at_most(small, big, gap, FORBIDDEN)

    def implied(self) -> Iterator[Trait]:
        layout = self.layout
        numbers = [p for p in layout.places() if self._holds(p, int)]
        sizes = [p for p in numbers if not layout.repeats(p)]
        counts = list(dict.fromkeys(c.place for c in layout.counts() if c.place in sizes))
        for place in layout.places():
            if isinstance(self.domains[place], Texts):
                yield from self._word_lengths(place, [s for s in sizes if s < place])
        for place in numbers:
            if self.facts[place].high is None and place not in counts and sizes[:1] < [place]:
                indexes = re.search(_INDEXES, self.prose, re.I) and layout.repeats(place)
                for size in sizes[:1] if indexes else counts[:1]:
                    yield self._at_most(place, size, 0, DOUBTFUL if indexes else UNUSUAL)
        for first, second in pairwise(numbers):
            if first[0] == second[0] and sum(len(case[first[0]]) for case in self.cases) >= 4:
                yield self._at_most(first, second, 0, UNUSUAL)
        for place in filter(layout.repeats, layout.places()):
            yield from self._arrangement(place)
        for at, line in enumerate(layout.lines):
            if line.times and {(at, 0), (at, 1)} <= set(numbers) and line.head >= 2 and sizes:
                yield from self._graph(at, Count(sizes[0]))

    def _holds(self, place: Place, kind: type) -> bool:
        return all(type(v) is kind for case in self.cases for v in self.layout.values(case, place))

    def _at_most(self, small: Place, big: Place, gap: int, without: float) -> Trait:
        def limit(case: Case, row: Row) -> Any:
            source = row if small[0] == big[0] else case[big[0]][0]
            return _size(source[min(big[1], len(source) - 1)]) - gap

        def broken(case: Case) -> list[tuple[Row, int]]:
            cells = self.layout.cells(case, small)
            return [(row, at) for row, at in cells if _size(row[at]) > limit(case, row)]

        def restore(case: Case, rng: Random) -> Case:
            for row, at in broken(case):
                top = limit(case, row)
                if isinstance(row[at], str):
                    row[at] = row[at][: max(int(top), 1)]
                elif small[0] == big[0] and self.layout.repeats(small) and big[1] < len(row):
                    row[at], row[big[1]] = row[big[1]], row[at]
                else:
                    row[at] = rng.randint(1, top) if type(top) is int and top > 1 else top
            return case

        return Trait(lambda case: not broken(case), without, restore)

    def _word_lengths(self, place: Place, sizes: list[Place]) -> Iterator[Trait]:
        """A word may be as long as a number says, or as another word."""
        others = [p for p in self.layout.places() if p < place and self._holds(p, str)]
        is_grid = self.layout.repeats(place) and re.search(
            r"grid|rows|matrix|board", self.prose, re.I
        )
        same = re.search(r"(same|equal) length", self.prose, re.I)
        # Of n rows of m characters, a square example does not show that the later number is meant.
        for source in [
            *sizes[:: -1 if self.layout.repeats(place) else 1],
            *others[-1:] * bool(same),
            *[place] * bool(is_grid),
        ]:
            trait = self._as_long_as(place, source)
            if all(map(trait.holds, self.cases)):
                yield trait
                return

    def _as_long_as(self, place: Place, source: Place) -> Trait:
        def length(case: Case) -> int:
            return int(_size([*self.layout.values(case, source), 0][0]))

        def restore(case: Case, rng: Random) -> Case:
            if source[0] < place[0] and length(case) > 40 and len(case[place[0]]) > 1:
                case[source[0]][0][source[1]] = 40
            elif length(case) > 3000:
                case[source[0]][0][source[1]] = rng.randint(1, 12)
            for row, at in self.layout.cells(case, place):
                row[at] = self.domains[place].resized(row[at], length(case), rng)
            return case

        def holds(case: Case) -> bool:
            return all(len(word) == length(case) for word in self.layout.values(case, place))

        return Trait(holds, FORBIDDEN, restore)

    def _arrangement(self, place: Place) -> Iterator[Trait]:
        def rule(
            holds: Callable[[list[Any]], bool],
            without: float,
            make: Callable[[list[Any], Random], list[Any]],
        ) -> Trait:
            def restore(case: Case, rng: Random) -> Case:
                values = make(self.layout.values(case, place), rng)
                for (row, at), value in zip(self.layout.cells(case, place), values, strict=True):
                    row[at] = value
                return case

            return Trait(lambda case: holds(self.layout.values(case, place)), without, restore)

        def spread(values: list[Any], rng: Random) -> list[Any]:
            kept = dict.fromkeys(values)
            for _ in range(5 * len(values)):
                if len(kept) < len(values):
                    kept[self.domains[place].mend(self.domains[place].fresh(rng), rng, 0)] = None
            return [*kept, *values][: len(values)]

        facts = self.facts[place]
        seen = sum(len(self.layout.values(case, place)) for case in self.cases)
        promised = facts.permutation or facts.distinct or "permutation" in self.prose.lower()
        if self._holds(place, int) and (promised or seen >= 9):
            for base in (0, 1):
                yield rule(
                    lambda v, base=base: sorted(v) == list(range(base, base + len(v))),  # type: ignore[misc]
                    FORBIDDEN if "permutation" in self.prose.lower() else UNUSUAL,
                    lambda v, _, base=base: _ranks(v, base),  # type: ignore[misc]
                )
        if facts.distinct:
            yield rule(lambda v: len(set(v)) == len(v), FORBIDDEN, spread)
        if facts.ordered or seen >= 10:
            without = FORBIDDEN if facts.ordered else UNUSUAL
            yield rule(lambda v: v == sorted(v), without, lambda v, _: sorted(v))

    def _graph(self, at: int, nodes: Count) -> Iterator[Trait]:
        def edges(case: Case) -> list[tuple[int, int]]:
            return [(min(row[:2]), max(row[:2])) for row in case[at]]

        def is_simple(case: Case) -> bool:
            return len({edge for edge in edges(case) if edge[0] != edge[1]}) == len(case[at])

        def restore(case: Case, rng: Random) -> Case:
            """A random spanning tree, and then other edges."""
            n = min(nodes.of(case), 3000)
            pairs = dict.fromkeys(
                (rng.randrange(max(0, v - rng.choice((1, n))), v), v) for v in range(1, n)
            )
            for _ in range(4 * len(case[at]) * (len(case[at]) >= n > 1)):
                pairs[tuple(sorted(rng.sample(range(n), 2)))] = None  # type: ignore[index]
            chosen = list(pairs)[: len(case[at])] if joined else rng.sample(list(pairs), len(pairs))
            for row, (u, v) in zip(case[at], chosen, strict=False):
                row[:2] = u + base, v + base
            return case

        is_tree = self.layout.lines[at].times == Count(nodes.place, -1)
        if not is_tree and not re.search(_GRAPHS, self.prose, re.I):
            return
        base = min([1, *(u for case in self.cases for u, _ in edges(case))])
        joined = is_tree or bool(
            re.search(r"(is|a|an|undirected) connected|reach any", self.prose, re.I)
        )
        if joined:
            yield Trait(
                lambda case: _spans(edges(case), range(base, base + nodes.of(case))),
                UNLIKELY * (not is_tree),
                restore,
            )
        if not re.search(
            r"(may|can|might) (be|contain|have) (\w+ )?(multi|self|loop|parallel)", self.prose, re.I
        ):
            yield Trait(is_simple, DOUBTFUL, restore)


def _size(value: Any) -> Any:
    return len(value) if isinstance(value, str) else value


def _ranks(values: list[int], base: int) -> list[int]:
    order = sorted(range(len(values)), key=values.__getitem__)
    return [rank + base for rank in sorted(range(len(values)), key=order.__getitem__)]


def _spans(edges: list[tuple[int, int]], nodes: range) -> bool:
    if len(nodes) > len(edges) + 1 or not all(end in nodes for edge in edges for end in edge):
        return False
    parts = {node: [node] for node in nodes}
    for u, v in edges:
        small, large = sorted((parts[u], parts[v]), key=len)
        if small is not large:
            large += small
            parts.update(dict.fromkeys(small, large))
    return all(len(part) == len(nodes) for part in parts.values())
