"""A library on a Neo4j server, for a group to share."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import neo4j
import numpy as np
from neo4j.exceptions import AuthError, DriverError, Neo4jError
from numpy.typing import NDArray

from citeweave.core import settings
from citeweave.core.errors import InputError, LibraryError
from citeweave.core.papers import Paper
from citeweave.core.records import Mention, Paragraph
from citeweave.graph_store import cypher
from citeweave.graph_store.protocol import (
    FORMAT_VERSION,
    OUTLINE,
    Changes,
    CitingParagraph,
    Counts,
    Keys,
    Revision,
    StoredVector,
    check_format,
    fingerprint,
    turns_as_text,
    turns_from,
)

_ROWS_PER_STATEMENT = 5000
_SECONDS_TO_CONNECT = 10


class Neo4jStore:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            port = parts.port or 7687
            self._database = parts.path.strip("/") or os.environ.get("NEO4J_DATABASE")
            host = f"[{parts.hostname}]" if ":" in (parts.hostname or "") else parts.hostname
            self._address = f"{parts.scheme}://{host or 'localhost'}:{port}"
        except ValueError:
            # Neither the URL nor the parser's complaint is repeated: both may hold a password.
            raise InputError(
                "The Neo4j URL is malformed. Write it as bolt://HOST:PORT/DATABASE, "
                "and give the login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        user = unquote(parts.username or "") or os.environ.get("NEO4J_USERNAME", "neo4j")
        password = unquote(parts.password or "") or os.environ.get("NEO4J_PASSWORD")
        self._driver = neo4j.GraphDatabase.driver(
            self._address,
            auth=(user, password) if password else None,
            connection_timeout=_SECONDS_TO_CONNECT,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        self._local = threading.local()
        try:
            self._constrained = bool(self._library())
        except ValueError as error:  # How the driver reports a host that it cannot look up.
            self.close()
            raise LibraryError(f"Neo4j at {self.location}: {error}. Check the URL.") from error
        except LibraryError:
            self.close()
            raise

    @property
    def location(self) -> str:
        return f"{self._address}/{self._database}" if self._database else self._address

    @property
    def index_folder(self) -> Path | None:
        library = self._library()
        return settings.cache_folder() / Path(library["id"]).name if library else None

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(
                database=self._database,
                default_access_mode=access,
                # On a cluster, this makes a read wait for our own last write.
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session:
                yield session
        except AuthError as error:
            raise LibraryError(
                f"Neo4j at {self.location} refused the login. "
                "Set NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (DriverError, Neo4jError) as error:
            cause = (getattr(error, "message", None) or str(error)).partition("\n")[0]
            raise LibraryError(
                f"Neo4j at {self.location} cannot be used: {cause.rstrip('.:')}. Check the URL and "
                "that the server is running, then run the command again; earlier work is kept."
            ) from error

    def _stream(self, query: str, **parameters: Any) -> Iterator[neo4j.Record]:
        if transaction := getattr(self._local, "transaction", None):
            yield from transaction.run(query, parameters)
        else:
            with self._session(neo4j.READ_ACCESS) as session:
                yield from session.run(query, parameters)

    def _write(self, query: str, **parameters: Any) -> None:
        self._local.transaction.run(query, parameters).consume()

    def _write_rows(self, query: str, rows: Sequence[Any], **parameters: Any) -> None:
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            self._write(query, rows=rows[start : start + _ROWS_PER_STATEMENT], **parameters)

    def _library(self) -> dict[str, Any]:
        """The library's own node, or nothing if the server holds no library yet."""
        found: list[dict[str, Any]] = [record[0] for record in self._stream(cypher.LIBRARY)]
        if found:
            check_format(found[0]["format"], self.location)
        return found[0] if found else {}

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._session(neo4j.WRITE_ACCESS) as session:
            if not self._constrained:
                session.execute_write(_create_constraints)
                self._constrained = True
            with session.begin_transaction() as transaction:
                self._local.transaction = transaction
                try:
                    self._write(cypher.LOCK, format=FORMAT_VERSION)
                    yield
                finally:
                    self._local.transaction = None

    def next_key(self) -> int:
        return int(self._library().get("next_key", 0))

    def apply(self, changes: Changes) -> None:
        outgoing = changes.outgoing
        for statement, rows in (
            (cypher.DROP_CLUES, list(map(list, changes.dropped_clues))),
            (cypher.REMOVE_PAPERS, changes.removed),
            (cypher.PUT_PAPERS, [_node(key, *stored) for key, stored in changes.papers.items()]),
            (cypher.ADD_CLUES, list(map(list, changes.added_clues))),
            (cypher.DROP_CITATIONS, list(outgoing)),
            (cypher.PUT_CITATIONS, [(a, b) for a in outgoing for b in outgoing[a].cited]),
            (cypher.DROP_PARAGRAPHS, list(outgoing)),
            (cypher.PUT_PARAGRAPHS, _paragraph_rows(changes)),
            (cypher.PUT_BODIES, list(changes.bodies.items())),
        ):
            self._write_rows(statement, rows)
        self._write(cypher.GRAPH_CHANGED, next=max(changes.papers, default=-1) + 1)

    def put_vectors(self, encoder: str, vectors: Sequence[StoredVector]) -> None:
        self._write_rows(cypher.PUT_VECTORS, [v._asdict() for v in vectors], encoder=encoder)
        self._write(cypher.VECTORS_CHANGED)

    def revision(self) -> Revision:
        library = self._library()
        return Revision(library.get("graph_revision", ""), library.get("vector_revision", ""))

    def counts(self, encoder: str) -> Counts:
        (record,) = self._stream(cypher.COUNTS, encoder=encoder)
        return Counts(*record)

    def put_note(self, kind: str, key: str, text: str | None) -> None:
        self._write(cypher.PUT_NOTE, kind=kind, key=key, text=text)

    def notes(self, kind: str | None = None) -> list[str]:
        return [text for (text,) in self._stream(cypher.NOTES, kind=kind)]

    def _pairs(self, query: str, listed: Iterable[str] | Iterable[int]) -> dict[Any, Any]:
        return {record[0]: record[1] for record in self._stream(query, listed=list(listed))}

    def _keys(self, query: str, listed: Iterable[str] | Iterable[int]) -> set[int]:
        (record,) = self._stream(query, listed=list(listed))
        return set(record[0])

    def keys_for(self, identifiers: Iterable[str]) -> dict[str, int]:
        return self._pairs(cypher.KEYS_FOR, identifiers)

    def papers(self, keys: Iterable[int]) -> dict[int, Paper]:
        found = self._pairs(cypher.PAPERS, map(int, keys))
        return {key: Paper.model_validate_json(paper) for key, paper in found.items()}

    def holders(self, clues: Iterable[str]) -> set[int]:
        return self._keys(cypher.HOLDERS, clues)

    def dossiers(self, keys: Iterable[int]) -> dict[int, str]:
        return self._pairs(cypher.DOSSIERS, map(int, keys))

    def bodies(self, names: Iterable[str]) -> dict[str, str]:
        return self._pairs(cypher.BODIES, names)

    def citers(self, keys: Iterable[int]) -> set[int]:
        return self._keys(cypher.CITERS, map(int, keys))

    def outline(self) -> NDArray[np.void]:
        rows = (tuple(row) for (page,) in self._stream(cypher.OUTLINE) for row in page)
        return np.fromiter(rows, dtype=OUTLINE)

    def citations(self) -> Keys:
        records = self._stream(cypher.CITATIONS)
        ends = (end for citing, listed in records for cited in listed for end in (citing, cited))
        return np.fromiter(ends, dtype=np.int64).reshape(-1, 2)

    def paragraphs_citing(self, key: int) -> list[CitingParagraph]:
        return self._paragraphs(cypher.PARAGRAPHS_CITING, key=int(key))

    def paragraphs_of(self, keys: Iterable[int]) -> list[CitingParagraph]:
        return self._paragraphs(cypher.PARAGRAPHS_OF, listed=list(map(int, keys)))

    def paragraphs_at(self, places: Iterable[tuple[int, int]]) -> list[CitingParagraph]:
        return self._paragraphs(cypher.PARAGRAPHS_AT, listed=[list(map(int, at)) for at in places])

    def with_paragraphs(self) -> set[int]:
        return self._keys(cypher.WITH_PARAGRAPHS, [])

    def _paragraphs(self, query: str, **parameters: Any) -> list[CitingParagraph]:
        return [
            CitingParagraph(
                citing,
                position,
                Paragraph(text, section, _mentions(mentions), page, turns_from(turns)),
            )
            for citing, position, text, section, page, turns, mentions in self._stream(
                query, **parameters
            )
        ]

    def unembedded(self, encoder: str) -> list[int]:
        return [key for (key,) in self._stream(cypher.UNEMBEDDED, encoder=encoder)]

    def vectors(self, encoder: str) -> Iterator[tuple[int, bytes]]:
        for key, values in self._stream(cypher.VECTORS, encoder=encoder):
            yield key, bytes(values)

    def close(self) -> None:
        self._driver.close()


def _create_constraints(transaction: neo4j.ManagedTransaction) -> None:
    for constraint in cypher.CONSTRAINTS:
        transaction.run(constraint).consume()


def _node(key: int, paper: Paper, dossier: str) -> dict[str, Any]:
    # The id, DOI and title are for people who write their own Cypher.
    shown = paper.model_dump(include={"id", "doi", "title", "year", "stub", "references_known"})
    whole = paper.model_dump_json(exclude_defaults=True)
    return shown | {
        "key": key,
        "fingerprint": fingerprint(paper),
        "paper": whole,
        "dossier": dossier,
    }


def _paragraph_rows(changes: Changes) -> list[dict[str, Any]]:
    return [
        {
            "citing": citing,
            "paragraph": {
                "position": at,
                "section": p.section,
                "text": p.text,
                "page": p.page,
                "turns": turns_as_text(p),
            },
            "mentions": [(m.reference, m.marker, m.sentence) for m in p.mentions],
        }
        for citing, outgoing in changes.outgoing.items()
        for at, p in enumerate(outgoing.paragraphs)
    ]


def _mentions(rows: list[Any]) -> tuple[Mention, ...]:
    return tuple(
        Mention(key, (*marker,), (*sentence,)) for _, key, marker, sentence in sorted(rows)
    )
