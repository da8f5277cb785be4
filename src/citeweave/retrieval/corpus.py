"""A library as one question sees it: the graph and indexes of one revision, loaded on demand."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from citeweave.core.encoder import Encoder, LazyEncoder, Vectors
from citeweave.core.errors import EncoderError, LibraryError
from citeweave.core.papers import Paper
from citeweave.core.progress import Progress, silent
from citeweave.core.text import initials, search_words, short_name, words
from citeweave.core.workers import LOCAL, Workers
from citeweave.graph_store.array_cache import Arrays, cached_arrays
from citeweave.graph_store.graph import CitationGraph
from citeweave.graph_store.passage_index import PassageIndex, text_digests
from citeweave.graph_store.protocol import GraphStore, Keys, Mask
from citeweave.graph_store.text_index import Layout, TextIndex
from citeweave.graph_store.vector_index import VectorIndex
from citeweave.retrieval.stances import Stances

Kept = TypeVar("Kept")

_KEPT_LATELY = 32

# Two indexes, so that stubs, which have no abstract, do not distort BM25's length statistics.
_TEXTS = Layout("texts", {"text": lambda paper: search_words(paper.text)}, stemmed=True)
_NAMES = Layout(
    "names",
    {
        "title": lambda paper: [
            *words(paper.title),
            short_name(paper.title),
            initials(paper.title),
        ],
        "authors": lambda paper: words(" ".join(paper.authors)),
        "venue": lambda paper: words(paper.venue),
    },
    stemmed=False,
)


class Corpus:
    def __init__(
        self,
        store: GraphStore,
        encoder: LazyEncoder,
        progress: Progress = silent,
        workers: Workers = LOCAL,
    ) -> None:
        self.store = store
        self.revision = store.revision()
        self.progress = progress
        self.workers = workers
        self._encoder = encoder
        self._kept: dict[str, Any] = {}
        self._making: dict[str, threading.Lock] = {}
        self._lately: OrderedDict[Hashable, Any] = OrderedDict()
        self._lately_lock = threading.Lock()
        self._scores: dict[str, Arrays] = {}
        self.stances = Stances(store, encoder)

    def reloaded(self) -> "Corpus":
        """The library as it is now."""
        return Corpus(self.store, self._encoder, self.progress, self.workers)

    def once(self, name: str, make: Callable[[], Kept]) -> Kept:
        """What `make` returns, worked out by the first thread that asks and then kept in memory."""
        with self._making.setdefault(name, threading.Lock()):
            if name not in self._kept:
                self._kept[name] = make()
            kept: Kept = self._kept[name]
        return kept

    def lately(self, name: Hashable, make: Callable[[], Kept]) -> Kept:
        """Like `once`, for what depends on a question: only the last few are kept."""
        with self._lately_lock:
            if name in self._lately:
                self._lately.move_to_end(name)
                return cast(Kept, self._lately[name])
        made = make()
        with self._lately_lock:
            self._lately[name] = made
            if len(self._lately) > _KEPT_LATELY:
                self._lately.popitem(last=False)
        return made

    def mask_of(self, keys: Keys) -> Mask:
        """For every key, whether it is one of these."""
        mask = np.zeros(len(self.graph), dtype=bool)
        mask[keys] = True
        return mask

    @cached_property
    def graph(self) -> CitationGraph:
        return CitationGraph.load(self.store, self.revision.graph)

    @cached_property
    def texts(self) -> TextIndex:
        """Titles and abstracts of imported papers."""
        return self._text_index(_TEXTS, self.graph.fingerprints * self.graph.imported)

    @cached_property
    def names(self) -> TextIndex:
        """Titles, authors and venues, of stubs too."""
        return self._text_index(_NAMES, self.graph.fingerprints)

    @cached_property
    def text_digests(self) -> Keys:
        """0 for a paper that has no paragraphs."""
        size = len(self.graph)
        return self.scores("text", lambda: {"digests": text_digests(self.store, size)})["digests"]

    @cached_property
    def passages(self) -> PassageIndex:
        """Every paragraph. Imports leave it alone, since only some questions need it."""
        return PassageIndex(self.store, self.revision.graph, self.text_digests, self.progress)

    def prepare(self) -> None:
        """Bring the text indexes up to date now, rather than during the next question."""
        _ = self.texts, self.names

    def _text_index(self, layout: Layout, fingerprints: Keys) -> TextIndex:
        return TextIndex(layout, self.store, self.revision.graph, fingerprints, self.progress)

    def scores(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """Whole-graph scores, computed once for each revision of the graph."""
        if name not in self._scores:
            folder = self.store.index_folder
            self._scores[name] = cached_arrays(folder, name, self.revision.graph, compute)
        return self._scores[name]

    @cached_property
    def _vectors_or_reason(self) -> VectorIndex | str:
        wanted = np.flatnonzero(self.graph.imported & (self.graph.fingerprints != 0))
        if not len(wanted):
            return "No imported paper has a title or abstract; import records that do."
        try:
            self._encoder.load()
        except EncoderError as error:
            return str(error)
        index = VectorIndex.load(self.store, self.revision, self._encoder.name)
        if index is not None and np.array_equal(index.keys, wanted):
            return index
        # With some vectors missing, fusion would favour the papers that happen to have one.
        done = 0 if index is None else len(index.keys)
        return f"{done:,} of {len(wanted):,} papers are embedded; run `citeweave embed` to finish."

    @property
    def vectors(self) -> VectorIndex | None:
        """None until every paper is embedded, or when the encoder cannot be loaded."""
        found = self._vectors_or_reason
        return None if isinstance(found, str) else found

    def words_only_warnings(self) -> list[str]:
        found = self._vectors_or_reason
        return [f"Search used words alone, not meaning. {found}"] if isinstance(found, str) else []

    def encoder(self) -> Encoder | None:
        """None when it is switched off or cannot be loaded."""
        try:
            return self._encoder.load()
        except EncoderError:
            return None

    def encode(self, text: str) -> Vectors:
        vector: Vectors = self._encoder.load().encode([text])[0]
        return vector

    def papers(self, keys: Iterable[int]) -> list[Paper]:
        wanted = [int(key) for key in keys]
        found = self.store.papers(wanted)
        if len(found) < len(set(wanted)):
            raise LibraryError("The library changed while the question was answered. Ask again.")
        return [found[key] for key in wanted]

    def paper(self, key: int) -> Paper:
        return self.papers([key])[0]
