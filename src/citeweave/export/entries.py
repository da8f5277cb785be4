"""The papers to export, read from the store a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from citeweave.core.papers import Paper
from citeweave.core.progress import Progress
from citeweave.graph_store.graph import CitationGraph
from citeweave.graph_store.protocol import GraphStore, Keys

_PAPERS_PER_PAGE = 500


class Entry(NamedTuple):
    key: int
    paper: Paper
    references: list[Paper]


@dataclass(frozen=True)
class Selection:
    store: GraphStore
    graph: CitationGraph
    keys: Keys
    progress: Progress

    def pages(self) -> Iterator[list[Entry]]:
        for keys in self._pages_of_keys():
            cited = {key: self.graph.references(key).tolist() for key in keys}
            papers = self.store.papers(set(keys).union(*cited.values()))
            yield [
                Entry(key, papers[key], sorted((papers[k] for k in cited[key]), key=lambda p: p.id))
                for key in keys
            ]

    def papers(self) -> Iterator[Paper]:
        """Far quicker than the entries, since their references are not read."""
        for keys in self._pages_of_keys():
            papers = self.store.papers(keys)
            yield from (papers[key] for key in keys)

    def __iter__(self) -> Iterator[Entry]:
        return (entry for page in self.pages() for entry in page)

    def _pages_of_keys(self) -> Iterator[list[int]]:
        for start in range(0, len(self.keys), _PAPERS_PER_PAGE):
            self.progress("Exporting", start, len(self.keys))
            yield self.keys[start : start + _PAPERS_PER_PAGE].tolist()


def identifier(paper: Paper, scheme: str) -> str:
    names = (name.partition(":") for name in paper.identifiers)
    return next((value for found, _, value in names if found == scheme), "")
