"""Data that arrives in stages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from citeweave.discovery._domain import Dataset
from citeweave.discovery.builtin import _images
from citeweave.discovery.builtin._examples import read_examples
from citeweave.discovery.builtin._labelled import (
    HELD_OUT_ROWS,
    TRAINING_ROWS,
    Array,
    Labelled,
    Labels,
    generated,
)

STAGES = 5


@dataclass(frozen=True)
class Stream:
    data: Labelled
    """With flat rows. The held-out ones come from every stage."""
    stages: Labels
    """When each training row arrives."""


def by_class(load: Callable[[Generator], Labelled], rng: Generator) -> Stream:
    """Each stage brings classes that have not been seen."""
    data = _flat(load(rng).disguised(rng))
    return Stream(data, data.y * min(STAGES, data.classes // 2) // data.classes)


def permuted_flags(rng: Generator) -> Stream:
    """Each stage has all the classes, with the pixels in a new order."""
    data = _flat(_images.flags(rng))
    orders = np.array([rng.permutation(data.x.shape[1]) for _ in range(STAGES)])
    return _changing(data, lambda x, stages: np.take_along_axis(x, orders[stages], axis=1), rng)


def drifting_sensors(rng: Generator) -> Stream:
    """Six clusters in 20 dimensions, which each stage turns further."""
    y = rng.integers(6, size=TRAINING_ROWS + HELD_OUT_ROWS)
    x = rng.normal(0, 0.4, (6, 20))[y] + rng.normal(0, 0.35, (len(y), 20))

    def turned(x: Array, stages: Labels) -> Array:
        pairs = (x[:, :10] + 1j * x[:, 10:]) * np.exp(0.9j * stages)[:, None]
        return np.hstack([pairs.real, pairs.imag])

    return _changing(generated(x, y), turned, rng)


def read_streams(path: Path) -> Mapping[str, Dataset]:
    return {
        name: Dataset(f"{each.about}, a few at a time", partial(by_class, each.load))
        for name, each in read_examples(path, fewest_classes=4).items()
    }


def _changing(data: Labelled, change: Callable[[Array, Labels], Array], rng: Generator) -> Stream:
    data = data.disguised(rng)
    stages, held = (np.arange(len(y)) % STAGES for y in (data.y, data.held_y))
    return Stream(replace(data, x=change(data.x, stages), held_x=change(data.held_x, held)), stages)


def _flat(data: Labelled) -> Labelled:
    x, held_x = (each.reshape(len(each), -1) - 0.5 for each in (data.x, data.held_x))
    return replace(data, x=x, held_x=held_x)
