"""Writing one batch of changes to SQLite."""

import sqlite3
from collections.abc import Sequence

from citeweave.graph_store import sqlite_journal
from citeweave.graph_store.protocol import (
    Changes,
    Outgoing,
    StoredVector,
    fingerprint,
    turns_as_text,
)
from citeweave.graph_store.sqlite_citations import replace_citations
from citeweave.graph_store.sqlite_lists import LISTED, listed


def apply_changes(database: sqlite3.Connection, changes: Changes) -> None:
    many = database.executemany
    # Rows go in sorted, so that each page of a large table is visited once.
    dropped = sorted(clue[:2] for clue in changes.dropped_clues)
    many("DELETE FROM clues WHERE clue = ? AND key = ?", dropped)
    papers = sorted(changes.papers.items())
    for table in ("papers", "dossiers", "vectors"):
        many(f"DELETE FROM {table} WHERE key = ?", zip(changes.removed))
    many(
        "INSERT OR REPLACE INTO papers VALUES (?, ?, ?, ?, ?, ?)",
        (
            (key, p.stub, p.references_known, fingerprint(p), p.year, whole)
            for key, (p, _) in papers
            for whole in [p.model_dump_json(exclude_defaults=True)]
        ),
    )
    many(
        "INSERT OR REPLACE INTO dossiers VALUES (?, ?)",
        ((key, dossier) for key, (_, dossier) in papers),
    )
    many("INSERT INTO clues VALUES (?, ?, ?, ?)", sorted(changes.added_clues))
    relinked = sorted({*changes.removed, *changes.outgoing})
    replace_citations(database, relinked, {k: found.cited for k, found in changes.outgoing.items()})
    for table in ("paragraphs", "contexts"):
        database.execute(f"DELETE FROM {table} WHERE citing IN {LISTED}", listed(relinked))
    for citing, outgoing in changes.outgoing.items():
        if outgoing.paragraphs:
            _insert_paragraphs(database, citing, outgoing)
    bodies = changes.bodies.items()
    many("DELETE FROM bodies WHERE name = ?", ([name] for name, body in bodies if not body))
    many("INSERT OR REPLACE INTO bodies VALUES (?, ?)", (row for row in bodies if row[1]))
    database.execute(
        "UPDATE library SET next_key = max(next_key, ?)", [max(changes.papers, default=-1) + 1]
    )
    sqlite_journal.record(database, "graph", [*relinked, *changes.papers])


def put_vectors(
    database: sqlite3.Connection, encoder: str, vectors: Sequence[StoredVector]
) -> None:
    database.executemany(
        "INSERT OR REPLACE INTO vectors SELECT key, ?, ?, ? FROM papers INDEXED BY outlines "
        "WHERE key = ?",
        ((encoder, vector.fingerprint, vector.values, vector.key) for vector in vectors),
    )
    sqlite_journal.record(database, "vector", [vector.key for vector in vectors])


def _insert_paragraphs(database: sqlite3.Connection, citing: int, outgoing: Outgoing) -> None:
    many = database.executemany
    many(
        "INSERT INTO paragraphs (citing, position, section, page, turns, text) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (
            (citing, at, p.section, p.page, turns_as_text(p), p.text)
            for at, p in enumerate(outgoing.paragraphs)
        ),
    )
    many(
        "INSERT INTO contexts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (citing, at, ordinal, mention.reference, *mention.marker, *mention.sentence)
            for at, paragraph in enumerate(outgoing.paragraphs)
            for ordinal, mention in enumerate(paragraph.mentions)
        ),
    )
