"""Settings under which a few hundred papers take the paths that a million do."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest import mock

from benchmarks.generated import GeneratedEncoder, encoder

_ENCODER = GeneratedEncoder()
_VARIABLES = {
    "CITEWEAVE_ENCODER": encoder.NAME,
    "CITEWEAVE_MODEL": "none",
    "CITEWEAVE_ENTAILMENT": "none",
}
_REPLACED = {
    "core.encoder._load": lambda name: _ENCODER,
    "graph_store.sqlite_citations.CITATIONS_PER_ERA": 2000,
    "graph_store.vector_building.APPROXIMATE_FROM": 100,
    "graph_store.vector_building._TRIAL_QUERIES": 40,
    "graph_store.vector_building._VECTORS_PER_READ": 64,
    "ingest.pipeline.BATCH_WEIGHT": 200,
    "ingest.streaming.cutting.PIECE_BYTES": 16_000,
    "ingest.streaming.importing._MOST_WEIGHT": 400,
    "ingest.streaming.parsing.LEAST_BYTES_FOR_CHILDREN": 70_000,
    "ingest.embedding._TEXTS_PER_CALL": 8,
    "ingest.embedding._MOST_CALLS_PER_PART": 1,
    "ingest.embedding._MOST_VECTORS_PER_COMMIT": 8,
}


@contextmanager
def scaled_down() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, _VARIABLES))
        for name, value in _REPLACED.items():
            stack.enter_context(mock.patch(f"citeweave.{name}", value))
        yield
