"""Everything that a store holds, as nodes and relationships, a page of papers at a time."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import groupby
from pathlib import Path

from citeweave.core.progress import Progress
from citeweave.core.records import Note
from citeweave.export.neo4j._tables import Table, Value
from citeweave.graph_store.neo4j_nodes import paper_node, paragraph_node
from citeweave.graph_store.protocol import FORMAT_VERSION, Clue, GraphStore, fingerprint
from citeweave.ingest.catalogue.dossier import load_dossiers
from citeweave.ingest.catalogue.update import stored_clues

Tables = Mapping[str, Table]

_KEYS_PER_PAGE = 500
_CLUES_PER_REPORT = 10_000


def write_library(
    store: GraphStore, encoders: Iterable[str], tables: Tables, scratch: Path, progress: Progress
) -> None:
    """Use it inside `store.reading()`."""
    size = store.next_key()
    # The copy goes its own way, so it shares no cached index with the original.
    fresh = {name: str(uuid.uuid4()) for name in ("id", "graph_revision", "vector_revision")}
    tables["CiteweaveLibrary"].add_node(
        {"name": "citeweave", "format": FORMAT_VERSION, "next_key": size, **fresh}
    )
    for text in store.notes():
        note = Note.model_validate_json(text)
        tables["CiteweaveNote"].add_node({"kind": note.kind, "key": note.key, "text": text})

    def clues() -> Iterator[Clue]:
        for start in range(0, size, _KEYS_PER_PAGE):
            progress("Exporting", start, size)
            keys = range(start, min(start + _KEYS_PER_PAGE, size))
            yield from _write_papers(store, keys, sorted(encoders), tables)
            _write_links(store, keys, tables)

    _write_clues(clues(), tables, scratch / "clues.sqlite", progress)


def _write_papers(
    store: GraphStore, keys: range, encoders: list[str], tables: Tables
) -> list[Clue]:
    """With their bodies and vectors. Returns their clues."""
    papers, dossiers = store.papers(keys), load_dossiers(store, keys)
    for key, dossier in dossiers.items():
        tables["CiteweavePaper"].add_node(paper_node(key, papers[key], dossier.to_json()), key)
    names = [source.name for dossier in dossiers.values() for source in dossier.sources]
    for name, text in store.bodies(names).items():
        tables["CiteweaveBody"].add_node({"name": name, "text": text})
    for encoder in encoders:
        for key, values in store.vectors(encoder, keys):
            vector: dict[str, Value] = {"encoder": encoder, "values": values}
            vector["fingerprint"] = fingerprint(papers[key])
            tables["EMBEDDED_AS"].add(key, tables["CiteweaveVector"].add_node(vector))
    return [clue for key, dossier in dossiers.items() for clue in stored_clues(key, dossier)]


def _write_links(store: GraphStore, keys: range, tables: Tables) -> None:
    tables["CITES"].add_pairs(store.citations(keys).tolist())
    for citing, position, paragraph in store.paragraphs_of(keys):
        node = tables["CiteweaveParagraph"].add_node(paragraph_node(position, paragraph))
        tables["CONTAINS"].add(citing, node)
        for ordinal, each in enumerate(paragraph.mentions):
            tables["MENTIONS"].add(node, each.reference, ordinal, each.marker, each.sentence)


def _write_clues(clues: Iterable[Clue], tables: Tables, scratch: Path, progress: Progress) -> None:
    """Papers that share a clue share its node. They are brought together on disk, not in memory."""
    with closing(sqlite3.connect(scratch)) as database:
        database.executescript(
            """PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
               CREATE TABLE clues (text TEXT, key INTEGER, names_it INTEGER, is_cited INTEGER)"""
        )
        total = database.executemany("INSERT INTO clues VALUES (?, ?, ?, ?)", clues).rowcount
        rows = database.execute("SELECT * FROM clues ORDER BY text, key")
        for text, holders in groupby(rows, key=lambda row: row[0]):
            node = tables["CiteweaveClue"].add_node({"text": text})
            for _, key, names_it, is_cited in holders:
                if not tables["FINDS"].rows % _CLUES_PER_REPORT:
                    progress("Exporting clues", tables["FINDS"].rows, total)
                tables["FINDS"].add(node, key, bool(names_it), bool(is_cited))
