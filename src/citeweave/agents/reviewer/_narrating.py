"""Papers introduced one after another in their own words, joined by their citations."""

from collections.abc import Sequence
from math import ceil

from citeweave.agents.reviewer._claims import claim_of
from citeweave.agents.reviewer._wording import (
    Parts,
    all_named,
    named,
    quoted,
    sentence,
    spelt,
)
from citeweave.core.prose import Prose, Sentence
from citeweave.retrieval.survey import Outline

_PAPERS_IN_A_PARAGRAPH = 4
_BUILDING = ("Building on ", "Drawing on ", "Citing ")
_SAYING = ("wrote: ", "reported: ", "summed up the work: ")


def narrate(outline: Outline, numbers: Sequence[int], *, with_uptake: bool = False) -> Prose:
    """Paragraphs of even length. `with_uptake` says how many of the others cite each paper."""
    if not numbers:
        return []
    size = ceil(len(numbers) / ceil(len(numbers) / _PAPERS_IN_A_PARAGRAPH))
    paragraphs: Prose = []
    was_linked = False
    for at, number in enumerate(numbers):
        if at % size == 0:
            paragraphs.append([])
        before = numbers[:at]
        link = _link(outline, number, before, insist=not was_linked)
        was_linked = bool(link)
        opening = link or _time(outline, number, before[-1] if at % size else None, at)
        subject = named(outline, number, dated=bool(link) or not opening, first=not opening)
        told = paragraphs[-1]
        told.append(_introduction(outline, number, [*opening, *subject], at))
        told += _standing(outline, number, at) if with_uptake else []
        told += _objections(outline, number)
    return paragraphs


def _link(outline: Outline, number: int, before: Sequence[int], *, insist: bool) -> Parts:
    """An opening that names what the paper cites among those just told."""
    stances = {o.cited: o.quotation.stance for o in outline.opinions if o.citing == number}
    cited = [n for n in before if n in outline.references(number)]
    for stance, opening in (("contrasting", "Differing from "), ("supporting", "In line with ")):
        if held := [n for n in cited if stances.get(n) == stance]:
            return [opening, *named(outline, held[-1]), ", "]
    cited = [n for n in cited if not outline.paper(n).retracted]
    if not cited or not insist:
        return []
    opening = _BUILDING[len(before) % len(_BUILDING)]
    if cited[-1] == before[-1] and _share_an_author(outline, number, cited[-1]):
        return ["Following up ", *named(outline, cited[-1]), ", "]
    return [opening, *all_named(outline, cited[-1:]), ", "]


def _share_an_author(outline: Outline, first: int, second: int) -> bool:
    return not set(outline.paper(first).authors).isdisjoint(outline.paper(second).authors)


def _time(outline: Outline, number: int, previous: int | None, turn: int) -> Parts:
    year = outline.paper(number).year
    earlier = outline.paper(previous).year if previous else None
    if not year or (earlier and turn % 3 == 2):
        return []
    if not earlier or not 0 <= year - earlier <= 1:
        return [f"In {year}, "]
    return [f"Also in {year}, " if year == earlier else "A year later, "]


def _introduction(outline: Outline, number: int, subject: Parts, turn: int) -> Sentence:
    paper = outline.paper(number)
    if (claim := claim_of(paper)) is None:
        return sentence(subject, " published ", quoted(paper.title or paper.id))
    if claim.verb:
        return sentence(subject, f" {claim.verb} ", quoted(claim.rest), quoting=[claim.words])
    return sentence(subject, f" {_SAYING[turn % 2]}", quoted(claim.words), quoting=[claim.words])


def _standing(outline: Outline, number: int, turn: int) -> list[Sentence]:
    here, everywhere = len(outline.citers(number)), outline.paper(number).citations
    wordings = [
        f"It is cited by {spelt(here)} of the papers here",
        f"{spelt(here).capitalize()} of them cite it" if turn == 1 else "",
        f"Its citers number {spelt(here)} here",
    ]
    wording = wordings[turn % 3] or wordings[0]
    wider = f", and {everywhere:,} in the whole library" * (everywhere > here)
    return [sentence(wording, wider, ".")]


def _objections(outline: Outline, number: int) -> list[Sentence]:
    critics = sorted(
        o.citing
        for o in outline.opinions
        if o.cited == number and o.quotation.stance == "contrasting"
    )
    if not critics:
        return []
    return [sentence("This was disputed by ", all_named(outline, critics), "; see Disputes.")]
