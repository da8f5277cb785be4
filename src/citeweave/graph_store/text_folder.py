"""A text index on disk, shared by processes that may see different revisions of the store.

It only ever moves to the store's present revision, so no reader drags it back. A reader whose
view is older uses it as it is, without waiting for whoever is writing.
"""

import contextlib
import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import tantivy
from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel

from citeweave.core.errors import LibraryError
from citeweave.core.progress import Progress
from citeweave.graph_store.array_cache import INDEX_VERSION
from citeweave.graph_store.protocol import GraphStore
from citeweave.graph_store.seals import Seal, Watch, renewed, sealed
from citeweave.graph_store.text_layouts import Layout
from citeweave.graph_store.text_writing import catch_up

_MANIFEST = "manifest.json"
_SEGMENT_LIST = "meta.json"
_SECONDS_BETWEEN_TRIES = 0.25
_LEAST_FREE_BYTES = 32 * 2**20
_NO_ROOM = re.compile(r"No space left|quota exceeded|File too large")


class Opened(NamedTuple):
    searcher: tantivy.Searcher
    watch: Watch


class _Manifest(BaseModel):
    revision: str = ""
    """The last one that the index was wholly in step with."""
    is_moving: bool = True
    """Whether a writer has set out from that revision, and may have been killed since."""
    seals: dict[str, Seal] = {}


def is_tantivy_error(error: BaseException) -> bool:
    # Its panics are of a class that cannot be imported, and that `Exception` does not cover.
    return isinstance(error, ValueError) or type(error).__name__ == "PanicException"


def open_text_index(
    layout: Layout, store: GraphStore, view: str, progress: Progress, *, thorough: bool = False
) -> Opened:
    """The index at the revision `view` or a later one. `thorough` checksums every file."""
    if (indexes := store.index_folder) is None:
        index = _configured(tantivy.Index(layout.schema), layout)
        catch_up(index, layout, store, None, progress)
        return Opened(index.searcher(), Watch({}))
    path = indexes / f"{layout.name}-{INDEX_VERSION}"
    try:
        turn = FileLock(f"{path}.lock", timeout=_SECONDS_BETWEEN_TRIES, thread_local=False)
        return _Folder(path, turn, layout, store, view, progress, thorough).open()
    except (OSError, ValueError) as error:
        raise LibraryError(
            f"The search index in {path} cannot be written: {error}. "
            "Check the folder's permissions and the disk's space."
        ) from error


class _Folder(NamedTuple):
    path: Path
    turn: BaseFileLock
    layout: Layout
    store: GraphStore
    view: str
    progress: Progress
    thorough: bool

    def open(self) -> Opened:
        while (opened := self._as_it_is()) is None:
            indexes = self.path.parent
            indexes.mkdir(parents=True, exist_ok=True)
            try:
                with self.turn:
                    return self._updated_or_rebuilt()
            except Timeout:
                self.progress(f"Waiting for another process to index {self.layout.name}", 0, None)
        return opened

    def _as_it_is(self) -> Opened | None:
        manifest = self._manifest()
        if manifest is None or not self._serves(manifest.revision):
            return None
        # Moving on from the present revision means that a backup has been restored since.
        if manifest.is_moving and manifest.revision == self.store.revision().graph:
            return None
        if (seals := self._intact(manifest)) is None or not seals.items() <= manifest.seals.items():
            return None
        try:
            index = _configured(tantivy.Index.open(str(self.path)), self.layout)
            opened = self._opened(index, seals)
        except BaseException as error:
            if not is_tantivy_error(error):
                raise
            return None
        after = self._manifest()  # Another process may have begun to rebuild it meanwhile.
        return opened if after and after.revision == manifest.revision else None

    def _serves(self, revision: str) -> bool:
        """Whether an index of that revision has every change that the view has."""
        if revision == self.view:
            return True
        if self.store.revision().graph == self.view:
            return False
        # The later of two revisions is the one that fewer papers have changed since.
        since_view = self.store.changed_since(self.view)
        since_index = self.store.changed_since(revision)
        if since_index is None:
            return False
        return since_view is None or not len(since_index) or len(since_index) < len(since_view)

    def _updated_or_rebuilt(self) -> Opened:
        manifest = self._manifest()
        if manifest and (seals := self._intact(manifest)) is not None:
            try:
                return self._updated(manifest.model_copy(update={"seals": seals}))
            except BaseException as error:
                is_full = shutil.disk_usage(self.path.parent).free < _LEAST_FREE_BYTES
                if not is_tantivy_error(error) or is_full or _NO_ROOM.search(str(error)):
                    raise
        (self.path / _MANIFEST).unlink(missing_ok=True)
        for any_version in self.path.parent.glob(f"{self.layout.name}-*/"):
            shutil.rmtree(any_version, ignore_errors=True)
        self.path.mkdir(exist_ok=True)
        return self._updated(_Manifest())

    def _updated(self, manifest: _Manifest) -> Opened:
        index = _configured(tantivy.Index(self.layout.schema, str(self.path)), self.layout)

        def save() -> None:
            manifest.seals = self._seals(manifest)
            draft = self.path / f"{_MANIFEST}.draft"
            draft.write_text(manifest.model_dump_json())
            draft.replace(self.path / _MANIFEST)

        if not manifest.is_moving and self._serves(manifest.revision):
            with contextlib.suppress(OSError):  # Only the files' times have changed.
                save()
            return self._opened(index, manifest.seals)
        present = self.store.revision().graph
        changed = None if manifest.is_moving else self.store.changed_since(manifest.revision)
        manifest.is_moving = True
        save()
        catch_up(index, self.layout, self.store, changed, self.progress, save, self.turn)
        manifest.revision, manifest.is_moving = present, False
        save()
        return self._opened(index, manifest.seals)

    def _opened(self, index: tantivy.Index, seals: dict[str, Seal]) -> Opened:
        mapped = {self.path / name: seal for name, seal in seals.items() if name != _SEGMENT_LIST}
        return Opened(index.searcher(), Watch(mapped))

    def _manifest(self) -> _Manifest | None:
        with contextlib.suppress(OSError, ValueError):
            manifest = _Manifest.model_validate_json((self.path / _MANIFEST).read_bytes())
            if len(manifest.model_fields_set) == len(_Manifest.model_fields):
                return manifest
        return None

    def _intact(self, manifest: _Manifest) -> dict[str, Seal] | None:
        """The seals renewed, or None if a file is damaged. A writer's merges delete files."""
        seals = {}
        for name, seal in manifest.seals.items():
            if present := renewed(self.path / name, seal, thorough=self.thorough):
                seals[name] = present
            elif not manifest.is_moving or (self.path / name).exists():
                return None
        return seals

    def _seals(self, manifest: _Manifest) -> dict[str, Seal]:
        """For the committed segments, whose files never change, and for their list once final."""
        listed = json.loads((self.path / _SEGMENT_LIST).read_bytes())["segments"]
        segments = {segment["segment_id"].replace("-", "") for segment in listed}
        seals = {}
        for file in self.path.iterdir():
            if file.name.partition(".")[0] in segments:
                with contextlib.suppress(FileNotFoundError):
                    seals[file.name] = manifest.seals.get(file.name) or sealed(file)
        if not manifest.is_moving:
            seals[_SEGMENT_LIST] = sealed(self.path / _SEGMENT_LIST)
        return seals


def _configured(index: tantivy.Index, layout: Layout) -> tantivy.Index:
    index.register_tokenizer("words", layout.analyzer)
    index.config_reader(reload_policy="manual")
    return index
