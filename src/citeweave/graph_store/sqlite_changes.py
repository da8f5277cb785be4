"""Writing one batch of changes to SQLite."""

import sqlite3

from citeweave.graph_store.protocol import Changes, Outgoing, fingerprint, turns_as_text


def apply_changes(database: sqlite3.Connection, changes: Changes) -> None:
    many = database.executemany
    many("DELETE FROM clues WHERE clue = ? AND key = ?", (c[:2] for c in changes.dropped_clues))
    for table in ("papers", "dossiers", "vectors"):
        many(f"DELETE FROM {table} WHERE key = ?", zip(changes.removed))
    many(
        "INSERT OR REPLACE INTO papers VALUES (?, ?, ?, ?, ?, ?)",
        (
            (key, p.stub, p.references_known, fingerprint(p), p.year, whole)
            for key, (p, _) in changes.papers.items()
            for whole in [p.model_dump_json(exclude_defaults=True)]
        ),
    )
    many(
        "INSERT OR REPLACE INTO dossiers VALUES (?, ?)",
        ((key, dossier) for key, (_, dossier) in changes.papers.items()),
    )
    many("INSERT INTO clues VALUES (?, ?, ?)", sorted(c[:3] for c in changes.added_clues))
    for table in ("citations", "paragraphs", "contexts"):
        many(f"DELETE FROM {table} WHERE citing = ?", zip([*changes.removed, *changes.outgoing]))
    for citing, outgoing in changes.outgoing.items():
        _insert_outgoing(database, citing, outgoing)
    many("DELETE FROM bodies WHERE name = ?", zip(changes.bodies))
    many("INSERT INTO bodies VALUES (?, ?)", (row for row in changes.bodies.items() if row[1]))
    database.execute(
        "UPDATE library SET graph_revision = hex(randomblob(16)), next_key = max(next_key, ?)",
        [max(changes.papers, default=-1) + 1],
    )


def _insert_outgoing(database: sqlite3.Connection, citing: int, outgoing: Outgoing) -> None:
    many = database.executemany
    many("INSERT INTO citations VALUES (?, ?)", ((citing, cited) for cited in outgoing.cited))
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
