"""Works that a sentence names by author, year or venue, and the sources that fit each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from citeweave.agents.grounding._reply import CITED
from citeweave.agents.grounding._sources import Source, premises_of
from citeweave.agents.grounding._strangers import is_cited_in, strangers
from citeweave.agents.grounding._terms import terms
from citeweave.agents.grounding._wording import (
    AND,
    NAME,
    PARTICLES,
    REPORTS,
    WORK,
    YEAR,
    is_ordinary,
)
from citeweave.core.papers import Paper
from citeweave.core.text import name_words, surname, words

_PERSON = rf"{PARTICLES}{NAME}(?:(?: |(?<=\b\w)\. ?){PARTICLES}{NAME}){{0,3}}(?: \d{{1,3}}\b)?"
PEOPLE = rf"{_PERSON}(?:(?:, {_PERSON}){{0,5}}{AND}{_PERSON})?"
OTHERS = (
    r"(?:,? (?:et\.? al\b\.?|(?:and|&) (?:(?:his|her|their) )?"
    r"(?:colleagues|co-?workers|collaborators|co-?authors|associates|team))"
    r"|['’]s (?:team|group|lab|laboratory)\b)"
)
_DATED = rf"(?:['’]s?)?,? ?\(?(?P<year>{YEAR})[a-z]?\b"
_DID = r"(?:[a-z]+[^e\W]ed(?! (?:in|for|by|to)\b)|[a-z]+s (?:an?|the|how)|built|made|ran|took|gave)"
_WHO = rf"(?P<who>{PEOPLE})"

# These can only be references.
_CERTAIN = [
    re.compile(rf"(?P<who>{PEOPLE}|\b\w+(?= et\.? al\b))(?P<others>{OTHERS})(?:{_DATED})?"),
    re.compile(rf"{_WHO}(?:['’]s?)? ?\((?:(?P<year>{YEAR})[a-z]?\b|n\.d\.|in press|forthcoming)"),
    re.compile(rf"{_WHO}, (?:(?P<year>{YEAR})[a-z]?|n\.d\.|in press)(?=[);:]|, p)"),
    re.compile(
        rf"(?<=[(;]) ?(?:see |e\.g\.,? |cf\. )?(?P<who>{PEOPLE}|[a-z]+),? "
        rf"(?P<year>{YEAR})[a-z]?(?=[);])"
    ),
]
# These may instead name something that the source speaks of: "Trendalyzer showed", "May 2020".
_LIKELY = [
    re.compile(rf"{_WHO}(?:['’]s?|,)? (?P<year>{YEAR})[a-z]?\b(?! \w+s\b)"),
    re.compile(rf"(?:\b{WORK}|\b{REPORTS}|published|[Aa]ccording) (?:by|to|from|of|in) {_WHO}"),
    re.compile(
        rf"{_WHO}(?: {CITED}+)?(?: (?:\w+ly|also|later|first|then|ha[sd]|have))? {REPORTS}\b"
    ),
    re.compile(rf"{_WHO}['’]s? (?:[\w-]+ ){{0,2}}(?:{WORK}|findings|results)\b"),
    re.compile(rf"(?<=\w ){_WHO} {WORK}\b"),
    re.compile(rf"(?P<who>{_PERSON}{AND}{_PERSON}|{_PERSON}(?<![sA-Z\d])(?<!ing)) {_DID}\b"),
    re.compile(rf"(?P<who>{_PERSON})['’]s\b"),
    re.compile(rf"(?P<who>{NAME})(?:, [A-Z]\.| [A-Z]{{1,2}}[,.](?: [A-Z(]|$))"),
]
_BARE_YEAR = re.compile(
    rf"(?:\b(?:[Ii]n|[Aa]n?|[Tt]heir|[Tt]his) |\()({YEAR})\b(?! (?!studies)[a-z]+s\b)"
    rf"|\b({YEAR}) (?:[\w-]+ ){{0,3}}{WORK}\b(?<!s)"
)


@dataclass(frozen=True)
class Mention:
    start: int
    fits: frozenset[int]
    """The sources that it could mean, from 1."""


def mentions(text: str, sources: Sequence[Source], cited: Sequence[int]) -> Iterator[Mention]:
    known = " ".join(premise for n in cited for premise in premises_of(sources[n - 1]))
    papers = dict(enumerate((source.paper for source in sources), 1))
    dated: set[int | None] = set()
    for pattern in _CERTAIN + _LIKELY:
        for found in pattern.finditer(text):
            said = found.groupdict()
            people, year = _people(said["who"], certain="others" in said), said.get("year")
            if not people or (pattern in _LIKELY and _speaks_of(known, people, year)):
                continue
            if year and "others" not in said and _is_dated_thing(known, people, year):
                continue
            leads = "al" in words(said.get("others") or "")
            fits = (n for n, paper in papers.items() if _fits(paper, people, year, leads))
            yield Mention(found.start(), frozenset(fits))
            dated.add(found.end("year") if year else None)
    for found in _BARE_YEAR.finditer(text):
        year = found[1] or found[2]
        if year not in known and found.end() not in dated:
            yield Mention(found.start(), frozenset())
    yield from _authors_of_others(text, papers, known)
    for start, names in strangers(text, known):
        yield Mention(
            start, frozenset(n for n, p in papers.items() if _fits(p, names, None, False))
        )


def _people(who: str, certain: bool) -> list[str]:
    """Each name, less any word that has its capital only for starting the sentence."""
    people = re.split(f"{AND}|, ", who)
    named = [" ".join(dropwhile(is_ordinary, person.split())) for person in people]
    named = [person for person in named if person and not is_ordinary(person.split()[-1])]
    # He, An and Do are surnames too.
    return named or (people[-1:] if certain else [])


def _speaks_of(known: str, people: list[str], year: str | None) -> bool:
    """Whether the cited text has these names itself. Its own references are not ours, though."""
    if year:
        return f"{people[-1].split()[-1]} {year}" in known
    return all(
        terms(person.split()[-1]) <= terms(known) and not is_cited_in(known, person)
        for person in people
    )


def _is_dated_thing(known: str, people: list[str], year: str) -> bool:
    """Whether it dates a thing that the source names, as "Brinelock (2002)" does."""
    name = re.escape(people[-1].split()[-1])
    return (
        len(people) == 1
        and bool(re.search(rf"\b{name}\b.*was published (?:by [^()]*? )?in {year}\b", known))
        and not is_cited_in(known, people[-1])
        and not re.search(rf"published by .*\b{name}\b", known)
    )


def _fits(paper: Paper, people: list[str], year: str | None, leads: bool) -> bool:
    if year and int(year) != paper.year:
        return False
    last_words = [words(person)[-1] for person in people]
    authors = [name_words(author) for author in paper.authors]
    if leads:
        return bool(authors) and last_words[0] in authors[0] and _among(last_words, authors)
    return _among(last_words, [*authors, words(paper.title), words(paper.venue)])


def _among(names: list[str], holders: list[list[str]]) -> bool:
    return all(any(name in holder for holder in holders) for name in names)


def _authors_of_others(text: str, papers: dict[int, Paper], known: str) -> Iterator[Mention]:
    """An author of any source, wherever the name stands, unless the cited text has the word."""
    for found in re.finditer(_PERSON, text):
        name = words(found[0])[-1]
        is_whole = not name.isdigit() or any(found[0] in p.authors for p in papers.values())
        fits = frozenset(n for n, p in papers.items() if name in map(surname, p.authors))
        is_common = re.search(rf"\b{re.escape(name)}\b", known) and not name.isdigit()
        if (
            fits
            and is_whole
            and len(name) > name.isalpha()
            and not (is_common or is_ordinary(name))
        ):
            yield Mention(found.start(), fits)
