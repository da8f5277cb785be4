"""A BM25 index over some fields of some papers, kept in step with the store, with tantivy."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from tantivy import Occur, Query, Searcher

from citeweave.core.progress import Progress
from citeweave.graph_store.protocol import GraphStore, Keys, Mask
from citeweave.graph_store.text_folder import is_tantivy_error, open_text_index
from citeweave.graph_store.text_layouts import STEMMED, Layout
from citeweave.graph_store.text_writing import values_of

Result = TypeVar("Result")
Scores = NDArray[np.float64]

_LETTERS_PER_TYPO = 4
_KEYS_NAMED_FREELY = 300
# Naming a key in a query costs about as much as listing this many hits.
_HITS_PER_KEY = 5
_PAPERS_PER_KEY_OF_A_DENSE_SET = 40
_KEYS_PER_GROUP = 64
_DEEPENING = 4
_DECIMALS_OF_A_SCORE = 6


def stems(words: Iterable[str]) -> list[str]:
    return STEMMED.analyze(" ".join(words))


class TextIndex:
    def __init__(
        self, layout: Layout, store: GraphStore, revision: str, known: Mask, progress: Progress
    ) -> None:
        """Only the `known` keys are ever found: the index may be ahead of the caller's view."""
        self._layout = layout
        self._known = known
        self._open = partial(open_text_index, layout, store, revision, progress)
        self._opened = self._open()

    def __len__(self) -> int:
        return self._opened.searcher.num_docs

    def best(
        self,
        field: str,
        words: list[str],
        limit: int,
        *,
        among: Keys | Mask | None = None,
        typos: bool = False,
    ) -> tuple[Keys, Scores]:
        """The best BM25 matches for any of `words`, and their scores."""
        options = self._terms(field, words)
        if typos:
            options += [
                Query.fuzzy_term_query(self._layout.schema, field, word, min(2, allowed))
                for word in words
                if (allowed := len(word) // _LETTERS_PER_TYPO)
            ]
        scores, (keys,) = self._best(any_of(options), limit, among)
        return keys, scores

    def having(self, field: str, words: list[str], among: Keys | None = None) -> Keys:
        """Every paper that has all of `words` in a field. It costs a microsecond for each."""
        return self._every(_all_of(self._terms(field, words)), among)

    def having_like(self, field: str, word: str, pattern: str) -> Keys:
        """Every paper that has a word, and also a word that matches a regular expression."""
        like = Query.regex_query(self._layout.schema, field, pattern)
        return self._every(_all_of([*self._terms(field, [word]), like]), None)

    def count(self, field: str, words: list[str]) -> int:
        """How many papers have all of `words`, without listing them."""
        return self._count(_all_of(self._terms(field, words)))

    def has(self, field: str, words: list[str]) -> bool:
        """Whether any paper has all of `words`."""
        terms = self._terms(field, words)
        query = terms[0] if len(terms) == 1 else _all_of(terms)
        return self._ask(lambda searcher: bool(searcher.search(query, 1, count=False).hits))

    def weight_held(self, field: str, weights: Mapping[str, float], keys: Keys) -> Scores:
        """For each of some ascending keys, the total weight of the words that it has."""
        options = [
            Query.const_score_query(_all_of(self._terms(field, [word])), weight)
            for word, weight in weights.items()
        ]
        scores, (found,) = self._best(any_of(options), len(keys), keys)
        held = np.zeros(len(keys))
        held[np.searchsorted(keys, found)] = scores
        return held.round(_DECIMALS_OF_A_SCORE)

    def frequency(self, field: str, word: str) -> int:
        """How many papers have a word, counting some that have since been changed or removed."""
        term = "".join(self._layout.analyzer.analyze(word))
        return self._ask(lambda searcher: searcher.doc_freq(field, term))

    def rarity(self, field: str, word: str) -> float:
        """A word's inverse document frequency, as BM25 weighs it."""
        holding = self.frequency(field, word)
        total = max(len(self), holding)
        return float(np.log1p((total - holding + 0.5) / (holding + 0.5)))

    def _terms(self, field: str, words: list[str]) -> list[Query]:
        terms = self._layout.analyzer.analyze(" ".join(words))
        return [Query.term_query(self._layout.schema, field, term, "freq") for term in terms]

    def _count(self, query: Query) -> int:
        found = self._ask(lambda searcher: searcher.search(query, 1))
        return int(found.count)  # type: ignore[attr-defined]

    def _every(self, query: Query, among: Keys | None) -> Keys:
        limit = self._count(query) if among is None else len(among)
        return np.sort(self._best(query, limit, among)[1][0])

    def _best(self, query: Query, limit: int, among: Keys | Mask | None) -> tuple[Scores, Keys]:
        """The scores, and a row for the keys and for each of the layout's numbers."""
        if among is None:
            return self._hits(query, limit)[:2]
        size = int(np.count_nonzero(among)) if among.dtype == bool else len(among)
        # Under a loose filter it is quicker to list more hits and sift them.
        depth = 2 * limit * len(self._known) // max(size, 1) + 1
        if size > _KEYS_NAMED_FREELY and depth >= _HITS_PER_KEY * size:
            depth = min(depth, self._count(query) + 1)
        while size > _KEYS_NAMED_FREELY and depth < _HITS_PER_KEY * size:
            scores, rows, is_all = self._hits(query, depth)
            passes = among[rows[0]] if among.dtype == bool else np.isin(rows[0], among)
            if is_all or np.count_nonzero(passes) >= limit:
                return scores[passes][:limit], rows[:, passes][:, :limit]
            depth *= _DEEPENING
        keys = np.flatnonzero(among) if among.dtype == bool else among.astype(np.int64)
        within = Query.const_score_query(self._naming(keys), 0.0)
        return self._hits(_all_of([query, within]), limit)[:2]

    def _naming(self, keys: Keys) -> Query:
        """A set walks the index's terms, which beats looking each key up only if they are dense."""
        schema = self._layout.schema
        if len(keys) * _PAPERS_PER_KEY_OF_A_DENSE_SET > len(self):
            return Query.term_set_query(schema, "key", keys.tolist())
        terms = [Query.term_query(schema, "key", key, "basic") for key in np.sort(keys).tolist()]
        # In groups of neighbours, since a union visits all its parts at each step.
        starts = range(0, len(terms), _KEYS_PER_GROUP)
        return any_of([any_of(terms[start : start + _KEYS_PER_GROUP]) for start in starts])

    def _hits(self, query: Query, limit: int) -> tuple[Scores, Keys, bool]:
        """As `_best`, and whether there are no more."""

        def find(searcher: Searcher) -> tuple[Scores, Keys, bool]:
            most = min(limit, searcher.num_docs)
            hits = searcher.search(query, most, count=False).hits if most else []
            rows = np.array([values_of(searcher, f, hits) for f in ("key", *self._layout.numbers)])
            known = rows[0] < len(self._known)
            known[known] = self._known[rows[0][known]]
            scores = np.array([score for score, _ in hits], float)
            return scores[known], rows[:, known], len(hits) < limit

        return self._ask(find)

    def _ask(self, question: Callable[[Searcher], Result]) -> Result:
        """Damage to the files while they are open leads to a rebuild too."""
        if self._opened.watch.is_disturbed():
            self._opened = self._open()
        try:
            return question(self._opened.searcher)
        except BaseException as error:
            if not is_tantivy_error(error):
                raise
        self._opened = self._open(thorough=True)
        return question(self._opened.searcher)


def any_of(options: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, option) for option in options])


def _all_of(conditions: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, condition) for condition in conditions])
