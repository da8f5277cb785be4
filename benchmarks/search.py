"""Warm hybrid search against bare bm25s plus FAISS, and its recall against exact search.

Every side encodes the query and takes the best 200 by words and by meaning. The peers stop there.
`Library.search` also fuses the lists, reads ten papers, finds their evidence and words an answer.
The vectors and the queries' encoder are generated.

The two BM25s differ slightly: tantivy rounds a document's length to one of 256 values, and ties at
the 200th place fall differently. So the fused top tens are required to agree closely, not wholly.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import search_peers as peers
from benchmarks.generated import Field, open_library
from benchmarks.generated.encoder import NAME
from benchmarks.search_peers import DEPTH, TOP, overlap
from benchmarks.timing import median_seconds
from citeweave import Library
from citeweave.core.progress import silent
from citeweave.core.text import search_words
from citeweave.graph_store import vector_building as building
from citeweave.graph_store.vector_lists import compact
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import match

_QUERIES = 200
_ROUNDS = 3
_MOST_PAPERS_FOR_PEERS = 300_000
_LEAST_AGREEMENT = 0.9
_SIZES_AROUND_THE_THRESHOLD = (10_000, 30_000, 100_000)


def measure(field: Field, library: Path, with_peers: bool | None = None) -> str:
    """By default the peers run up to 300,000 papers. Beyond that they need several GB."""
    if with_peers is None:
        with_peers = field.papers <= _MOST_PAPERS_FOR_PEERS
    with open_library(library) as opened:
        corpus, texts = opened._corpus(), field.queries(_QUERIES)
        queries = np.array([corpus.encode(text) for text in texts])
        exact = peers.exact_neighbours(corpus, NAME, queries)
        recall = overlap([corpus.vectors.nearest(query, DEPTH) for query in queries], exact)
        answers = [_keys_of(corpus, opened.search(text).papers) for text in texts]
        by_words = [corpus.texts.best("text", search_words(text), DEPTH) for text in texts]
        fused_recall = overlap(answers, list(map(partial(fused, corpus), queries, by_words, exact)))
        kind = "approximate" if corpus.vectors.is_approximate else "exact"
        tasks = {
            "`Library.search`": opened.search,
            "Its retrieval alone": lambda text: match(corpus, text, corpus.graph.imported, TOP),
        }
        notes = [
            f"Recall@10 of our {kind} index against exact search, on {len(texts)} queries: "
            f"{recall:.3f} for the vectors alone and {fused_recall:.3f} for the fused result."
        ]
        if with_peers:
            words = peers.Words(corpus, corpus.vectors.keys)
            meanings = peers.Meanings(corpus, NAME, corpus.vectors.keys)
            reached = meanings.probe_for(recall, queries, exact)
            for name, index in {"flat": meanings.flat, "approximate": meanings.approximate}.items():
                bare = partial(_bare, corpus, words, partial(meanings.nearest, index))
                agreement = overlap(answers, [fused(corpus, *bare(text)) for text in texts])
                assert agreement >= _LEAST_AGREEMENT, f"Only {agreement:.0%} of the results agree."
                tasks[f"bm25s and {name} FAISS"] = bare
                notes.append(f"With {name} FAISS, {agreement:.1%} of the fused top tens agree.")
            notes.append(f"The approximate peer's recall@10 is {reached:.3f}.")
        seconds = _seconds_a_query(tasks.values(), texts)
        # FAISS's threads can slow a single query, so the peers get the better of both settings.
        with peers.one_thread():
            seconds[2:] = np.minimum(seconds[2:], _seconds_a_query([*tasks.values()][2:], texts))
        lines = [
            f"| Search among {field.papers:,} papers | A query | `Library.search` takes |",
            "|---|---|---|",
            *(
                f"| {name} | {1000 * taken:.2f} ms | {seconds[0] / taken:.2f} times as long |"
                for name, taken in zip(tasks, seconds, strict=True)
            ),
            f"\n{' '.join(notes)}",
        ]
        if field.papers <= _MOST_PAPERS_FOR_PEERS:
            lines += ["", *_threshold(opened, queries)]
    return "\n".join(lines)


def fused(corpus: Corpus, query: np.ndarray, by_words: tuple, near: np.ndarray) -> np.ndarray:
    """The product's fusion, written again, with cosines from the store's own vectors."""
    bm25 = dict(zip(by_words[0].tolist(), by_words[1].tolist(), strict=True))
    keys, vectors = building.read_vectors(corpus.store.vectors(NAME, {*bm25, *near.tolist()}))
    cosines, words = vectors @ query, np.array([bm25.get(key, 0.0) for key in keys.tolist()])
    kept = (words > 0) | (cosines >= 0.3)
    keys, cosines, words = keys[kept], cosines[kept], words[kept]
    scores = words / words.max(initial=1e-9) + cosines.clip(0) / cosines.max(initial=1e-9)
    return keys[np.lexsort((keys, -scores))]


def _bare(corpus: Corpus, words: peers.Words, nearest, text: str) -> tuple:
    query = corpus.encode(text)
    return query, words.best(text), nearest(query)


def _keys_of(corpus: Corpus, papers: list) -> list[int]:
    return list(corpus.store.keys_for(paper.id for paper in papers).values())


def _seconds_a_query(tasks, queries) -> list[float]:
    passes = [lambda task=task: [task(query) for query in queries] for task in tasks]
    return [taken / len(queries) for taken in median_seconds(*passes, rounds=_ROUNDS)]


def _threshold(opened: Library, queries: np.ndarray) -> list[str]:
    """Exact and approximate indexes of parts of the library, as the product builds them."""
    corpus = opened._corpus()
    lines = ["| Vectors | Exact search | Approximate search | Its recall@10 |", "|---|---|---|---|"]
    for size in _SIZES_AROUND_THE_THRESHOLD:
        if size > len(corpus.vectors.keys):
            break
        keys = corpus.vectors.keys[:size]
        arrays = building.exact_arrays(keys, corpus.vectors.vectors_of(keys))
        trials = building.trial_queries(corpus.store, corpus.encoder(), keys)
        listed = building.with_lists(
            arrays | {"rows": compact(arrays["rows"])}, trials, None, silent
        )
        exact = partial(building.whole_index(arrays, keys[-1] + 1).nearest, limit=DEPTH)
        quick = partial(building.whole_index(listed, keys[-1] + 1).nearest, limit=DEPTH)
        recall = overlap(map(quick, queries), map(exact, queries))
        slow, fast = _seconds_a_query([exact, quick], queries[:50])
        lines.append(f"| {size:,} | {1000 * slow:.2f} ms | {1000 * fast:.2f} ms | {recall:.3f} |")
    return lines


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--peers"]):
        sys.exit("Usage: python -m benchmarks.search PAPERS LIBRARY [--peers]")
    print(measure(Field(int(sys.argv[1])), Path(sys.argv[2]), bool(sys.argv[3:]) or None))
