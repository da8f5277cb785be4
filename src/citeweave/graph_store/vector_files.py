"""The vector index on disk. It is rewritten only when many papers have changed.

Until then each process reads the few newer vectors from the store and searches them exactly, so
a saved index serves views that are behind it as well as those that are ahead.
"""

import contextlib
import hashlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock, Timeout

from citeweave.core.encoder import LazyEncoder
from citeweave.core.progress import Progress
from citeweave.graph_store import vector_building as building
from citeweave.graph_store.array_cache import Arrays, Saved, load_arrays, save_arrays
from citeweave.graph_store.protocol import GraphStore, Keys, Mask
from citeweave.graph_store.seals import Seal, Watch, renewed, sealed
from citeweave.graph_store.vector_index import VectorIndex

_SHARE_CHANGED_BEFORE_REWRITING = 0.02
# Rather than wait for another process to finish rewriting, read up to this many from the store.
_MOST_READ_MEANWHILE = 50_000
_SECONDS_BETWEEN_TRIES = 0.25
_ROWS_PER_WRITE = 2**16


class Loaded(NamedTuple):
    vectors: VectorIndex | None
    """None unless every paper is embedded."""
    embedded: int
    wanted: int
    watch: Watch


def measured_recall(store: GraphStore, encoder: str) -> float | None:
    """The saved index's recall@10 against exact search; None unless it is approximate."""
    saved = load_arrays(store.index_folder, _name(encoder))
    return float(saved.arrays["recall"]) if saved and "recall" in saved.arrays else None


def _name(encoder: str) -> str:
    return f"vectors-{hashlib.sha256(encoder.encode()).hexdigest()[:12]}"


class _Comparison(NamedTuple):
    arrays: Arrays
    current: Mask
    """For each saved row."""
    missing: Keys
    """The wanted keys that no current row has."""
    rewritten: Keys
    """The keys that were given a vector after the rows were saved."""


class VectorFiles:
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
        self._folder, self._name = store.index_folder, _name(encoder.name)

    def load(self) -> Loaded:
        if not len(self._wanted):
            return self._incomplete(0)
        if self._folder is None:
            keys, vectors = building.read_vectors(self._store.vectors(self._encoder.name))
            is_wanted = np.isin(keys, self._wanted)
            return self._whole(building.exact_arrays(keys[is_wanted], vectors[is_wanted]))
        found = self._compared(self._saved())
        if found and self._is_close(found):
            return self._completed(found)
        if (embedded := self._embedded(found)) < len(self._wanted):
            return self._incomplete(embedded)
        while True:
            with contextlib.suppress(Timeout), _turn(self._folder / f"{self._name}.lock"):
                saved = self._saved()  # Another process may just have done the work.
                if (found := self._compared(saved)) and self._is_close(found):
                    return self._completed(found)
                return self._rewritten(self._folder, saved)
            if found and len(found.missing) <= _MOST_READ_MEANWHILE:
                return self._completed(found)
            self._progress("Waiting for another process to index vectors", 0, None)

    def _saved(self) -> Saved | None:
        """With its rows, unless they are in a file of their own that is damaged."""
        saved = load_arrays(self._folder, self._name)
        if saved is None or self._folder is None or "rows_file" not in saved.arrays:
            return saved
        arrays = saved.arrays
        file, seal = self._folder / arrays["rows_file"].item(), Seal(*arrays["seal"].tolist())
        if present := renewed(file, seal):
            if present != seal:
                arrays["seal"] = np.array(present)
                save_arrays(self._folder, self._name, saved.revision, arrays)
            with contextlib.suppress(OSError):
                arrays["rows"] = _mapped(file, len(arrays["keys"]))
        return saved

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
        return _Comparison(saved.arrays, current, np.flatnonzero(is_missing), rewritten)

    def _is_close(self, found: _Comparison) -> bool:
        # Rows beyond the view are no reason to rewrite: a process that is ahead saved them.
        in_view = found.arrays["keys"] < len(self._fingerprints)
        changes = max(len(found.missing), int(np.count_nonzero(in_view & ~found.current)))
        return changes <= _SHARE_CHANGED_BEFORE_REWRITING * len(self._wanted)

    def _embedded(self, found: _Comparison | None) -> int:
        if found is None:
            lacking = np.isin(self._wanted, self._store.unembedded(self._encoder.name))
        else:
            lacking = ~np.isin(found.missing, found.rewritten)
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
        mapped = {}
        if self._folder and "rows_file" in arrays:
            mapped[self._folder / arrays["rows_file"].item()] = Seal(*arrays["seal"].tolist())
        return Loaded(index, len(self._wanted), len(self._wanted), Watch(mapped))

    def _rewritten(self, folder: Path, earlier: Saved | None) -> Loaded:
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
            self._save(folder, self._revision, arrays)
        return self._whole(arrays)

    def _save(self, folder: Path, revision: str, arrays: Arrays) -> None:
        """Large rows go to a file of their own, and `arrays` then maps it."""
        for outdated in folder.glob(f"{self._name}.*.rows"):
            with contextlib.suppress(PermissionError):  # Windows keeps a file that is mapped.
                outdated.unlink()
        if "centroids" not in arrays:
            save_arrays(folder, self._name, revision, arrays)
            return
        file, rows = folder / f"{self._name}.{uuid.uuid4().hex}.rows", arrays["rows"]
        try:
            with file.open("wb") as opened:
                for start in range(0, len(rows), _ROWS_PER_WRITE):
                    opened.write(rows[start : start + _ROWS_PER_WRITE].astype("<i2").data)
                opened.flush()
                os.fsync(opened.fileno())
        except BaseException:
            file.unlink(missing_ok=True)
            raise
        arrays |= {"rows_file": np.array(file.name), "seal": np.array(sealed(file))}
        save_arrays(folder, self._name, revision, {k: v for k, v in arrays.items() if k != "rows"})
        arrays["rows"] = _mapped(file, len(rows))


def _mapped(file: Path, count: int) -> np.ndarray:
    return np.asarray(np.memmap(file, dtype="<i2", mode="r")).reshape(count, -1)


@contextlib.contextmanager
def _turn(lock: Path) -> Iterator[None]:
    """Raises Timeout while another process has it. Where no lock can be made, nobody writes."""
    with contextlib.ExitStack() as stack:
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(lock, timeout=_SECONDS_BETWEEN_TRIES))
        except Timeout:
            raise
        except OSError:
            pass
        yield
