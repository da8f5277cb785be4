"""Questions to start with, which the open library can answer."""

from citeweave.api import Library
from citeweave.ui.web._libraries import SAMPLE

_FOR_THE_SAMPLE = [
    "Which papers broke new ground on coral bleaching?",
    "Who disputed that stiff solid electrolytes stop lithium dendrites?",
    "How did Spindlelatch lead to Hearthsleep?",
    "Write a review of sleep and memory",
]
_FOR_ANY = ["Which papers are the most disruptive?", "Which papers are the most novel?"]
_LONGEST_TITLE = 120


def example_questions(library: Library, key: str) -> list[str]:
    if key == SAMPLE:
        return _FOR_THE_SAMPLE
    most_cited = library.browse(limit=10).papers
    titles = [p.title for p in most_cited if p.citations and 0 < len(p.title) <= _LONGEST_TITLE]
    frames = ["Who cites “{}”?", "What is discussed alongside “{}”?"]
    return [*_FOR_ANY, *map(str.format, frames, titles)]
