"""A linear or mixed-integer model as plain arrays, which is what gets solved and checked."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from citeweave.core.optima import Sense

Floats = NDArray[np.float64]
Key = str | int | float


@dataclass(frozen=True)
class Group:
    """A group of variables or a family of rows, which may be empty."""

    name: str
    size: int
    keys: Sequence[Sequence[Key]] = ()
    """One sequence of `size` keys for each index. A single variable or row has none."""
    indexes: Sequence[str] = ()
    """What each index is called, where that is known."""

    def label(self, member: int) -> str:
        if not self.keys:
            return self.name
        return f"{self.name}[{','.join(str(keys[member]) for keys in self.keys)}]"


@dataclass(frozen=True)
class Axis:
    """The variables or the rows of a model, group after group. No limit is -inf or inf."""

    groups: Sequence[Group]
    lower: Floats
    upper: Floats

    def __len__(self) -> int:
        return len(self.lower)

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(group.size for group in self.groups)]

    def spans(self) -> Iterator[tuple[Group, slice]]:
        for group, start in zip(self.groups, self.starts, strict=False):
            yield group, slice(start, start + group.size)

    def group_of(self, position: int) -> Group:
        return self.groups[bisect_right(self.starts, position) - 1]

    def label(self, position: int) -> str:
        number = bisect_right(self.starts, position) - 1
        return self.groups[number].label(position - self.starts[number])


@dataclass(frozen=True)
class LinearModel:
    """Optimise `cost @ x + offset`, with `matrix @ x` between the rows' limits.

    A model from an MPS or LP file has a group of one for each variable and row.
    """

    name: str
    sense: Sense
    cost: Floats
    offset: float
    matrix: csr_array
    """Sorted, with no repeated entries and no stored zeros."""
    variables: Axis
    rows: Axis
    integer: NDArray[np.bool_]
    notes: Sequence[str] = ()
    """How anything ambiguous in its file was read."""
