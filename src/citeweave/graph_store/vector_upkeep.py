"""Keeping the vector index in step. It is rewritten only when many papers have changed.

Until then each process reads the few newer vectors from the store and searches them exactly, so
a saved index serves views that are behind it as well as those that are ahead.
"""

import contextlib
from typing import NamedTuple

import numpy as np
from filelock import Timeout

from citeweave.core.encoder import LazyEncoder
from citeweave.core.progress import Progress
from citeweave.graph_store import vector_building as building
from citeweave.graph_store.array_cache import Arrays, Saved
from citeweave.graph_store.protocol import GraphStore, Keys, Mask
from citeweave.graph_store.seals import Watch
from citeweave.graph_store.vector_files import VectorFiles
from citeweave.graph_store.vector_index import VectorIndex

_SHARE_CHANGED_BEFORE_REWRITING = 0.02
# Rather than wait for another process to finish rewriting, read up to this many from the store.
_MOST_READ_MEANWHILE = 50_000


class Loaded(NamedTuple):
    vectors: VectorIndex | None
    """None unless every paper is embedded."""
    embedded: int
    wanted: int
    watch: Watch


class _Comparison(NamedTuple):
    arrays: Arrays
    current: Mask
    """For each saved row."""
    missing: Keys
    """The wanted keys that no current row has."""


class VectorUpkeep:
    def __init__(
        self,
        store: GraphStore,
        encoder: LazyEncoder,
        revision: str,
        fingerprints: Keys,
        progress: Progress,
    ) -> None:
        """The caller's view is a vectors token, and a fingerprint for each key that needs one."""
        self._store, self._encoder, self._progress = store, encoder, progress
        self._revision = revision
        self._fingerprints = fingerprints
        self._wanted = np.flatnonzero(fingerprints)
        folder = store.index_folder
        self._files = VectorFiles(folder, encoder.name) if folder else None

    def load(self) -> Loaded:
        if not len(self._wanted):
            return self._incomplete(0)
        if (files := self._files) is None:
            keys, vectors = building.read_vectors(self._store.vectors(self._encoder.name))
            is_wanted = np.isin(keys, self._wanted)
            return self._whole(building.exact_arrays(keys[is_wanted], vectors[is_wanted]))
        found = self._compared(files.load())
        if found and self._is_close(found):
            return self._completed(found)
        if (embedded := self._embedded()) < len(self._wanted):
            return self._incomplete(embedded)
        while True:
            with contextlib.suppress(Timeout), files.turn():
                saved = files.load()  # Another process may just have done the work.
                if (found := self._compared(saved)) and self._is_close(found):
                    return self._completed(found)
                return self._rewritten(files, saved)
            if found and len(found.missing) <= _MOST_READ_MEANWHILE:
                return self._completed(found)
            self._progress("Waiting for another process to index vectors", 0, None)

    def _compared(self, saved: Saved | None) -> _Comparison | None:
        if saved is None or "rows" not in saved.arrays:
            return None
        if (rewritten := self._store.changed_since(saved.revision)) is None:
            return None
        keys, size = saved.arrays["keys"], len(self._fingerprints)
        wanted = np.append(self._fingerprints, 0)
        wanted[rewritten[rewritten < size]] = 0
        current = wanted.take(keys, mode="clip") == saved.arrays["fingerprints"]
        is_missing = self._fingerprints != 0
        is_missing[keys[current]] = False
        return _Comparison(saved.arrays, current, np.flatnonzero(is_missing))

    def _is_close(self, found: _Comparison) -> bool:
        changes = len(found.missing)
        # Otherwise a process that is ahead may have saved the rows that this view has no use for.
        if self._store.revision().vectors == self._revision:
            changes = max(changes, int(np.count_nonzero(~found.current)))
        return changes <= _SHARE_CHANGED_BEFORE_REWRITING * len(self._wanted)

    def _embedded(self) -> int:
        """The journal cannot tell: a paper that is removed and added again keeps its vector."""
        lacking = np.isin(self._wanted, self._store.unembedded(self._encoder.name))
        return len(self._wanted) - int(np.count_nonzero(lacking))

    def _completed(self, found: _Comparison) -> Loaded:
        arrays, missing = found.arrays, found.missing.tolist()
        read = self._store.vectors(self._encoder.name, missing) if missing else ()
        keys, recent = building.read_vectors(read)
        if len(keys) < len(missing):
            return self._incomplete(len(self._wanted) - len(missing) + len(keys))
        recent = recent.reshape(len(keys), arrays["rows"].shape[1])
        index = VectorIndex(arrays, found.current, keys, recent, len(self._fingerprints))
        return self._complete(index, arrays)

    def _whole(self, arrays: Arrays) -> Loaded:
        if (embedded := len(arrays["keys"])) < len(self._wanted):
            return self._incomplete(embedded)
        return self._complete(building.whole_index(arrays, len(self._fingerprints)), arrays)

    def _incomplete(self, embedded: int) -> Loaded:
        return Loaded(None, embedded, len(self._wanted), Watch({}))

    def _complete(self, index: VectorIndex, arrays: Arrays) -> Loaded:
        watch = self._files.watch(arrays) if self._files else Watch({})
        return Loaded(index, len(self._wanted), len(self._wanted), watch)

    def _rewritten(self, files: VectorFiles, earlier: Saved | None) -> Loaded:
        store, encoder, wanted = self._store, self._encoder, self._wanted
        is_large = len(wanted) >= building.APPROXIMATE_FROM
        if is_large:
            arrays = building.compact_arrays(store, encoder.name, wanted, self._progress)
        else:
            found = store.vectors(encoder.name, wanted.tolist())
            arrays = building.exact_arrays(*building.read_vectors(found))
        if len(arrays["keys"]) < len(wanted):
            return self._incomplete(len(arrays["keys"]))
        arrays["fingerprints"] = self._fingerprints[wanted]
        if is_large:
            queries = building.trial_queries(store, encoder.load(), wanted)
            training = earlier.arrays if earlier else None
            arrays = building.with_lists(arrays, queries, training, self._progress)
        # A full or read-only disk costs speed and memory, not the answer.
        with contextlib.suppress(OSError):
            files.save(self._revision, arrays)
        return self._whole(arrays)
