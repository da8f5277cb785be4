"""A seeded mix of every kind of query."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from benchmarks.generated import Field

WORKFLOWS = ("ask", "review")
COLD = ("search", "citing, first ten", "disruptive, on a topic")
_QUERIES_FOR_A_REVIEW = 5
_UNLINKED_LINEAGES = 0.2


class Query(NamedTuple):
    kind: str
    method: str
    arguments: list[str]
    options: dict[str, Any]
    meant: str | None = None
    """The DOI of the paper that it names."""


def queries(field: Field, of_a_kind: int, seed: int) -> list[Query]:
    """Shuffled. No two share a topic or, but by chance, a paper."""
    drawer = _Drawer(field, of_a_kind, seed)
    drawn = [query for turn in range(of_a_kind) for query in drawer.one_of_each(turn)]
    return [drawn[at] for at in drawer.rng.permutation(len(drawn))]


class _Drawer:
    def __init__(self, field: Field, turns: int, seed: int) -> None:
        self.rng = np.random.default_rng([field.seed, seed])
        self._field = field
        self._topics = iter(field.queries(10 * turns, seed))

    def one_of_each(self, turn: int) -> Iterator[Query]:
        """Turns go through papers drawn evenly or by citations, and named by DOI or by title."""
        by_citations, by_title = bool(turn & 1), bool(turn & 2)

        def on_topic(kind: str, method: str, **options: Any) -> Query:
            return Query(kind, method, [next(self._topics)], options)

        def on_paper(kind: str, method: str, **options: Any) -> Query:
            paper = self._paper(by_citations)
            return Query(kind, method, [self._name(paper, by_title)], options, field.doi(paper))

        field = self._field
        since = int(self.rng.integers(1990, 2024))
        yield on_topic("search", "search")
        yield on_topic("search, by years", "search", year_from=since, year_to=since + 5)
        yield self._by_an_author()
        yield on_topic("related, to a text", "related")
        # `related` takes a misspelt title for a text.
        paper = self._paper(by_citations)
        name = field.title(paper) if by_title else field.doi(paper)
        yield Query("related, to a paper", "related", [name], {}, field.doi(paper))
        for method in ("novel", "disruptive"):
            yield Query(method, method, [], {"year_from": since} if turn & 1 else {})
            yield on_topic(f"{method}, on a topic", method)
        yield on_paper("citing, first ten", "citing", top=10)
        yield on_paper("citing, all", "citing")
        yield on_paper("co-mentioned", "co_mentioned")
        yield on_paper("show", "show")
        origin, result = self._ends(by_citations)
        names = [self._name(end, by_title) for end in (origin, result)]
        yield Query("lineage", "lineage", names, {}, field.doi(result))
        yield on_topic("browse", "browse")
        yield Query("ask", "ask", [f"Find papers on {next(self._topics)}"], {})
        if turn % _QUERIES_FOR_A_REVIEW == 0:
            yield on_topic("review", "review")

    def _paper(self, by_citations: bool) -> int:
        field = self._field
        while by_citations:
            if (cited := int(self.rng.choice(field.cites.indices))) < field.papers:
                return cited
        return int(self.rng.integers(field.papers))

    def _name(self, paper: int, by_title: bool) -> str:
        """A title comes with two letters of its longest word swapped."""
        if not by_title:
            return self._field.doi(paper)
        title = self._field.title(paper)
        word = max(title.split(), key=len)
        return title.replace(word, word[:2] + word[3:1:-1] + word[4:], 1)

    def _by_an_author(self) -> Query:
        paper = self._paper(by_citations=False)
        author = self._field.texts.authors(np.array([paper]))[0][0]
        text = " ".join(sorted(self._field.title(paper).split(), key=len)[-3:])
        surname_only = self.rng.random() < 0.5
        options = {"author": author.split()[-1] if surname_only else author}
        return Query("search, by author", "search", [text], options)

    def _ends(self, by_citations: bool) -> tuple[int, int]:
        """Mostly a paper and another that is two to four references back from it."""
        field = self._field
        result = origin = self._paper(by_citations)
        if self.rng.random() >= _UNLINKED_LINEAGES:
            for _ in range(self.rng.integers(2, 5)):
                start, end = field.cites.indptr[origin : origin + 2]
                cited = field.cites.indices[start:end]
                if len(cited := cited[cited < field.papers]):
                    origin = int(self.rng.choice(cited))
        while origin == result:
            origin = self._paper(by_citations)
        return min(origin, result), max(origin, result)
