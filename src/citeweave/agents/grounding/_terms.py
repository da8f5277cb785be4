"""The words of a claim, and the sentences of a source that share them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log
from typing import Any

from citeweave.agents.grounding._sources import sentences_of
from citeweave.core.text import search_words

_LONGEST_SENTENCE = 90


@lru_cache(maxsize=2**13)
def terms(text: str) -> frozenset[str]:
    """The stems of the content words.

    >>> sorted(terms("The tumours were shrinking"))
    ['shrink', 'tumor']
    """
    return frozenset(_stemmer().analyze(" ".join(search_words(text))))


@cache
def _stemmer() -> Any:
    from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

    return TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()


def pieces(premises: Sequence[str]) -> list[str]:
    """The premises' sentences, with an endless one cut into overlapping windows."""
    found = []
    for sentence in (one for premise in premises for one in sentences_of(premise)):
        words, step = sentence.split(), _LONGEST_SENTENCE * 2 // 3
        starts = range(0, max(len(words) - _LONGEST_SENTENCE + step, 1), step)
        found += [" ".join(words[start : start + _LONGEST_SENTENCE]) for start in starts]
    return list(dict.fromkeys(found))


def closest(claim: str, sentences: Sequence[str], count: int) -> list[str]:
    """The sentences most like the claim, best first. A word that many of them hold counts less."""
    shared = [terms(claim) & terms(sentence) for sentence in sentences]
    holders = Counter(term for found in shared for term in found)

    def likeness(index: int) -> float:
        weight = sum(log(1 + len(sentences) / holders[term]) for term in sorted(shared[index]))
        return float(weight / (10 + len(terms(sentences[index]))) ** 0.25)

    ranked = sorted(range(len(sentences)), key=likeness, reverse=True)
    return [sentences[index] for index in ranked[:count]]
