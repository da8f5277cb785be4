"""A BM25 index over every paragraph, so that what only a Methods section says can be found."""

import hashlib
from collections.abc import Iterator

import numpy as np
import tantivy

from citeweave.core.progress import Progress
from citeweave.core.text import search_words
from citeweave.graph_store.protocol import GraphStore, Keys
from citeweave.graph_store.text_index import Layout, TextIndex

_LAYOUT = Layout("passages", {"text": lambda paper: search_words(paper.title)}, stemmed=True)
_DOSSIERS_PER_READ = 500


def text_digests(store: GraphStore, size: int) -> Keys:
    """For each key below `size`, a number that changes when its paragraphs do; 0 with none.

    Paragraphs are derived from a dossier, which names each source by a digest of all of it.
    """
    digests = np.zeros(size, dtype=np.int64)
    keys = sorted(key for key in store.with_paragraphs() if key < size)
    for start in range(0, len(keys), _DOSSIERS_PER_READ):
        for key, dossier in store.dossiers(keys[start : start + _DOSSIERS_PER_READ]).items():
            digest = hashlib.blake2b(dossier.encode(), digest_size=8).digest()
            digests[key] = int.from_bytes(digest, signed=True)
    return digests


class PassageIndex(TextIndex):
    """A document for each paragraph, with its headings and its paper's title."""

    _numbers = ("fingerprint", "position")
    _papers_per_read = 50

    def __init__(self, store: GraphStore, revision: str, digests: Keys, progress: Progress) -> None:
        super().__init__(_LAYOUT, store, revision, digests, progress)

    def best_places(
        self, words: list[str], limit: int, among: Keys | None = None
    ) -> list[tuple[int, int]]:
        """The paper and position of the best matches for any of `words`."""
        hits = self._hits(self._any_of(self._terms("text", words), among), limit)
        keys, positions = (self._values(field, hits).tolist() for field in ("key", "position"))
        return list(zip(keys, positions, strict=True))

    def _paper_count(self) -> int:
        firsts = tantivy.Query.range_query(
            self._schema, "position", tantivy.FieldType.Integer, 0, 0
        )
        return len(self._hits(firsts, len(self)))

    def _documents(self, store: GraphStore, keys: Keys) -> Iterator[tuple[int, tantivy.Document]]:
        titles = {key: _LAYOUT.fields["text"](paper) for key, paper in store.papers(keys).items()}
        for key, position, paragraph in store.paragraphs_of(keys):
            words = search_words(f"{paragraph.section} {paragraph.text}")
            document = tantivy.Document()
            document.add_integer("position", position)
            document.add_text("text", " ".join([*titles.get(key, []), *words]))
            yield key, document
