"""Bringing a SQLite library of an earlier format up to date, in one transaction."""

import re
import sqlite3
from itertools import groupby

from citeweave.graph_store.protocol import FORMAT_VERSION
from citeweave.graph_store.sqlite_citations import replace_citations


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def upgrade(database: sqlite3.Connection, schema: str) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        found = version(database)  # Another process may have got there first.
        if found < 2:
            database.execute("ALTER TABLE paragraphs ADD COLUMN turns TEXT")
        if found < 3:
            _pack_citations(database, schema)
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _pack_citations(database: sqlite3.Connection, schema: str) -> None:
    for table, column in (("library", "citations_written"), ("clues", "is_cited")):
        database.execute(f"ALTER TABLE {table} ADD COLUMN {column} INTEGER NOT NULL DEFAULT 0")
    new = "journal|journal_by_kind|outlines|embedded|reference_lists|citers"
    for statement in re.findall(rf"CREATE (?:TABLE|INDEX) (?:{new}) [^;]+", schema):
        database.execute(statement)
    rows = database.execute("SELECT citing, cited FROM citations ORDER BY citing")
    lists = {key: [row[1] for row in own] for key, own in groupby(rows, key=lambda row: row[0])}
    replace_citations(database, (), lists)
    database.execute("DROP TABLE citations")
