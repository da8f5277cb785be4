"""The inputs that a task allows."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from citeweave.coding.task import Input, Task


def size(given: Input) -> int:
    return len(repr(given))


class Space:
    def __init__(self, task: Task) -> None:
        self._task = task

    def grade(self, given: Input) -> float:
        return 1.0 if isinstance(given, str) == (self._task.kind == "stdin") else 0.0

    def mutate(self, given: Input, rng: Random) -> Input:
        return given if isinstance(given, str) else tuple(_mutate(v, rng) for v in given)

    def smaller(self, given: Input) -> Iterator[Input]:
        yield from ()


def _mutate(value: Any, rng: Random) -> Any:
    if type(value) is int:
        return value + rng.randint(-3, 3)
    if isinstance(value, list):
        return [_mutate(item, rng) for item in value if rng.random() < 0.8]
    if isinstance(value, str):
        return "".join(rng.choices(value, k=len(value))) if value else value
    return value


def input_space(task: Task, sources: Iterable[str] = ()) -> Space:
    return Space(task)
