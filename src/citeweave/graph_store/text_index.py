"""A BM25 index over some fields of some papers, kept in step with the store, with tantivy."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tantivy
from filelock import FileLock
from numpy.typing import NDArray
from tantivy import Occur, Query

from citeweave.core.errors import LibraryError
from citeweave.core.papers import Paper
from citeweave.core.progress import Progress
from citeweave.graph_store.array_cache import INDEX_VERSION
from citeweave.graph_store.protocol import GraphStore, Keys

_PAPERS_PER_READ = 2000
_LETTERS_PER_TYPO = 4

# Text arrives already split into words by `core.text`, the same way as queries.
_PLAIN = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace()).build()
_STEMMED = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    .filter(tantivy.Filter.stemmer("english"))
    .build()
)


def stems(words: Iterable[str]) -> list[str]:
    return _STEMMED.analyze(" ".join(words))


@dataclass(frozen=True)
class Layout:
    name: str
    fields: Mapping[str, Callable[[Paper], list[str]]]
    stemmed: bool


class TextIndex:
    """A document for each paper."""

    _numbers: tuple[str, ...] = ("fingerprint",)
    _papers_per_read = _PAPERS_PER_READ

    def __init__(
        self,
        layout: Layout,
        store: GraphStore,
        revision: str,
        fingerprints: Keys,
        progress: Progress,
    ) -> None:
        """Index the keys whose fingerprint is not 0, redoing only those that changed."""
        self._layout = layout
        self._analyzer = _STEMMED if layout.stemmed else _PLAIN
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("key", indexed=True, fast=True)
        for field in self._numbers:
            builder.add_integer_field(field, fast=True)
        for field in layout.fields:
            builder.add_text_field(field, tokenizer_name="words", index_option="freq")
        self._schema = builder.build()

        def update(folder: Path | None) -> None:
            self._open(folder)
            stamp = folder / "revision" if folder else None
            is_whole = self._paper_count() == np.count_nonzero(fingerprints)
            if is_whole and stamp and stamp.exists() and stamp.read_text() == revision:
                return
            if stamp:
                stamp.unlink(missing_ok=True)
            self._catch_up(store, fingerprints, progress)
            if stamp:
                stamp.write_text(revision)

        if (indexes := store.index_folder) is None:
            update(None)
        else:
            _rebuilding_if_damaged(indexes / f"{layout.name}-{INDEX_VERSION}", update)

    def __len__(self) -> int:
        return self._searcher.num_docs

    def _paper_count(self) -> int:
        return len(self)

    def _open(self, folder: Path | None) -> None:
        self._index = tantivy.Index(self._schema, path=str(folder) if folder else None)
        self._index.register_tokenizer("words", self._analyzer)
        self._index.config_reader(reload_policy="manual")
        self._searcher = self._index.searcher()

    def _catch_up(self, store: GraphStore, fingerprints: Keys, progress: Progress) -> None:
        hits = self._hits(Query.all_query(), self._searcher.num_docs)
        keys = self._values("key", hits)
        held = np.zeros(max(len(fingerprints), keys.max(initial=-1) + 1), dtype=np.int64)
        held[keys] = self._values("fingerprint", hits)
        wanted = np.pad(fingerprints, (0, len(held) - len(fingerprints)))
        outdated = np.flatnonzero((held != wanted) & (held != 0))
        missing = np.flatnonzero((held != wanted) & (wanted != 0))
        if not len(outdated) and not len(missing):
            return
        writer = self._index.writer(num_threads=1)
        try:
            if len(outdated):
                gone = Query.term_set_query(self._schema, "key", outdated.tolist())
                writer.delete_documents_by_query(gone)
            for start in range(0, len(missing), self._papers_per_read):
                progress(f"Indexing {self._layout.name}", start, len(missing))
                batch = missing[start : start + self._papers_per_read]
                for key, document in self._documents(store, batch):
                    document.add_integer("key", key)
                    document.add_integer("fingerprint", int(wanted[key]))
                    writer.add_document(document)
            writer.commit()
        finally:
            writer.wait_merging_threads()
        progress(f"Indexing {self._layout.name}", len(missing), len(missing))
        self._index.reload()
        self._searcher = self._index.searcher()

    def _documents(self, store: GraphStore, keys: Keys) -> Iterator[tuple[int, tantivy.Document]]:
        for key, paper in store.papers(keys).items():
            document = tantivy.Document()
            for field, words in self._layout.fields.items():
                document.add_text(field, " ".join(words(paper)))
            yield key, document

    def best(
        self,
        field: str,
        words: list[str],
        limit: int,
        *,
        among: Keys | None = None,
        typos: bool = False,
    ) -> tuple[Keys, NDArray[np.float64]]:
        """The best BM25 matches for any of `words`, and their scores."""
        options = self._terms(field, words)
        if typos:
            options += [
                Query.fuzzy_term_query(self._schema, field, word, min(2, allowed))
                for word in words
                if (allowed := len(word) // _LETTERS_PER_TYPO)
            ]
        hits = self._hits(self._any_of(options, among), limit)
        keys, scores = self._values("key", hits), np.array([score for score, _ in hits], float)
        return keys, scores

    def having(self, field: str, words: list[str]) -> Keys:
        """Every paper that has all of `words` in a field."""
        query = Query.boolean_query([(Occur.Must, term) for term in self._terms(field, words)])
        return np.sort(self._values("key", self._hits(query, self._searcher.num_docs)))

    def rarity(self, field: str, word: str) -> float:
        """A word's inverse document frequency, as BM25 weighs it."""
        holding = self._searcher.doc_freq(field, "".join(self._analyzer.analyze(word)))
        total = max(self._searcher.num_docs, holding)
        return float(np.log1p((total - holding + 0.5) / (holding + 0.5)))

    def _any_of(self, options: list[Query], among: Keys | None) -> Query:
        query = Query.boolean_query([(Occur.Should, option) for option in options])
        if among is None:
            return query
        within = Query.term_set_query(self._schema, "key", among.tolist())
        return Query.boolean_query(
            [(Occur.Must, query), (Occur.Must, Query.const_score_query(within, 0.0))]
        )

    def _terms(self, field: str, words: list[str]) -> list[Query]:
        terms = self._analyzer.analyze(" ".join(words))
        return [Query.term_query(self._schema, field, term, "freq") for term in terms]

    def _hits(self, query: Query, limit: int) -> list[tuple[float, tantivy.DocAddress]]:
        limit = min(limit, self._searcher.num_docs)
        return self._searcher.search(query, limit, count=False).hits if limit else []

    def _values(self, field: str, hits: list[tuple[float, tantivy.DocAddress]]) -> Keys:
        values = self._searcher.fast_field_values(field, [address for _, address in hits])
        return np.array(values, dtype=np.int64)


def _rebuilding_if_damaged(folder: Path, update: Callable[[Path], None]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            try:
                update(folder)
            except ValueError:  # tantivy's one error type.
                shutil.rmtree(folder)
                folder.mkdir()
                update(folder)
    except (OSError, ValueError) as error:
        raise LibraryError(
            f"The search index in {folder} cannot be written: {error}. "
            "Check the folder's permissions and the disk's space."
        ) from error
