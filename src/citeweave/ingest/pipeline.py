"""Importing records: a batch at a time, each one atomic and safe to repeat."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from citeweave.core.progress import Progress, silent
from citeweave.core.records import Item, Note, Record, Skipped
from citeweave.core.reports import Import, ImportReport
from citeweave.core.text import clean, counted
from citeweave.graph_store.protocol import GraphStore
from citeweave.ingest.catalogue.adding import add_batch, add_notes
from citeweave.ingest.catalogue.dossier import digest
from citeweave.ingest.catalogue.notes import read_notes, write_note
from citeweave.ingest.catalogue.prepared import prepare
from citeweave.ingest.catalogue.update import import_label

# Records plus their references and paragraphs, which is what a batch's memory follows.
_BATCH_SIZE = 10_000


def import_records(
    store: GraphStore,
    items: Iterable[Item],
    progress: Progress = silent,
    *,
    inputs: Sequence[str] = (),
    batch_size: int = _BATCH_SIZE,
) -> ImportReport:
    """`inputs` are the paths or the query. The same inputs again count as the same import."""
    import_id = import_id_of(inputs)
    when = datetime.now(UTC).isoformat(timespec="seconds")
    note = Note(
        kind="import", key=import_id, value={"inputs": list(map(clean, inputs)), "when": when}
    )
    run = uuid.uuid4().hex[:12]
    report = ImportReport()
    without_references = 0
    for batch in _batches(items, report, progress, batch_size):
        records = [item for item in batch if isinstance(item, Record)]
        with store.writing():
            if notes := [item for item in batch if isinstance(item, Note)]:
                add_notes(store, notes, import_id, report)
            add_batch(store, list(map(prepare, records)), import_id, run, report)
            if report.read:
                write_note(store, note)
                report.import_id = import_id
        without_references += sum(r.references is None or r.partial for r in records)
    if without_references:
        report.warnings.append(
            f"{counted(without_references, 'record')} came without a reference list, and relations "
            "need references. Run `citeweave fetch --missing` to look them up online, or import an "
            "export that includes cited references."
        )
    return report


def import_id_of(inputs: Sequence[str]) -> str:
    return digest("\0".join(sorted(inputs)).encode(errors="replace"))[:8]


def imports(store: GraphStore) -> list[Import]:
    """Those that still have papers, oldest first."""
    found = (
        Import(id=note.key, papers=store.holder_count(import_label(note.key)), **note.value)
        for note in read_notes(store, "import")
    )
    return sorted((each for each in found if each.papers), key=lambda each: each.when)


def _batches(
    items: Iterable[Item], report: ImportReport, progress: Progress, batch_size: int
) -> Iterator[list[Record | Note]]:
    batch: list[Record | Note] = []
    size = records = 0
    try:
        for item in items:
            if isinstance(item, Skipped):
                report.skipped.append(item)
                continue
            batch.append(item)
            if isinstance(item, Record):
                size += 1 + len(item.references or ()) + len(item.paragraphs)
                records += 1
                progress("Importing", records, None)
            if size >= batch_size:
                yield batch
                batch, size = [], 0
    except KeyboardInterrupt:
        yield batch  # What a slow service has already sent is worth keeping.
        raise
    if batch:
        yield batch
