"""Papers to stand for the ideas at the ends of a lineage, as in "how did treemaps lead to …"."""

import re
from itertools import product

import numpy as np

from citeweave.core.text import STOP_WORDS, search_words, words
from citeweave.graph_store.protocol import Keys
from citeweave.graph_store.text_index import stems
from citeweave.retrieval.algorithms.corridors import fewest_hops
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import ranking
from citeweave.retrieval.topic_fits import topic_fits

_WORDS_IN_AN_IDEA = 5
_JOINING_WORDS = {"a", "an", "the", "of", "for", "in", "on", "and"}
_TEXTS_CONSULTED = 50
_PAPERS_PER_IDEA = 15
# Lower than for a topic's members, since these must also have its rarest word.
_LEAST_FIT = 0.45
# A paper that has the idea in its title is about it; another may only use it.
_WEIGHT_OF_A_TITLE = 1.5


def papers_on(corpus: Corpus, name: str) -> Keys:
    """Well-cited papers on an idea, best first. Empty for a title or a proper name."""
    if not _is_an_idea(corpus, name):
        return np.array([], dtype=np.int64)
    fits = topic_fits(corpus, name)
    # Nearness in meaning is not enough to stand for an idea: its rarest word must be there.
    rarest = max(search_words(name), key=lambda word: corpus.texts.rarity("text", word))
    keys = corpus.texts.having("text", [rarest], fits.at_least(_LEAST_FIT))
    merit = fits.of(keys).clip(0, 1) ** 2 * np.log(2 + corpus.graph.citation_counts[keys])
    best, wanted = ranking(keys, merit, _TEXTS_CONSULTED), set(stems(search_words(name)))
    titled = [wanted <= set(stems(search_words(one.title))) for one in corpus.papers(keys[best])]
    merit[best.compress(titled)] *= _WEIGHT_OF_A_TITLE
    return keys[ranking(keys, merit, _PAPERS_PER_IDEA)]


def linked_ends(corpus: Corpus, choices: list[Keys], max_hops: int) -> list[int] | None:
    """One of the choices for each end, as early in both lists as a chain of citations allows."""
    graph = corpus.graph
    if len(choices) == 1:
        return [int(key) for key in choices[0] if graph.reference_counts[key]][:1] or None
    pairs = product(*(enumerate(keys.tolist()) for keys in choices))
    for _, origin, result in sorted((rank + at, one, two) for (rank, one), (at, two) in pairs):
        is_later = graph.years[result] >= graph.years[origin] or not graph.years[result]
        if is_later and origin != result and fewest_hops(graph, origin, result, max_hops):
            return [origin, result]
    return None


def _is_an_idea(corpus: Corpus, name: str) -> bool:
    """Whether it is a short noun phrase, with a word that papers too write in lower case."""
    typed, wanted = words(name), search_words(name)
    is_a_sentence = set(typed) & STOP_WORDS - _JOINING_WORDS
    if not (name.islower() and 0 < len(wanted) <= _WORDS_IN_AN_IDEA) or is_a_sentence:
        return False
    keys, _ = corpus.texts.best("text", wanted, _TEXTS_CONSULTED)
    texts = " ".join(paper.text for paper in corpus.papers(keys))
    plain = " ".join(word for word in re.findall(r"\w+", texts) if not word[0].isupper())
    return not set(stems(wanted)).isdisjoint(stems(search_words(plain)))
