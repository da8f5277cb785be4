"""The default store: one SQLite file in a folder."""

import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citeweave.core import settings
from citeweave.core.errors import LibraryError
from citeweave.core.papers import Paper
from citeweave.core.records import Mention, Paragraph
from citeweave.graph_store import sqlite_file
from citeweave.graph_store.protocol import (
    OUTLINE,
    Changes,
    CitingParagraph,
    Counts,
    Keys,
    Revision,
    StoredVector,
    turns_from,
)
from citeweave.graph_store.sqlite_changes import apply_changes

_LISTED = "(SELECT value FROM json_each(:listed))"
_CURRENT_VECTORS = "vectors JOIN papers USING (key, fingerprint) WHERE encoder = :encoder"


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._file = self._folder / sqlite_file.FILE_NAME
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._empty = sqlite_file.connect_empty()
        if self._folder.is_file():
            raise LibraryError(
                f"{folder} is a file, but a library is a folder. "
                f"To import a file, run: citeweave add {folder}"
            )
        self.revision()  # Refuses a foreign, damaged or newer file at once.

    @property
    def location(self) -> str:
        return str(self._folder)

    @property
    def index_folder(self) -> Path | None:
        if not self._file.exists():
            return None
        if os.access(self._folder, os.W_OK):
            return self._folder / "citeweave-index"
        return settings.cache_folder() / hashlib.sha256(bytes(self._folder)).hexdigest()[:16]

    @contextmanager
    def _database(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None and create:
                    sqlite_file.create(self._file)
                if self._connection is None and self._file.exists():
                    self._connection = sqlite_file.connect(self._file)
                yield self._connection or self._empty
            except (sqlite3.Error, OSError) as error:
                raise sqlite_file.explain(error, self._folder) from error

    def _rows(self, query: str, **parameters: object) -> list[Any]:
        with self._database() as database:
            return database.execute(query, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._database(create=True) as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield

    def next_key(self) -> int:
        return int(self._rows("SELECT next_key FROM library")[0][0])

    def apply(self, changes: Changes) -> None:
        with self._database() as database:
            apply_changes(database, changes)

    def put_note(self, kind: str, key: str, text: str | None) -> None:
        with self._database() as database:
            database.execute("DELETE FROM notes WHERE kind = ? AND key = ?", [kind, key])
            if text is not None:
                database.execute("INSERT INTO notes VALUES (?, ?, ?)", [kind, key, text])

    def notes(self, kind: str | None = None) -> list[str]:
        query = "SELECT note FROM notes WHERE kind = coalesce(:kind, kind) ORDER BY kind, key"
        return [note for (note,) in self._rows(query, kind=kind)]

    def put_vectors(self, encoder: str, vectors: Sequence[StoredVector]) -> None:
        with self._database() as database:
            database.executemany(
                "INSERT OR REPLACE INTO vectors SELECT key, ?, ?, ? FROM papers WHERE key = ?",
                ((encoder, vector.fingerprint, vector.values, vector.key) for vector in vectors),
            )
            database.execute("UPDATE library SET vector_revision = hex(randomblob(16))")

    def revision(self) -> Revision:
        return Revision(*self._rows("SELECT graph_revision, vector_revision FROM library")[0])

    def counts(self, encoder: str) -> Counts:
        query = f"""SELECT (SELECT count(*) FROM papers WHERE NOT stub),
                           (SELECT count(*) FROM papers WHERE stub),
                           (SELECT count(*) FROM citations),
                           (SELECT count(*) FROM contexts),
                           (SELECT count(*) FROM {_CURRENT_VECTORS})"""
        return Counts(*self._rows(query, encoder=encoder)[0])

    def _rows_for(self, query: str, listed: Iterable[str] | Iterable[int]) -> list[Any]:
        """Run a query that ends in `IN`."""
        text = json.dumps(list(listed), ensure_ascii=False, default=int)
        return self._rows(f"{query} {_LISTED}", listed=text)

    def keys_for(self, identifiers: Iterable[str]) -> dict[str, int]:
        query = "SELECT clue, key FROM clues WHERE names_it AND clue IN"
        return dict(self._rows_for(query, identifiers))

    def papers(self, keys: Iterable[int]) -> dict[int, Paper]:
        rows = self._rows_for("SELECT key, paper FROM papers WHERE key IN", keys)
        return {key: Paper.model_validate_json(paper) for key, paper in rows}

    def holders(self, clues: Iterable[str]) -> set[int]:
        return {key for (key,) in self._rows_for("SELECT key FROM clues WHERE clue IN", clues)}

    def dossiers(self, keys: Iterable[int]) -> dict[int, str]:
        return dict(self._rows_for("SELECT key, dossier FROM dossiers WHERE key IN", keys))

    def bodies(self, names: Iterable[str]) -> dict[str, str]:
        return dict(self._rows_for("SELECT name, body FROM bodies WHERE name IN", names))

    def citers(self, keys: Iterable[int]) -> set[int]:
        rows = self._rows_for("SELECT DISTINCT citing FROM citations WHERE cited IN", keys)
        return {key for (key,) in rows}

    def outline(self) -> NDArray[np.void]:
        query = "SELECT key, coalesce(year, 0), stub, references_known, fingerprint FROM papers"
        with self._database() as database:
            return np.fromiter(database.execute(query), dtype=OUTLINE)

    def citations(self) -> Keys:
        with self._database() as database:
            pairs = database.execute("SELECT citing, cited FROM citations")
            return np.fromiter(chain.from_iterable(pairs), dtype=np.int64).reshape(-1, 2)

    def paragraphs_citing(self, key: int) -> list[CitingParagraph]:
        citing = "(citing, position) IN (SELECT citing, position FROM contexts WHERE cited = :key)"
        return self._paragraphs(citing, key=int(key))

    def paragraphs_of(self, keys: Iterable[int]) -> list[CitingParagraph]:
        return self._paragraphs(f"citing IN {_LISTED}", listed=json.dumps(list(keys), default=int))

    def paragraphs_at(self, places: Iterable[tuple[int, int]]) -> list[CitingParagraph]:
        listed = """(citing, position) IN (SELECT json_extract(value, '$[0]'),
                    json_extract(value, '$[1]') FROM json_each(:listed))"""
        return self._paragraphs(listed, listed=json.dumps(list(places), default=int))

    def with_paragraphs(self) -> set[int]:
        return {key for (key,) in self._rows("SELECT DISTINCT citing FROM paragraphs")}

    def _paragraphs(self, condition: str, **parameters: object) -> list[CitingParagraph]:
        rows = self._rows(
            f"""SELECT citing, position, text, section, page, turns,
                   (SELECT json_group_array(json_array(
                        ordinal, cited, marker_start, marker_end, sentence_start, sentence_end))
                    FROM contexts WHERE citing = p.citing AND position = p.position)
               FROM paragraphs AS p WHERE {condition} ORDER BY citing, position""",
            **parameters,
        )
        return [
            CitingParagraph(
                citing,
                position,
                Paragraph(text, section, _mentions(mentions), page, turns_from(turns)),
            )
            for citing, position, text, section, page, turns, mentions in rows
        ]

    def unembedded(self, encoder: str) -> list[int]:
        query = f"""SELECT key FROM papers WHERE NOT stub AND fingerprint != 0
                    AND key NOT IN (SELECT key FROM {_CURRENT_VECTORS}) ORDER BY key"""
        return [key for (key,) in self._rows(query, encoder=encoder)]

    def vectors(self, encoder: str) -> Iterator[tuple[int, bytes]]:
        with self._database() as database:
            query = f"SELECT key, vector FROM {_CURRENT_VECTORS} ORDER BY key"
            yield from database.execute(query, {"encoder": encoder})

    def close(self) -> None:
        with self._lock:
            self._empty.close()
            if self._connection:
                self._connection.close()


def _mentions(listed: str) -> tuple[Mention, ...]:
    return tuple(Mention(m[1], (m[2], m[3]), (m[4], m[5])) for m in sorted(json.loads(listed)))
