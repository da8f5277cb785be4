"""How far an import has come. It is stored with each batch, so the two never disagree."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from citeweave.core.records import Note, Skipped
from citeweave.core.reports import ImportReport, described
from citeweave.core.text import counted
from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.catalogue.notes import UNFINISHED, read_notes, write_note
from citeweave.ingest.files.paths import walk
from citeweave.ingest.streaming import cutting
from citeweave.ingest.streaming.cutting import Position
from citeweave.ingest.streaming.tally import Tally

# Raise it when the fields change, or the units of a file: how it is cut, or what a reader skips.
_VERSION = 1


@dataclass
class Inputs:
    """What the files of an import are like now."""

    digest: str = ""
    """Of their names, sizes and times."""
    files: int = 0
    size: int | None = 0
    """None if one is a pipe, which has no size and may hold anything the next time."""
    asides: list[Path] = field(default_factory=list)


def survey(roots: list[Path]) -> Inputs:
    inputs = Inputs()
    digest = hashlib.blake2b(repr(cutting.PIECE_BYTES).encode())
    for root in roots:
        digest.update(repr(root.resolve()).encode())
    for found in walk(roots, inputs.asides.append):
        size = cutting.size_of(found)
        inputs.files += 1
        inputs.size = None if size is None or inputs.size is None else inputs.size + size
        digest.update(repr((size, _stamp(found))).encode())
    inputs.digest = digest.hexdigest()[:20]
    return inputs


def _stamp(found: Path | Skipped) -> object:
    if isinstance(found, Skipped):
        return found.reason
    try:
        status = found.stat()
    except OSError:
        return None
    # The time of the last change to the inode also shows a file that has become readable.
    return found.name, status.st_mtime_ns, status.st_ctime_ns


class Checkpoint(BaseModel):
    version: int = _VERSION
    import_id: str
    """It follows from the paths and the filters."""
    inputs: list[str]
    filters: str
    digest: str
    size: int | None
    run: str
    position: Position = Position()
    weight: int = 0
    without_references: int = 0
    report: ImportReport = Field(default_factory=ImportReport)
    tally: Tally = Field(default_factory=Tally)

    def stored(self, store: GraphStore) -> "Checkpoint | None":
        """What the store holds for the same files and filters."""
        same = (self.import_id, self.digest)
        return next((c for c in checkpoints(store) if (c.import_id, c.digest) == same), None)

    def save(self, store: GraphStore) -> None:
        write_note(
            store, Note(kind=UNFINISHED, key=self.import_id, value=self.model_dump(mode="json"))
        )

    def delete(self, store: GraphStore) -> None:
        with store.writing():
            store.put_note(UNFINISHED, self.import_id, None)


def unfinished(store: GraphStore) -> list[str]:
    """A warning for each import that was stopped, or is still running."""
    return [
        f"The import of {described(each.inputs, each.filters)} has not finished: "
        f"{counted(each.report.read, 'record')} stored, from "
        f"{each.position.bytes * 100 // (each.size or 1)}% of the input. "
        "Unless it is still running, give the same `citeweave add` again to go on."
        for each in checkpoints(store)
    ]


def checkpoints(store: GraphStore) -> list[Checkpoint]:
    """One that cannot be understood is passed over: starting afresh is always safe."""
    found = []
    for note in read_notes(store, UNFINISHED):
        try:
            found.append(Checkpoint.model_validate(note.value))
        except ValidationError:
            continue
    return [each for each in found if each.version == _VERSION]
