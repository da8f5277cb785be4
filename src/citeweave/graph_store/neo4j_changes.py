"""Writing one batch of changes to Neo4j, and remembering which keys it touched."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from citeweave.graph_store import cypher, cypher_writes
from citeweave.graph_store.neo4j_nodes import paper_node, paragraph_node
from citeweave.graph_store.neo4j_transactions import Transactions
from citeweave.graph_store.protocol import WRITES_REMEMBERED, Changes, Keys, StoredVector

_ROWS_PER_STATEMENT = 5000
_PACKED_KEY = "<i4"


def apply_changes(server: Transactions, changes: Changes) -> None:
    outgoing = changes.outgoing
    papers = [paper_node(key, *stored) for key, stored in changes.papers.items()]
    for statement, rows in (
        (cypher_writes.DROP_CLUES, [clue[:2] for clue in changes.dropped_clues]),
        (cypher_writes.REMOVE_PAPERS, changes.removed),
        (cypher_writes.PUT_PAPERS, papers),
        (cypher_writes.ADD_CLUES, list(map(list, changes.added_clues))),
        (cypher_writes.DROP_CITATIONS, list(outgoing)),
        (cypher_writes.PUT_CITATIONS, [(a, b) for a in outgoing for b in outgoing[a].cited]),
        (cypher_writes.DROP_PARAGRAPHS, list(outgoing)),
        (cypher_writes.PUT_PARAGRAPHS, _paragraph_rows(changes)),
        (cypher_writes.PUT_BODIES, list(changes.bodies.items())),
    ):
        _write_rows(server, statement, rows)
    server.write(cypher_writes.KEYS_USED, next=max(changes.papers, default=-1) + 1)
    _record(server, "graph", {*changes.removed, *changes.papers, *outgoing})


def put_vectors(server: Transactions, encoder: str, vectors: Sequence[StoredVector]) -> None:
    rows = [vector._asdict() for vector in vectors]
    _write_rows(server, cypher_writes.PUT_VECTORS, rows, encoder=encoder)
    _record(server, "vector", (vector.key for vector in vectors))


def changed_since(server: Transactions, token: str) -> Keys | None:
    if token in server.revision():
        return np.zeros(0, dtype=np.int64)
    writes = {row[0]: row[1] for row in server.rows(cypher.WRITES_SINCE, token=token)}
    # There is a gap if a writer forgot the oldest while they were being read.
    if not writes or max(writes) >= len(writes):
        return None
    return np.unique(np.frombuffer(b"".join(writes.values()), _PACKED_KEY)).astype(np.int64)


def _record(server: Transactions, kind: str, keys: Iterable[int]) -> None:
    packed = np.fromiter(keys, _PACKED_KEY).tobytes()
    server.write(cypher_writes.RECORD_WRITE[kind], keys=packed, remembered=WRITES_REMEMBERED)


def _write_rows(server: Transactions, query: str, rows: Sequence[Any], **parameters: Any) -> None:
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        server.write(query, rows=rows[start : start + _ROWS_PER_STATEMENT], **parameters)


def _paragraph_rows(changes: Changes) -> list[dict[str, Any]]:
    return [
        {
            "citing": citing,
            "paragraph": paragraph_node(position, paragraph),
            "mentions": [(m.reference, m.marker, m.sentence) for m in paragraph.mentions],
        }
        for citing, outgoing in changes.outgoing.items()
        for position, paragraph in enumerate(outgoing.paragraphs)
    ]
