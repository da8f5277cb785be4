"""What each text index holds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import tantivy

from citeweave.core.papers import Paper
from citeweave.core.text import initials, search_words, short_name, words
from citeweave.graph_store.protocol import GraphStore, Keys

# Text arrives already split into words by `core.text`, the same way as queries.
PLAIN = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace()).build()
STEMMED = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    .filter(tantivy.Filter.stemmer("english"))
    .build()
)

Documents = Iterator[tuple[int, tantivy.Document]]


@dataclass(frozen=True)
class Layout:
    name: str
    fields: tuple[str, ...]
    analyzer: tantivy.TextAnalyzer
    fingerprints: Callable[[GraphStore, Keys | None], tuple[Keys, Keys]]
    """Of some keys or of all, those to index, and numbers that change when their documents do."""
    documents: Callable[[GraphStore, Keys], Documents]
    numbers: tuple[str, ...] = ()
    papers_per_read: int = 2000

    @cached_property
    def schema(self) -> tantivy.Schema:
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("key", indexed=True, fast=True)
        for field in ("fingerprint", *self.numbers):
            builder.add_integer_field(field, fast=True)
        for field in self.fields:
            builder.add_text_field(field, tokenizer_name="words", index_option="freq")
        return builder.build()


def _of_papers(
    name: str,
    fields: Mapping[str, Callable[[Paper], list[str]]],
    analyzer: tantivy.TextAnalyzer,
    *,
    stubs: bool,
) -> Layout:
    def fingerprints(store: GraphStore, keys: Keys | None) -> tuple[Keys, Keys]:
        rows = store.outline() if keys is None else store.outline(keys.tolist())
        rows = rows if stubs else rows[~rows["stub"]]
        return rows["key"], rows["fingerprint"]

    def documents(store: GraphStore, keys: Keys) -> Documents:
        for key, paper in store.papers(keys.tolist()).items():
            document = tantivy.Document()
            for field, words_of in fields.items():
                document.add_text(field, " ".join(words_of(paper)))
            yield key, document

    return Layout(name, tuple(fields), analyzer, fingerprints, documents)


# Two indexes, so that stubs, which have no abstract, do not distort BM25's length statistics.
TEXTS = _of_papers("texts", {"text": lambda paper: search_words(paper.text)}, STEMMED, stubs=False)
NAMES = _of_papers(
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
    PLAIN,
    stubs=True,
)
