"""Lists, sets, tuples and dictionaries."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from hypothesis import strategies as st

from citeweave.coding.attacking._shrinking import in_order
from citeweave.coding.attacking.domains._base import (
    DOUBTFUL,
    FORBIDDEN,
    PLAUSIBLE,
    UNLIKELY,
    UNUSUAL,
    Domain,
    Facts,
    Hints,
    Trait,
    shared,
)
from citeweave.coding.attacking.domains._sequences import Lengths, rearrange, resize


class Collections(Domain):
    """Any number of like items. A dictionary's items are its pairs."""

    def __init__(
        self,
        kind: Any,
        item: Domain,
        samples: Sequence[Any],
        facts: Facts,
        hints: Hints,
        *,
        inside: bool,
    ) -> None:
        self._kind = kind
        self.item = item
        self.samples = samples
        self._lengths = Lengths(samples, facts, hints, inside=inside)
        self._inside = inside
        self.bounded = item.bounded and self._lengths.longest is not None
        traits = [*self._lengths.traits(self.resized)]
        if kind in (list, tuple):
            traits += [*self._rows(), *self._arrangement(facts)]
        self.traits = shared(traits, samples)

    def _arrangement(self, facts: Facts) -> Iterator[Trait]:
        steps = sum(max(len(sample) - 1, 0) for sample in self.samples)
        if facts.permutation:
            base = min((min(s) for s in self.samples if s and type(s[0]) is int), default=1)
            yield Trait(
                lambda v: _sorted(v) == list(range(base, base + len(v))),
                FORBIDDEN,
                lambda v, rng: self._kind(rng.sample(range(base, base + len(v)), len(v))),
            )
        if facts.distinct or steps:
            yield Trait(
                lambda v: len(set(map(repr, v))) == len(v),
                FORBIDDEN if facts.distinct else 0.97,
                self._edit(lambda items: list({repr(item): item for item in items}.values())),
            )
        if facts.ordered or steps >= 2:
            without = FORBIDDEN if facts.ordered else UNUSUAL if steps >= 10 else PLAUSIBLE
            yield Trait(lambda v: list(v) == _sorted(v), without, self._edit(_sorted))
        if facts.ordered and any(list(s) != _sorted(s) for s in self.samples):
            falling = self._edit(lambda items: _sorted(items)[::-1])
            yield Trait(lambda v: list(v) == _sorted(v)[::-1], FORBIDDEN, falling)

    def _rows(self) -> Iterator[Trait]:
        rows = self.item
        if not isinstance(rows, Collections):
            return

        def even(value: Any, width: int, rng: Random) -> Any:
            return self._kind(rows.resized(row, width, rng) for row in value)

        def widths(value: Any) -> set[int]:
            return {len(row) for row in value if rows.fits(row)}

        tall = sum(len(sample) > 1 for sample in self.samples)
        without = UNLIKELY if tall else UNUSUAL
        yield Trait(lambda v: len(widths(v)) < 2, without, lambda v, r: even(v, len(v[0]), r))
        if tall:
            without = DOUBTFUL if tall > 1 else UNUSUAL
            yield Trait(
                lambda v: widths(v) <= {len(v)}, without, lambda v, r: even(v[:40], len(v[:40]), r)
            )

    def _edit(self, change: Callable[[list[Any]], list[Any]]) -> Callable[[Any, Random], Any]:
        return lambda value, _: self._make(change(self._items(value)))

    def fits(self, value: Any) -> bool:
        return type(value) is self._kind

    def strategy(self) -> st.SearchStrategy[Any]:
        low, high = self._lengths.shortest, self._lengths.usual
        return st.lists(self.item.strategy(), min_size=low, max_size=high).map(self._make)

    def fresh(self, rng: Random) -> Any:
        return self._filled(self._lengths.pick(rng), rng)

    def edges(self, rng: Random) -> list[Any]:
        items = self.item.edges(rng)
        values = [self._filled(length, rng) for length in self._lengths.edges()]
        values += [self._make([item] * times) for item in items[:6] for times in (2, 3)]
        values += [self._make([item]) for item in items[:80]]
        return values + [self._make([self.item.fresh(rng), item]) for item in items[:80]]

    def mutate(self, value: Any, rng: Random) -> Any:
        items, roll = self._items(value) if self.fits(value) else [], rng.random()
        if not items or roll < 0.05:
            return self.fresh(rng)
        if roll < 0.35:
            at, source = rng.randrange(len(items)), rng.choice(items)
            items[at] = self.item.mutate(rng.choice((items[at], source)), rng)
        elif roll < 0.4:
            items = _sorted(items)[:: rng.choice((1, -1))]
        elif roll < 0.45 and all(type(item) in (int, float) for item in items):
            items = [-abs(item) for item in items]
        else:
            items = rearrange(items, lambda: self.item.fresh(rng), rng)
        return self._make(items)

    def large(self, rng: Random) -> list[Any]:
        lengths = self._lengths.large()[: 1 if self._inside else None]
        values = [self._filled(length, rng) for length in lengths]
        values += [self._make(_sorted(self._items(values[-1])))]
        return values + [self._make([self.item.fresh(rng), item]) for item in self.item.large(rng)]

    def heavy(self, value: Any) -> bool:
        if not self.fits(value):
            return False
        return self._lengths.heavy(value) or any(map(self.item.heavy, self._items(value)))

    def grade(self, value: Any) -> float:
        if not self.fits(value):
            return FORBIDDEN
        inner = min(map(self.item.grade, self._items(value)), default=1.0)
        return inner and inner * super().grade(value)

    def mend(self, value: Any, rng: Random, daring: float) -> Any:
        for _ in range(2):  # mending the whole may add items that need it
            if self.fits(value):
                value = self._make([self.item.mend(i, rng, daring) for i in self._items(value)])
            before, value = value, super().mend(value, rng, daring)
            if value is before:
                break
        return value

    def resized(self, value: Any, length: int, rng: Random) -> Any:
        def fresh() -> Any:
            return self.item.mend(self.item.fresh(rng), rng, 0.0)

        return self._make(resize(self._items(value), length, fresh))

    def _filled(self, length: int, rng: Random) -> Any:
        return self._make([self.item.fresh(rng) for _ in range(length)])

    def _items(self, value: Any) -> list[Any]:
        return in_order(value.items() if isinstance(value, dict) else value)

    def _make(self, items: list[Any]) -> Any:
        try:
            return self._kind(items)
        except TypeError:  # an item that cannot be hashed
            return self._kind()


def _sorted(items: Any) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return list(items)
