"""Generated vectors: the real encoder would need hours for a million papers."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from benchmarks.generated import words
from citeweave import Library
from citeweave.api.arguments import StrPath
from citeweave.core.encoder import Vectors

NAME = "generated"
_DIMENSIONS = 384
_DIRECTIONS = 8191
_COMMON_PART = 0.65
_TOPIC_PART = 0.35
_SUBTOPIC_PART = 0.45
_WORD = re.compile(r"\w+")


class GeneratedEncoder:
    """Sums a text's word vectors. The words of one topic or subtopic share a direction."""

    def __init__(self) -> None:
        # As in a real encoder, a few dozen dimensions hold much of the variance.
        rng = np.random.default_rng(0)
        spread = (np.arange(_DIMENSIONS) + 8.0) ** -0.55
        turn, _ = np.linalg.qr(rng.normal(size=(_DIMENSIONS, _DIMENSIONS)))
        drawn = rng.standard_normal((_DIRECTIONS + 1, _DIMENSIONS), np.float32)
        directions = _unit(drawn @ (spread[:, None] * turn).astype(np.float32))
        self._directions, self._common = directions[:-1], directions[-1]

    def encode(self, texts: Sequence[str]) -> Vectors:
        found = [_WORD.findall(text.lower()) for text in texts]
        parts = np.frombuffer(b"".join(map(_parts, chain.from_iterable(found))), np.float32)
        starts = 3 * np.cumsum([0, *map(len, found)])
        weights = csr_array(
            (parts[1::2], parts[::2].astype(np.int32), starts), shape=(len(texts), _DIRECTIONS)
        )
        return _unit(_unit(weights @ self._directions) + _COMMON_PART * self._common)


def open_library(folder: StrPath, **options: Any) -> Library:
    """The library in a folder, with the generated encoder in place of a model."""
    library = Library(folder, encoder=NAME, **options)
    library._encoder._loaded = GeneratedEncoder()
    return library


@lru_cache(maxsize=100_000)
def _parts(word: str) -> bytes:
    """Three (direction, weight) pairs: two of the word's own, and its topic's."""
    number = words.number_of(word)
    owner = None if number is None else words.owner_of(number)
    if word in words.FUNCTION_WORDS:
        weight = 0.05
    else:
        weight = 1.0 if number is None else min(1.0, np.log(number + 2) / 8)
    own = zlib.crc32(word.encode())
    shared = (0, 0.0)
    if owner:
        part = _SUBTOPIC_PART if owner.is_subtopic else _TOPIC_PART
        shared = ((2 * owner.number + owner.is_subtopic) % _DIRECTIONS, part)
    first, second = own % _DIRECTIONS, own // _DIRECTIONS % _DIRECTIONS
    return np.array([first, 0.7 * weight, second, 0.7 * weight, *shared], np.float32).tobytes()


def _unit(rows: Vectors) -> Vectors:
    unit: Vectors = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return unit
