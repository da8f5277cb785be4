"""The built-in images. All but the digits are generated afresh from each seed."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from citeweave.core.errors import InputError
from citeweave.discovery.builtin._labelled import (
    HELD_OUT_ROWS,
    TRAINING_ROWS,
    Array,
    Labelled,
    Labels,
    drawn_from,
    generated,
)

_ROWS = TRAINING_ROWS + HELD_OUT_ROWS
_EACH = (_ROWS, 1, 1)


def digits(rng: np.random.Generator) -> Labelled:
    """The UCI optical digits, as scikit-learn ships them."""
    table = _digit_table()
    return drawn_from(table[:, :-1].reshape(-1, 8, 8, 1) / 16, table[:, -1].astype(int), rng)


@cache
def _digit_table() -> Array:
    """Read from its file, as importing scikit-learn takes longer than several runs."""
    package = find_spec("sklearn")
    if package is None or package.origin is None:
        raise InputError("The digits come with scikit-learn. Install it.")
    return np.loadtxt(Path(package.origin).parent / "datasets/data/digits.csv.gz", delimiter=",")


def shapes(rng: np.random.Generator) -> Labelled:
    """Rings, squares, diamonds, plus signs and crosses."""
    y = rng.integers(5, size=_ROWS)
    down, across = (abs(axis - rng.uniform(-2, 2, _EACH)) for axis in _grid(12))
    radius, reach = rng.uniform(2.5, 4, _EACH), np.maximum(down, across)
    beyond = np.maximum(reach - radius, 0)
    distances = [
        np.hypot(down, across) - radius,
        reach - radius,
        (down + across - radius) / np.sqrt(2),
        np.minimum(down, across) + beyond,
        abs(down - across) / np.sqrt(2) + beyond,
    ]
    return _noisy(np.exp(-2 * np.choose(y.reshape(_EACH), distances) ** 2), y, 0.1, rng)


def glyphs(rng: np.random.Generator) -> Labelled:
    """An invented alphabet, each letter a line through four points, in an unsteady hand."""
    y = rng.integers(12, size=_ROWS)
    points = rng.uniform(-4, 4, (12, 4, 2))[y]
    points += rng.normal(0, 0.6, points.shape) + rng.uniform(-1.5, 1.5, (_ROWS, 1, 2))
    along = np.linspace(0, 1, 8).reshape(-1, 1, 1, 1)
    dots = (along * points[:, :-1] + (1 - along) * points[:, 1:]).transpose(3, 1, 0, 2)
    down, across = np.exp(-((dots.reshape(2, _ROWS, -1, 1) - _grid(12)[1]) ** 2) / 0.7)
    return _noisy(np.tanh(down.transpose(0, 2, 1) @ across), y, 0.1, rng)


def textures(rng: np.random.Generator) -> Labelled:
    """Four directions at two wavelengths, in any phase."""
    y = rng.integers(8, size=_ROWS)
    angle = (y % 4).reshape(_EACH) * np.pi / 4 + rng.normal(0, 0.15, _EACH)
    pace = np.where(y < 4, 0.9, 1.5).reshape(_EACH) * rng.uniform(0.85, 1.15, _EACH)
    down, across = _grid(10)
    phase = pace * (down * np.cos(angle) + across * np.sin(angle)) + rng.uniform(0, 7, _EACH)
    return _noisy(0.5 + 0.25 * np.sin(phase), y, 0.2, rng)


def flags(rng: np.random.Generator) -> Labelled:
    """Three bands of colour, upright or level, under light of any strength and tint."""
    y = rng.integers(10, size=_ROWS)
    colours = rng.uniform(0.25, 0.75, (10, 3, 3))
    down, across = _grid(8)
    place = np.where(rng.random(_EACH) < 0.5, down, across) + rng.uniform(-1, 1, _EACH)
    light = rng.uniform(0.4, 1.3, (*_EACH, 1)) * rng.uniform(0.75, 1.25, (*_EACH, 3))
    return _noisy(light * colours[y.reshape(_EACH), np.digitize(place, [-1.3, 1.3])], y, 0.12, rng)


def _grid(size: int) -> tuple[Array, Array]:
    axis = np.linspace((1 - size) / 2, (size - 1) / 2, size)
    return axis[:, None], axis[None, :]


def _noisy(images: Array, y: Labels, noise: float, rng: np.random.Generator) -> Labelled:
    images = images.reshape(*images.shape[:3], -1)
    return generated(np.clip(images + rng.normal(0, noise, images.shape), 0, 1), y)
