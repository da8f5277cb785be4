"""Metrics of rankings and of samples."""

from collections.abc import Collection, Mapping, Sequence
from math import comb, log2
from typing import TypeVar

Item = TypeVar("Item")


def recall(found: Collection[Item], relevant: Collection[Item]) -> float:
    return len(set(found) & set(relevant)) / len(set(relevant))


def ndcg(ranked: Sequence[Item], gains: Mapping[Item, float], depth: int) -> float:
    def discounted(values: Sequence[float]) -> float:
        return sum(value / log2(rank + 2) for rank, value in enumerate(values[:depth]))

    ideal = discounted(sorted(gains.values(), reverse=True))
    return discounted([gains.get(item, 0) for item in ranked]) / ideal


def pass_at(k: int, samples: int, right: int) -> float:
    """The chance that k of the samples, drawn without replacement, hold a right one."""
    return 1 - comb(samples - right, k) / comb(samples, k)
