"""Finding tools by a request in plain words: BM25 over weighted fields."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from citeweave.core.text import content_words
from citeweave.tools._tool import Tool

_SATURATION = 1.5
_LENGTH_EFFECT = 0.3
_WEIGHT_OF_A_TYPO = 0.6
_SHORTEST_TYPO = 6
_SUFFIX = re.compile(r"(?<=\w{3})(?:ations?|ments?|ions?|ings?|iv(?:e|es)|ers?|ed|ly|es?|(?<!s)s)$")


def stem(word: str) -> str:
    """Rough, but the same for a request and for a description.

    >>> {stem(word) for word in ["cite", "cites", "cited", "citing", "citers", "citations"]}
    {'cit'}
    """
    root = _SUFFIX.sub("", re.sub(r"(?<=\w{3})(?:ies|ied|y)$", "i", word))
    return re.sub(r"(?<=\w{3})(?:at|e)$|(?<=\w\w(\w))\1$", "", root.replace("iz", "is"))


def _terms(text: str) -> list[str]:
    return [stem(word) for word in content_words(text.replace("_", " "))]


def _weighted_terms(tool: Tool[..., Any]) -> dict[str, float]:
    arguments = tool.signature.arguments
    fields = [
        (4.0, tool.name),
        (2.0, tool.summary),
        (2.0, tool.keywords),
        (1.0, f"{tool.group} {tool.description} {tool.source or ''}"),
        (0.5, " ".join(f"{name} {argument.description}" for name, argument in arguments.items())),
    ]
    weights: dict[str, float] = defaultdict(float)
    for weight, text in fields:
        for term in dict.fromkeys(_terms(text)):
            weights[term] += weight
    return weights


class Index:
    def __init__(self, tools: Iterable[Tool[..., Any]]) -> None:
        documents = {tool.name: _weighted_terms(tool) for tool in tools}
        holders = Counter(term for terms in documents.values() for term in terms)
        mean_length = holders.total() / max(len(documents), 1)
        self._scores: dict[str, dict[str, float]] = defaultdict(dict)
        for name, terms in documents.items():
            length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(terms) / mean_length
            for term, weight in terms.items():
                rarity = math.log(
                    1 + (len(documents) - holders[term] + 0.5) / (holders[term] + 0.5)
                )
                self._scores[term][name] = rarity * weight / (weight + _SATURATION * length)

    def ranked(self, text: str) -> list[str]:
        """The names of the tools that share a word with the text, best first."""
        totals: dict[str, float] = defaultdict(float)
        for term in dict.fromkeys(_terms(text)):
            known, weight = (term, 1.0) if term in self._scores else self._mended(term)
            for name, score in self._scores.get(known, {}).items():
                totals[name] += weight * score
        exact = text.strip().lower()
        return sorted(totals, key=lambda name: (name != exact, -totals[name], name))

    def _mended(self, term: str) -> tuple[str, float]:
        if len(term) < _SHORTEST_TYPO:
            return term, 0
        alike = [known for known in self._scores if known[0] == term[0]]
        return next(iter(get_close_matches(term, alike, 1, 0.82)), term), _WEIGHT_OF_A_TYPO
