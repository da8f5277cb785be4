"""The pieces that computed sentences are made of."""

import re
from collections.abc import Iterable, Sequence

from citeweave.core.papers import Paper
from citeweave.core.prose import Sentence
from citeweave.core.text import main_title
from citeweave.export.bibliographies import family_and_given
from citeweave.export.labels import byline, title_of
from citeweave.retrieval.survey import Opinion, Outline

Parts = list[str | int]

_NUMBERED_CITATION = re.compile(r"\[[1-9]\d{0,2}(?:(?:\]?[,;–-] ?\[?|\] ?\[)\d{1,3})*\]")
_WORDS_IN_A_SHORT_TITLE = 5
_COINED = re.compile(r"\b[A-Z][a-z]+[A-Z]\w+")
_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


def sentence(*pieces: str | int | Parts, quoting: Iterable[str] = ()) -> Sentence:
    parts: Parts = []
    for piece in pieces:
        for part in piece if isinstance(piece, list) else [piece]:
            if parts and isinstance(part, str) and isinstance(parts[-1], str):
                parts[-1] += part
            elif part:
                parts.append(part)
    if isinstance(parts[0], str):
        parts[0] = parts[0][0].upper() + parts[0][1:]
    support = list(quoting)
    return Sentence(parts=parts, basis="quoted" if support else "computed", support=support)


def name(paper: Paper) -> str:
    return byline(paper) or "an unsigned work"


def named(outline: Outline, number: int, *, dated: bool = False) -> Parts:
    """Such as "Roe et al. (2001) [3]", with as much more as tells it from its namesakes."""
    paper, others = outline.paper(number), namesakes(outline, number)
    who, details = name(paper), [str(paper.year)] * bool(paper.year and (dated or others))
    initial = _initial(paper)
    if initial and any(_initial(other) not in ("", initial) for other in others):
        who = f"{initial}. {who}"
    twins = (other for other in others if _initial(other) in ("", initial) or not initial)
    if (short := _short_title(paper)) and any(twin.year == paper.year for twin in twins):
        details.append(f"“{short}”")
    return [f"{who} ({', '.join(details)}) " if details else f"{who} ", number]


def namesakes(outline: Outline, number: int) -> list[Paper]:
    own = name(outline.paper(number))
    return [p for n, p in enumerate(outline.papers, 1) if n != number and name(p) == own]


def _short_title(paper: Paper) -> str:
    """A brief main title, or else a name coined in it, such as "TideRiver"; or nothing."""
    if len((main := main_title(paper.title)).split()) <= _WORDS_IN_A_SHORT_TITLE:
        return main
    return coined[0] if (coined := _COINED.search(paper.title)) else ""


def _initial(paper: Paper) -> str:
    return family_and_given(paper.authors[0])[1][:1] if paper.authors else ""


def recalled(outline: Outline, number: int) -> Parts:
    """With its title, unless the foundations give that."""
    is_known = number in outline.foundations and byline(outline.paper(number))
    return named(outline, number, dated=True) if is_known else titled(outline, number)


def titled(outline: Outline, number: int) -> Parts:
    paper = outline.paper(number)
    by = f" by {byline(paper)}" * bool(byline(paper)) + f" ({paper.year})" * bool(paper.year)
    return [f"“{title_of(paper)}”{by} ", number]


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
    return f"“{without_numbers(words)}”" + "." * (not words.endswith((".", "?", "!")))


def citing_words(opinion: Opinion) -> Parts:
    """Its quotation, where the review's number for the cited paper replaces the author's."""
    text, (start, end) = opinion.quotation.text, opinion.quotation.marker or (0, 0)
    for found in _NUMBERED_CITATION.finditer(text):
        if found.start() <= start < end <= found.end():
            before, after = text[: found.start()], text[found.end() :]
            return [f"“{without_numbers(before)}", opinion.cited, quoted(after).removeprefix("“")]
    return [quoted(text)]


def without_numbers(words: str) -> str:
    """A paper's own "[3]" would be read as the review's third reference.

    >>> without_numbers("As in [3], [4-6] and Roe (2001).")
    'As in […] and Roe (2001).'
    """
    return _NUMBERED_CITATION.sub("[…]", words)


def period(outline: Outline, numbers: Iterable[int]) -> str:
    """Such as " from 2001 to 2009", with its space; empty when no year is known."""
    years = sorted({year for number in numbers if (year := outline.paper(number).year)})
    if not years:
        return ""
    return f" from {years[0]}" + f" to {years[-1]}" * (len(years) > 1)
