"""The pieces that computed sentences are made of."""

from collections.abc import Iterable, Sequence

from citeweave.core.papers import Paper
from citeweave.core.prose import Sentence
from citeweave.export.labels import byline
from citeweave.retrieval.survey import Outline

Parts = list[str | int]

_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


def sentence(*pieces: str | int | Parts, quoting: Iterable[str] = ()) -> Sentence:
    parts: Parts = []
    for piece in pieces:
        for part in piece if isinstance(piece, list) else [piece]:
            if parts and isinstance(part, str) and isinstance(parts[-1], str):
                parts[-1] += part
            elif part:
                parts.append(part)
    support = list(quoting)
    return Sentence(parts=parts, basis="quoted" if support else "computed", support=support)


def name(paper: Paper) -> str:
    return byline(paper) or "an unsigned work"


def named(outline: Outline, number: int, *, dated: bool = False, first: bool = False) -> Parts:
    """Such as "Roe et al. (2001) [3]". `first` is for the start of a sentence."""
    paper = outline.paper(number)
    who = name(paper) if byline(paper) or not first else name(paper).capitalize()
    return [f"{who} ({paper.year}) " if dated and paper.year else f"{who} ", number]


def listed(items: Sequence[Parts], last: str = " and ") -> Parts:
    parts: Parts = []
    for at, item in enumerate(items):
        parts += [last if at == len(items) - 1 else ", "] * bool(at) + item
    return parts


def all_named(outline: Outline, numbers: Iterable[int], *, dated: bool = False) -> Parts:
    return listed([named(outline, number, dated=dated) for number in numbers])


def spelt(count: int, noun: str = "") -> str:
    """
    >>> spelt(1, "paper"), spelt(3), spelt(40, "paper")
    ('one paper', 'three', '40 papers')
    """
    number = _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"
    return f"{number} {noun}{'s' * (count != 1)}" if noun else number


def quoted(words: str) -> str:
    """In quotation marks, and ending the sentence."""
    return f"“{words}”" + "." * (not words.endswith((".", "?", "!")))


def period(outline: Outline, numbers: Iterable[int]) -> str:
    """Such as " from 2001 to 2009", with its space; empty when no year is known."""
    years = sorted({year for number in numbers if (year := outline.paper(number).year)})
    if not years:
        return ""
    return f" from {years[0]}" + f" to {years[-1]}" * (len(years) > 1)


def plain(told: Sentence) -> str:
    """Without its citations, for a model to read and a checker to check against."""
    return "".join(part for part in told.parts if isinstance(part, str)).replace("  ", " ")
