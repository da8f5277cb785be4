"""The user's labelled examples, from arrays, tables and folders of pictures."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citeweave.core.errors import InputError
from citeweave.core.tables import identifier
from citeweave.discovery._domain import Dataset
from citeweave.discovery._own_data import files_in
from citeweave.discovery.builtin._files import (
    columns_as_numbers,
    data_files,
    numbers_in,
    read_arrays,
    read_frame,
)
from citeweave.discovery.builtin._labelled import Array, drawn_from

_PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff")
_SIDE = 16
_MOST_FEATURES = 32 * 32 * 3
_MOST_CLASSES = 100
_FEWEST_IN_A_CLASS = 3
_LABEL_NAMES = ("label", "labels", "class", "target", "y")
_INPUT_NAMES = ("x", "images", "data")

Examples = tuple[Array, NDArray[Any]]


def read_examples(path: Path, *, fewest_classes: int = 2) -> Mapping[str, Dataset]:
    """Rows become images (height, width, channels) from 0 to 1; one row high, unless square."""
    pictures = [file for file in files_in(path) if file.suffix.lower() in _PICTURES]
    if sum(file.parent != path for file in pictures) > 1:
        found = {identifier(path.name): (path, _from_pictures(path, pictures))}
    else:
        found = {name: (file, _from_file(file)) for name, file in data_files(path).items()}
    return {name: _dataset(file, *each, fewest_classes) for name, (file, each) in found.items()}


def _dataset(file: Path, x: Array, labels: NDArray[Any], fewest_classes: int) -> Dataset:
    labels = labels.squeeze()
    if not 2 <= x.ndim <= 4 or labels.shape != x.shape[:1] or not x.size:
        raise InputError(f"{file} must have one label for each image or row. Check its shapes.")
    if x[0].size > _MOST_FEATURES:
        raise InputError(f"{file} has over {_MOST_FEATURES:,} numbers an example. Shrink them.")
    if not np.isfinite(x).all() or (labels != labels).any():
        raise InputError(f"{file} has missing values. Fill them in, or leave those rows out.")
    classes, y, counts = np.unique(labels.astype(str), return_inverse=True, return_counts=True)
    if not fewest_classes <= len(classes) <= _MOST_CLASSES or counts.min() < _FEWEST_IN_A_CLASS:
        raise InputError(
            f"{file} has {len(classes):,} classes, and {str(classes[counts.argmin()])[:60]!r} "
            f"has {counts.min()} of the examples. Give {fewest_classes} to {_MOST_CLASSES}, "
            f"each with {_FEWEST_IN_A_CLASS} or more."
        )
    images = _as_images(x)
    size = " by ".join(map(str, images.shape[1:3]))
    return Dataset(f"your own, {size}, {len(classes)} classes", partial(drawn_from, images, y))


def _as_images(x: Array) -> Array:
    """Columns that are not the pixels of a square are each scaled alone, as units may differ."""
    side = math.isqrt(x.shape[1])
    if x.ndim == 2:
        x = x.reshape(len(x), side if side >= 5 and side**2 == x.shape[1] else 1, -1)
    if x.ndim == 4 and x.shape[1] in (1, 3) and x.shape[3] > 4:
        x = x.transpose(0, 2, 3, 1)
    axis = 0 if x.shape[1] == 1 else None
    spread = np.ptp(x, axis=axis)
    return np.reshape((x - x.min(axis=axis)) / np.where(spread, spread, 1), (*x.shape[:3], -1))


def _from_file(file: Path) -> Examples:
    arrays = read_arrays(file)
    if arrays is None:
        frame = read_frame(file)
        named = [name for name in frame.columns if name.strip().lower() in _LABEL_NAMES]
        labels = frame.pop(named[0] if named else frame.columns[-1])
        return columns_as_numbers(file, frame), labels.to_numpy()
    if "" in arrays and arrays[""].ndim == 2 and arrays[""].size:
        return numbers_in(file, arrays[""][:, :-1]), arrays[""][:, -1]
    if {"x_train", "y_train", "x_test", "y_test"} <= arrays.keys():
        try:
            arrays = {n: np.concatenate([arrays[f"{n}_train"], arrays[f"{n}_test"]]) for n in "xy"}
        except (ValueError, TypeError) as error:
            raise InputError(f"The two parts of {file} differ in shape. Check them.") from error
    x, y = (next((n for n in ns if n in arrays), None) for ns in (_INPUT_NAMES, _LABEL_NAMES))
    if x is None or y is None:
        raise InputError(f"{file} lacks images or labels. Save it by numpy.savez(x=..., y=...).")
    return numbers_in(file, arrays[x]), arrays[y]


def _from_pictures(folder: Path, files: list[Path]) -> Examples:
    """Each picture's class is the name of the folder that it is in."""
    from PIL import Image, ImageOps

    files = [file for file in files if file.parent != folder]
    images = []
    for file in files:
        try:
            with Image.open(file) as picture:
                picture.draft("RGB", (4 * _SIDE, 4 * _SIDE))
                upright = ImageOps.exif_transpose(picture)
                if upright.mode.startswith("I;16"):
                    upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
                images.append(np.asarray(upright.convert("RGB").resize((_SIDE, _SIDE))))
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            raise InputError(f"{file} cannot be read as a picture. Mend or remove it.") from error
    x = np.array(images, dtype=float)
    is_grey = (x == x[..., :1]).all()
    return x[..., :1] if is_grey else x, np.array([file.parent.name for file in files])
