"""Short names for papers, for figures and tables."""

import unicodedata
from functools import lru_cache

from citeweave.core.papers import Paper
from citeweave.core.text import clean
from citeweave.export.bibliographies import family_and_given

_LONGEST_NAME = 22


def byline(paper: Paper) -> str:
    """`Roe`, `Roe & Doe` or `Roe et al.`; empty when no author is known."""
    return _byline(tuple(paper.authors[:3]))


@lru_cache(maxsize=1024)  # A review compares each of its bylines with all the others.
def _byline(authors: tuple[str, ...]) -> str:
    names = [shortened(family_and_given(name)[0], _LONGEST_NAME) for name in authors]
    if names[2:] or len("".join(names)) > _LONGEST_NAME:
        return f"{names[0]} et al."
    return " & ".join(names)


def title_of(paper: Paper) -> str:
    return paper.title or paper.id


def shortened(text: str, columns: int) -> str:
    """At most `columns` wide, where a Chinese character or an emoji counts as two.

    >>> shortened("Hierarchical edge bundles", 20)
    'Hierarchical edge…'
    """
    text = clean(text)
    if _fitting(text, columns) == text:
        return text
    return _whole_words(text, columns - 1).rstrip(" ,:;&") + "…"


def wrapped(text: str, columns: int, lines: int) -> list[str]:
    rest = clean(text)
    done: list[str] = []
    while len(done) < lines - 1 and _fitting(rest, columns) != rest:
        done.append(_whole_words(rest, columns))
        rest = rest[len(done[-1]) :].lstrip()
    return [*done, shortened(rest, columns)]


def _whole_words(text: str, columns: int) -> str:
    cut = len(_fitting(text, columns))
    space = text.rfind(" ", cut // 2, cut + 1)
    return text[: space if space > 0 else cut]


def _fitting(text: str, columns: int) -> str:
    used = 0
    for at, char in enumerate(text):
        used += 2 if unicodedata.east_asian_width(char) in "WF" else 1
        if used > columns:
            return text[:at]
    return text
