"""The default store: one SQLite file in a folder."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from citeweave.core import settings
from citeweave.core.errors import LibraryError
from citeweave.core.papers import Paper
from citeweave.core.records import Mention, Paragraph
from citeweave.graph_store import sqlite_changes, sqlite_citations, sqlite_file, sqlite_journal
from citeweave.graph_store.protocol import (
    OUTLINE,
    Changes,
    CitingParagraph,
    Counts,
    Keys,
    Revision,
    StoredVector,
    damaged,
    turns_from,
)
from citeweave.graph_store.sqlite_connections import Connections
from citeweave.graph_store.sqlite_lists import LISTED, listed

_OUTLINES = "papers INDEXED BY outlines"
_CURRENT_VECTORS = f"""vectors INDEXED BY embedded CROSS JOIN {_OUTLINES} USING (key, fingerprint)
                       WHERE encoder = :encoder"""


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._file = self._folder / sqlite_file.FILE_NAME
        self._connections = Connections(self._file)
        self._database = self._connections.borrowed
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

    def _rows(self, query: str, **parameters: object) -> list[Any]:
        with self._database() as database:
            return database.execute(query, parameters).fetchall()

    def writing(self) -> AbstractContextManager[None]:
        return self._connections.writing()

    def reading(self) -> AbstractContextManager[None]:
        return self._connections.reading()

    def next_key(self) -> int:
        return int(self._rows("SELECT next_key FROM library")[0][0])

    def apply(self, changes: Changes) -> None:
        with self._database() as database:
            sqlite_changes.apply_changes(database, changes)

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
            sqlite_changes.put_vectors(database, encoder, vectors)

    def revision(self) -> Revision:
        return Revision(*self._rows("SELECT graph_revision, vector_revision FROM library")[0])

    def changed_since(self, token: str) -> Keys | None:
        with self.reading(), self._database() as database:
            return sqlite_journal.changed_since(database, token)

    def counts(self, encoder: str) -> Counts:
        query = f"""SELECT (SELECT count(*) FROM {_OUTLINES} WHERE NOT stub),
                           (SELECT count(*) FROM {_OUTLINES} WHERE stub),
                           ({sqlite_citations.COUNT}),
                           (SELECT count(*) FROM contexts),
                           (SELECT count(*) FROM {_CURRENT_VECTORS})"""
        return Counts(*self._rows(query, encoder=encoder)[0])

    def _rows_for(self, query: str, values: Iterable[str] | Iterable[int]) -> list[Any]:
        """Run a query that ends in `IN`."""
        return self._rows(f"{query} {LISTED}", **listed(values))

    def keys_for(self, identifiers: Iterable[str]) -> dict[str, int]:
        query = "SELECT clue, key FROM clues WHERE names_it AND clue IN"
        return dict(self._rows_for(query, identifiers))

    def papers(self, keys: Iterable[int]) -> dict[int, Paper]:
        rows = self._rows_for("SELECT key, paper FROM papers WHERE key IN", keys)
        try:
            return {key: Paper.model_validate_json(paper) for key, paper in rows}
        except ValidationError as error:
            raise damaged(str(self._file), "a stored paper cannot be read") from error

    def holders(self, clues: Iterable[str]) -> set[int]:
        return {key for (key,) in self._rows_for("SELECT key FROM clues WHERE clue IN", clues)}

    def holder_counts(self, clues: Iterable[str]) -> dict[str, int]:
        query = f"SELECT clue, count(*) FROM clues WHERE clue IN {LISTED} GROUP BY clue"
        return dict(self._rows(query, **listed(clues)))

    def cited_keys(self, identifiers: Iterable[str]) -> dict[str, int]:
        query = "SELECT clue, key FROM clues WHERE is_cited AND clue IN"
        return dict(self._rows_for(query, identifiers))

    def dossiers(self, keys: Iterable[int]) -> dict[int, str]:
        return dict(self._rows_for("SELECT key, dossier FROM dossiers WHERE key IN", keys))

    def bodies(self, names: Iterable[str]) -> dict[str, str]:
        return dict(self._rows_for("SELECT name, body FROM bodies WHERE name IN", names))

    def citers(self, keys: Iterable[int]) -> set[int]:
        with self.reading(), self._database() as database:
            return sqlite_citations.citers(database, keys)

    def outline(self, keys: Iterable[int] | None = None) -> NDArray[np.void]:
        columns = "key, coalesce(year, 0), stub, references_known, fingerprint"
        query = f"SELECT {columns} FROM {_OUTLINES} WHERE {_among(keys)} ORDER BY key"
        with self._database() as database:
            return np.fromiter(database.execute(query, listed(keys)), dtype=OUTLINE)

    def citations(self, citing: Iterable[int] | None = None) -> NDArray[np.int32]:
        with self._database() as database:
            return sqlite_citations.pairs(database, citing)

    def paragraphs_citing(self, key: int) -> list[CitingParagraph]:
        citing = "(citing, position) IN (SELECT citing, position FROM contexts WHERE cited = :key)"
        return self._paragraphs(citing, key=int(key))

    def paragraphs_of(self, keys: Iterable[int]) -> list[CitingParagraph]:
        return self._paragraphs(f"citing IN {LISTED}", **listed(keys))

    def paragraphs_at(self, places: Iterable[tuple[int, int]]) -> list[CitingParagraph]:
        among = """(citing, position) IN (SELECT json_extract(value, '$[0]'),
                    json_extract(value, '$[1]') FROM json_each(:listed))"""
        return self._paragraphs(among, **listed(places))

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
        query = f"""SELECT key FROM {_OUTLINES} WHERE NOT stub AND fingerprint != 0 AND NOT EXISTS (
                        SELECT 1 FROM vectors INDEXED BY embedded WHERE encoder = :encoder
                        AND key = papers.key AND fingerprint = papers.fingerprint)
                    ORDER BY key"""
        return [key for (key,) in self._rows(query, encoder=encoder)]

    def vectors(
        self, encoder: str, keys: Iterable[int] | None = None
    ) -> Iterator[tuple[int, bytes]]:
        query = f"SELECT key, vector FROM {_CURRENT_VECTORS} AND {_among(keys)} ORDER BY key"
        with self._database() as database:
            yield from database.execute(query, {"encoder": encoder, **listed(keys)})

    def close(self) -> None:
        self._connections.close()


def _among(keys: Iterable[int] | None) -> str:
    return "1" if keys is None else f"key IN {LISTED}"


def _mentions(text: str) -> tuple[Mention, ...]:
    return tuple(Mention(m[1], (m[2], m[3]), (m[4], m[5])) for m in sorted(json.loads(text)))
