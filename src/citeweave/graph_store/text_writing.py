"""Bringing a tantivy index into step with the store, redoing only the papers that differ."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext

import numpy as np
import tantivy
from tantivy import Query

from citeweave.core.progress import Progress
from citeweave.core.workers import interruptibly
from citeweave.graph_store.protocol import GraphStore, Keys
from citeweave.graph_store.text_layouts import Layout

# A kill loses the work of one stage at most.
_READS_PER_STAGE = 50
_BEYOND_ANY_KEY = 2**62
_UNSHARED = nullcontext()

Hits = list[tuple[float, tantivy.DocAddress]]


def values_of(searcher: tantivy.Searcher, field: str, hits: Hits) -> Keys:
    values = searcher.fast_field_values(field, [address for _, address in hits])
    return np.array(values, dtype=np.int64)


def catch_up(
    index: tantivy.Index,
    layout: Layout,
    store: GraphStore,
    changed: Keys | None,
    progress: Progress,
    staged: Callable[[], None] = lambda: None,
    turn: AbstractContextManager[object] = _UNSHARED,
) -> None:
    """Compare the `changed` papers, or else all. `staged` is called after each early commit.

    `turn` is the caller's lock on the index, which another thread must be able to enter again.
    """
    held, wanted = _fingerprints(index.searcher(), layout, store, changed)
    differing = np.flatnonzero(held != wanted)
    if not len(differing):
        return
    stage, step = f"Indexing {layout.name}", layout.papers_per_read
    # tantivy's thread keeps up with this one, and alone it keeps documents in the order of keys.
    writer = index.writer(num_threads=1)
    try:
        for start in range(0, len(differing), step):
            if start and not start % (step * _READS_PER_STAGE):
                writer.commit()
                staged()
            progress(stage, start, len(differing))
            batch = differing[start : start + step]
            if outdated := batch[held[batch] != 0].tolist():
                gone = Query.term_set_query(layout.schema, "key", outdated)
                writer.delete_documents_by_query(gone)
            for key, document in layout.documents(store, batch[wanted[batch] != 0]):
                document.add_integer("key", key)
                document.add_integer("fingerprint", int(wanted[key]))
                writer.add_document(document)
        writer.commit()
        _wait_for_merges(writer, turn)
    finally:
        del writer  # Or a traceback would keep it, and tantivy's lock with it.
    progress(stage, len(differing), len(differing))
    index.reload()


def _wait_for_merges(writer: tantivy.IndexWriter, turn: AbstractContextManager[object]) -> None:
    """A merge that outlasts a Ctrl-C keeps the turn."""

    def wait() -> None:
        with turn:
            writer.wait_merging_threads()

    interruptibly(wait)


def _fingerprints(
    searcher: tantivy.Searcher, layout: Layout, store: GraphStore, changed: Keys | None
) -> tuple[Keys, Keys]:
    """By key, what the index holds and what it should; 0 for none, and for keys not compared."""
    keys, fingerprints = layout.fingerprints(store, changed)
    last = int(keys.max(initial=0))
    found = []
    for query in _parts(layout, changed, last):
        if count := searcher.search(query, 1).count:  # type: ignore[attr-defined]
            hits = searcher.search(query, count, count=False).hits
            found.append([values_of(searcher, field, hits) for field in ("key", "fingerprint")])
    size = 1 + max([last, *(int(part.max()) for part, _ in found)])
    held, wanted = np.zeros((2, size), dtype=np.int64)
    wanted[keys] = fingerprints
    for part, values in found:
        held[part] = values
    return held, wanted


def _parts(layout: Layout, changed: Keys | None, last: int) -> Iterator[Query]:
    """Queries for the documents to compare, few enough at a time to list."""
    step = layout.papers_per_read * _READS_PER_STAGE
    if changed is not None:
        for start in range(0, len(changed), step):
            yield Query.term_set_query(layout.schema, "key", changed[start : start + step].tolist())
        return
    for start in range(0, last + 1, step):
        end = start + step - 1 if start + step <= last else _BEYOND_ANY_KEY
        yield Query.range_query(layout.schema, "key", tantivy.FieldType.Integer, start, end)
