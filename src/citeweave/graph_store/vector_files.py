"""One encoder's vector index on disk: plain arrays, with a large index's rows mapped."""

import contextlib
import hashlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from citeweave.graph_store.array_cache import Arrays, Saved, load_arrays, save_arrays
from citeweave.graph_store.protocol import GraphStore
from citeweave.graph_store.seals import Seal, Watch, renewed, sealed
from citeweave.graph_store.vector_lists import Rows

_SECONDS_FOR_A_TURN = 0.25
_ROWS_PER_WRITE = 2**16


def measured_recall(store: GraphStore, encoder: str) -> float | None:
    """The saved index's recall@10 against exact search; None unless it is approximate."""
    saved = load_arrays(store.index_folder, _name(encoder), only="recall")
    return float(saved.arrays["recall"]) if saved else None


class VectorFiles:
    def __init__(self, folder: Path, encoder: str) -> None:
        self._folder, self._name = folder, _name(encoder)

    def load(self) -> Saved | None:
        """With its rows, unless they are in a file of their own that is damaged."""
        saved = load_arrays(self._folder, self._name)
        if saved is None:
            return None
        arrays = saved.arrays
        for file, seal in self._seals(arrays).items():
            if present := renewed(file, seal):
                if present != seal:
                    arrays["seal"] = np.array(present)
                    save_arrays(self._folder, self._name, saved.revision, arrays)
                with contextlib.suppress(OSError):
                    arrays["rows"] = _mapped(file, len(arrays["keys"]))
        return saved

    def save(self, revision: str, arrays: Arrays) -> None:
        """Call it during a `turn`. Afterwards `arrays` maps any rows that have their own file."""
        for outdated in self._folder.glob(f"{self._name}.*.rows"):
            with contextlib.suppress(PermissionError):  # Windows keeps a file that is mapped.
                outdated.unlink()
        if "centroids" not in arrays:
            save_arrays(self._folder, self._name, revision, arrays)
            return
        file, rows = self._folder / f"{self._name}.{uuid.uuid4().hex}.rows", arrays["rows"]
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
        others = {name: array for name, array in arrays.items() if name != "rows"}
        save_arrays(self._folder, self._name, revision, others)
        arrays["rows"] = _mapped(file, len(rows))

    def watch(self, arrays: Arrays) -> Watch:
        return Watch(self._seals(arrays))

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """Raises Timeout while another process has it. Where no lock can be made, none is held."""
        lock = FileLock(self._folder / f"{self._name}.lock", timeout=_SECONDS_FOR_A_TURN)
        with contextlib.ExitStack() as stack:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(lock)
            except Timeout:
                raise
            except OSError:
                pass
            yield

    def _seals(self, arrays: Arrays) -> dict[Path, Seal]:
        if "rows_file" not in arrays:
            return {}
        return {self._folder / arrays["rows_file"].item(): Seal(*arrays["seal"].tolist())}


def _name(encoder: str) -> str:
    return f"vectors-{hashlib.sha256(encoder.encode()).hexdigest()[:12]}"


def _mapped(file: Path, count: int) -> Rows:
    return np.asarray(np.memmap(file, dtype="<i2", mode="r")).reshape(count, -1)
