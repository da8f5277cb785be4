"""Giving every imported paper a vector. They are stored as they come, so a stopped run resumes."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from citeweave.core.encoder import Encoder, LazyEncoder, Vectors
from citeweave.core.errors import EncoderError
from citeweave.core.progress import Progress, silent
from citeweave.core.settings import NO_ENCODER
from citeweave.core.workers import LOCAL, Workers
from citeweave.graph_store.protocol import GraphStore, StoredVector, fingerprint

# Fixed, because an encoder that pads gives slightly different vectors in different company.
_TEXTS_PER_CALL = 64
_MOST_CALLS_PER_PART = 32
_SECONDS_PER_PART = 0.5
_SECONDS_PER_COMMIT = 2.0
_MOST_VECTORS_PER_COMMIT = 20_000

_loading = threading.Lock()


class _Part(NamedTuple):
    encoder: str
    texts: list[str]


class _Encoded(NamedTuple):
    vectors: Vectors
    seconds: float


def embed_missing(
    store: GraphStore, encoder: LazyEncoder, progress: Progress = silent, workers: Workers = LOCAL
) -> int:
    """Embed the papers that the encoder has not seen, and return how many."""
    keys = store.unembedded(encoder.name)
    if not keys:
        return 0
    progress("Embedding", 0, len(keys))
    done = 0
    for vectors in _commits(_vectors(store, keys, encoder, workers)):
        with store.writing():
            store.put_vectors(encoder.name, vectors)
        done += len(vectors)
        progress("Embedding", done, len(keys))
    return done


def _commits(parts: Iterator[list[StoredVector]]) -> Iterator[list[StoredVector]]:
    """The first part at once, and then a few seconds' work at a time."""
    waiting: list[StoredVector] = []
    committed = -math.inf
    for part in parts:
        waiting += part
        is_due = time.monotonic() - committed >= _SECONDS_PER_COMMIT
        if is_due or len(waiting) >= _MOST_VECTORS_PER_COMMIT:
            yield waiting
            waiting, committed = [], time.monotonic()
    if waiting:
        yield waiting


def _vectors(
    store: GraphStore, keys: list[int], encoder: LazyEncoder, workers: Workers
) -> Iterator[list[StoredVector]]:
    """Parts grow or shrink to suit the encoder, whose speed may differ a thousandfold."""
    sent: deque[list[tuple[int, int]]] = deque()
    calls = 1

    def parts() -> Iterator[_Part]:
        start = 0
        while start < len(keys):
            wanted = keys[start : start + calls * _TEXTS_PER_CALL]
            start += len(wanted)
            # Another process may have removed some since they were listed.
            if papers := sorted(store.papers(wanted).items()):
                sent.append([(key, fingerprint(paper)) for key, paper in papers])
                yield _Part(encoder.name, [paper.text for _, paper in papers])

    if workers.is_remote and encoder.name != NO_ENCODER:
        results = workers.map(_encode_on_worker, parts())
    else:
        results = _encode_in_background(encoder.load(), parts())
    for vectors, seconds in results:
        fitting = len(vectors) / _TEXTS_PER_CALL * _SECONDS_PER_PART / max(seconds, 1e-6)
        calls = max(1, min(int(fitting), _MOST_CALLS_PER_PART))
        rows = zip(sent.popleft(), vectors, strict=True)
        yield [StoredVector(key, digest, vector.tobytes()) for (key, digest), vector in rows]


def _encode_in_background(encoder: Encoder, parts: Iterator[_Part]) -> Iterator[_Encoded]:
    """One thread is enough: an encoder uses every core, and this one reads and stores meanwhile."""
    pool = ThreadPoolExecutor(1)
    running: deque[Future[_Encoded]] = deque()
    try:
        for part in parts:
            running.append(pool.submit(_encode, encoder, part.texts))
            if len(running) > 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _encode(encoder: Encoder, texts: list[str]) -> _Encoded:
    began = time.monotonic()
    starts = range(0, len(texts), _TEXTS_PER_CALL)
    vectors = [encoder.encode(texts[start : start + _TEXTS_PER_CALL]) for start in starts]
    return _Encoded(np.concatenate(vectors, dtype="<f4"), time.monotonic() - began)


def _encode_on_worker(part: _Part) -> _Encoded:
    try:
        with _loading:
            encoder = _workers_own(part.encoder)
    except EncoderError as error:
        raise EncoderError(f"On a worker of the cluster: {error}") from None
    return _encode(encoder, part.texts)


@lru_cache(maxsize=1)
def _workers_own(name: str) -> Encoder:
    return LazyEncoder(name).load()
