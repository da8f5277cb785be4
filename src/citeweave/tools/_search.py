"""Finding tools by a request in plain words: BM25 over weighted fields.

A field counts a word once, and length costs nothing, so more keywords never hurt a tool.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from citeweave.core.text import search_words
from citeweave.tools._tool import Tool

_SATURATION = 1.5
_WEIGHT_OF_A_NAME = 4.0
_WEIGHT_OF_A_TYPO = 0.6
_SHORTEST_TYPO = 6
# Rare in descriptions, and so weighty, but in a request they say nothing.
_FRAMING = frozenset(
    """any anyone called could did get give i me my need one please should some tell them tool use
    want would you your""".split()  # noqa: SIM905
)
_STEMMING = [
    (re.compile(r"(?<=\w\w)(?:ies|ied)$"), "y"),
    (re.compile(r"(?<=\w{3})(?<![su])s$"), ""),
    (re.compile(r"(?<=\w{3})(?:ation|ment|ion|ing|ive|er|ed|ly|e)$"), ""),
    (re.compile(r"(?<=\w{3})(?:at|e+)$|(?<=\w\w(\w))\1$"), ""),
]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Rough, but the same for a request and for a description.

    >>> {stem(word) for word in ["cite", "cites", "cited", "citing", "citers", "citations"]}
    {'cit'}
    """
    for ending, replacement in _STEMMING:
        word = ending.sub(replacement, word)
    return word


def _terms(text: str) -> list[str]:
    return [stem(word) for word in search_words(text.replace("_", " ")) if word not in _FRAMING]


def _weighted_terms(tool: Tool[..., Any]) -> dict[str, float]:
    arguments = tool.signature.arguments
    fields = [
        (_WEIGHT_OF_A_NAME, tool.name),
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
        # A passing mention makes a word less common than a place in a name or summary does.
        holders: dict[str, float] = defaultdict(float)
        for terms in documents.values():
            for term, weight in terms.items():
                holders[term] += min(1, weight / _WEIGHT_OF_A_NAME) ** 2
        self._scores: dict[str, dict[str, float]] = defaultdict(dict)
        for name, terms in documents.items():
            for term, weight in terms.items():
                rarity = math.log((len(documents) + 1) / (holders[term] + 0.5))
                self._scores[term][name] = rarity * weight / (weight + _SATURATION)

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
