"""A domain grades, draws and mutates values. Its traits are what valid values seem to share."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from hypothesis import strategies as st

from citeweave.coding.attacking._constants import Constants

# What is left of a value's validity when it breaks a trait.
FORBIDDEN = 0.0
UNLIKELY = 0.2
DOUBTFUL = 0.4
UNUSUAL = 0.7
PLAUSIBLE = 0.9


@dataclass
class Facts:
    """What the statement says of one value. Bounds and the alphabet hold for its leaves."""

    low: float | None = None
    high: float | None = None
    shortest: int | None = None
    longest: int | None = None
    distinct: bool = False
    ordered: bool = False
    permutation: bool = False
    nonzero: bool = False
    parity: int | None = None
    alphabet: str | None = None
    item_shortest: int | None = None
    item_longest: int | None = None

    def of_items(self) -> "Facts":
        shortest, longest = self.item_shortest, self.item_longest
        return Facts(
            self.low, self.high, shortest, longest, nonzero=self.nonzero, alphabet=self.alphabet
        )


@dataclass(frozen=True)
class Hints:
    prose: str = ""
    constants: Constants = field(default_factory=Constants)

    def mention(self, pattern: str) -> bool:
        """Whether the statement speaks of something other than to rule it out."""
        return bool(
            re.search(rf"(?<!non-)(?<!non )(?<!not )(?<!no )\b({pattern})", self.prose, re.I)
        )


@dataclass(frozen=True)
class Trait:
    holds: Callable[[Any], object]
    without: float
    restore: Callable[[Any, Random], Any] | None = None


def shared(traits: Iterable[Trait], samples: Sequence[Any]) -> list[Trait]:
    """An example outranks our reading of the statement, so a trait that one breaks is dropped."""
    return [t for t in traits if t.without < 1 and all(map(t.holds, samples))]


def grade_by(traits: Iterable[Trait], value: Any) -> float:
    return math.prod(trait.without for trait in traits if not trait.holds(value))


def daring(rng: Random) -> float:
    """From 0, just like the examples, to nearly 1, anything that is not forbidden."""
    return rng.choices((0.0, 0.2, 0.5, 0.99), (1, 3, 4, 2))[0]


def mend_by(traits: Iterable[Trait], value: Any, rng: Random, daring: float) -> Any:
    """Restore the broken traits that matter more than `daring` allows."""
    for trait in traits:
        if trait.restore and trait.without <= 1 - daring and not trait.holds(value):
            value = trait.restore(value, rng)
    return value


class Domain(ABC):
    samples: Sequence[Any] = ()
    traits: Sequence[Trait] = ()
    bounded = True
    """Whether the statement limits how large a value may be."""

    @abstractmethod
    def fits(self, value: Any) -> bool:
        """Whether the value has the right type, leaving aside what is inside it."""

    @abstractmethod
    def strategy(self) -> st.SearchStrategy[Any]: ...

    @abstractmethod
    def fresh(self, rng: Random) -> Any:
        """A quick, ordinary value."""

    @abstractmethod
    def edges(self, rng: Random) -> list[Any]: ...

    def mutate(self, value: Any, rng: Random) -> Any:
        return self.fresh(rng)

    def large(self, rng: Random) -> list[Any]:
        return []

    def resized(self, value: Any, length: int, rng: Random) -> Any:
        return value

    def heavy(self, value: Any) -> bool:
        """Whether a right program might be slow on it."""
        return False

    def grade(self, value: Any) -> float:
        return grade_by(self.traits, value) if self.fits(value) else FORBIDDEN

    def mend(self, value: Any, rng: Random, daring: float) -> Any:
        return mend_by(self.traits, value, rng, daring) if self.fits(value) else self.fresh(rng)


class Choices(Domain):
    def __init__(self, options: Sequence[Any]) -> None:
        self.samples = options

    def fits(self, value: Any) -> bool:
        return any(type(value) is type(option) and value == option for option in self.samples)

    def strategy(self) -> st.SearchStrategy[Any]:
        return st.sampled_from(self.samples)

    def fresh(self, rng: Random) -> Any:
        return rng.choice(self.samples)

    def edges(self, rng: Random) -> list[Any]:
        return list(self.samples)


class Either(Domain):
    def __init__(self, options: Sequence[Domain], trust: float = 1.0) -> None:
        self._options = options
        self._trust = trust
        self.bounded = all(option.bounded for option in options)

    def fits(self, value: Any) -> bool:
        return any(option.fits(value) for option in self._options)

    def strategy(self) -> st.SearchStrategy[Any]:
        return st.one_of([option.strategy() for option in self._options])

    def fresh(self, rng: Random) -> Any:
        return rng.choice(self._options).fresh(rng)

    def edges(self, rng: Random) -> list[Any]:
        return [value for option in self._options for value in option.edges(rng)]

    def mutate(self, value: Any, rng: Random) -> Any:
        return self.fresh(rng) if rng.random() < 0.2 else self._for(value).mutate(value, rng)

    def large(self, rng: Random) -> list[Any]:
        return [value for option in self._options for value in option.large(rng)]

    def heavy(self, value: Any) -> bool:
        return self._for(value).heavy(value)

    def resized(self, value: Any, length: int, rng: Random) -> Any:
        return self._for(value).resized(value, length, rng)

    def grade(self, value: Any) -> float:
        return self._trust * max(option.grade(value) for option in self._options)

    def mend(self, value: Any, rng: Random, daring: float) -> Any:
        return self._for(value).mend(value, rng, daring)

    def _for(self, value: Any) -> Domain:
        return next((option for option in self._options if option.fits(value)), self._options[0])
