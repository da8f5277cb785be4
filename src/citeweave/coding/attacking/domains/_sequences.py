"""What strings and lists have in common: a length, and ways to be rearranged."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from citeweave.coding.attacking.domains._base import (
    DOUBTFUL,
    FORBIDDEN,
    UNUSUAL,
    Facts,
    Hints,
    Trait,
)

_LARGE = (60, 1200)
_LONGEST = 3000


def resize(items: Sequence[Any], length: int, fresh: Callable[[], Any]) -> list[Any]:
    return [*items[: max(length, 0)], *(fresh() for _ in range(length - len(items)))]


class Lengths:
    def __init__(self, samples: Sequence[Any], facts: Facts, hints: Hints, *, inside: bool) -> None:
        self._seen = [len(sample) for sample in samples]
        self._hints = hints
        self._inside = inside
        self._stated = facts.shortest is not None
        self.shortest = min([facts.shortest or 0, *self._seen, _LONGEST])
        fits = facts.longest is not None and facts.longest >= max([self.shortest, *self._seen])
        self.longest = facts.longest if fits else None
        self.usual = self.clip(max([6, *(min(n, 30) + 2 for n in self._seen)]))

    def traits(self, resized: Callable[[Any, int, Random], Any]) -> Iterator[Trait]:
        yield Trait(
            lambda v: len(v) == self.clip(len(v)),
            FORBIDDEN,
            lambda v, rng: resized(v, self.clip(len(v)), rng),
        )
        if not self._stated and not self._hints.mention("empty"):
            empty = DOUBTFUL if self._inside else UNUSUAL
            yield Trait(len, empty, lambda v, rng: resized(v, self.pick(rng) or 1, rng))

    def clip(self, length: int) -> int:
        return max(self.shortest, length if self.longest is None else min(length, self.longest))

    def pick(self, rng: Random) -> int:
        return self.clip(rng.randint(1, rng.choice((3, max(self.usual, 1)))))

    def edges(self) -> list[int]:
        """The shortest lengths, and those next to constants."""
        marks = [int(n) for n in self._hints.constants.numbers if 3 < n <= _LONGEST // 2][:6]
        near = [mark + step for mark in marks for step in (-1, 0, 1) if not self._inside]
        return list(dict.fromkeys(map(self.clip, [0, 1, 2, 3, 4, *near])))

    def large(self) -> list[int]:
        return list(dict.fromkeys(map(self.clip, _LARGE)))

    def heavy(self, value: Any) -> bool:
        return len(value) > max([10, *self._seen])


def rearrange(items: Sequence[Any], fresh: Callable[[], Any], rng: Random) -> list[Any]:
    out = list(items)
    if not out:
        return [fresh()]
    at, to = rng.randrange(len(out)), rng.randrange(len(out))
    edits: list[Callable[[], list[Any]]] = [
        lambda: [*out[:at], fresh(), *out[at:]],
        lambda: [*out, fresh()],
        lambda: [*out[:at], fresh(), *out[at + 1 :]],
        lambda: [*out[:at], *out[at + 1 :]],
        lambda: [*out[:at], out[at], *out[at:]],
        lambda: [*out[:at], *[out[at]] * rng.randint(2, 3), *out[at:]],
        lambda: [*out[:at], out[to], *out[at + 1 :]],
        lambda: [*out, out[at]],
        lambda: [out[at], *out],
        lambda: out[min(at, to) : max(at, to) + 1],
        lambda: out[: at + 1],
        lambda: out[at:] + out[:at],
        lambda: out[::-1],
        lambda: rng.sample(out, len(out)),
        lambda: out[: at + 1] + out[: at + rng.randint(0, 1)][::-1],
        lambda: out[: at + 1] * 2,
    ]
    return rng.choice(edits)()
