"""A BM25 index over every paragraph, so that what only a Methods section says can be found."""

import hashlib

import numpy as np
import tantivy

from citeweave.core.progress import Progress
from citeweave.core.text import search_words
from citeweave.graph_store.protocol import GraphStore, Keys, Mask
from citeweave.graph_store.text_index import TextIndex, any_of
from citeweave.graph_store.text_layouts import STEMMED, Documents, Layout

_PAPERS_PER_READ = 500


def _digests(store: GraphStore, keys: Keys | None) -> tuple[Keys, Keys]:
    """Paragraphs are derived from a dossier, which names each source by a digest of all of it."""
    if keys is None:
        having = sorted(store.with_paragraphs())
    elif len(keys) > _PAPERS_PER_READ:
        having = sorted(store.with_paragraphs().intersection(keys.tolist()))
    else:
        having = sorted({found.citing for found in store.paragraphs_of(keys.tolist())})
    digests = {}
    for start in range(0, len(having), _PAPERS_PER_READ):
        papers = store.papers(having[start : start + _PAPERS_PER_READ])
        for key, dossier in store.dossiers(papers).items():
            # A corrected title is indexed too, and is in no dossier.
            digest = hashlib.blake2b((papers[key].title + dossier).encode(), digest_size=8).digest()
            digests[key] = int.from_bytes(digest, signed=True)
    return np.fromiter(digests, np.int64), np.fromiter(digests.values(), np.int64)


def _documents(store: GraphStore, keys: Keys) -> Documents:
    titles = {key: search_words(paper.title) for key, paper in store.papers(keys).items()}
    for key, position, paragraph in store.paragraphs_of(keys):
        words = search_words(f"{paragraph.section} {paragraph.text}")
        document = tantivy.Document()
        document.add_integer("position", position)
        document.add_text("text", " ".join([*titles.get(key, []), *words]))
        yield key, document


_LAYOUT = Layout(
    "passages", ("text",), STEMMED, _digests, _documents, numbers=("position",), papers_per_read=50
)


class PassageIndex(TextIndex):
    """A document for each paragraph, with its headings and its paper's title."""

    def __init__(self, store: GraphStore, revision: str, known: Mask, progress: Progress) -> None:
        super().__init__(_LAYOUT, store, revision, known, progress)

    def best_places(
        self, words: list[str], limit: int, among: Keys | Mask | None = None
    ) -> list[tuple[int, int]]:
        """The paper and position of the best matches for any of `words`."""
        _, rows = self._best(any_of(self._terms("text", words)), limit, among)
        return [(key, position) for key, position in rows.T.tolist()]
