"""Titles and quotations in a sentence, and the sources that hold each word for word."""

import re
from collections.abc import Iterator, Sequence

from citeweave.agents.grounding._mentions import OTHERS, PEOPLE, Mention
from citeweave.agents.grounding._prompt import as_data
from citeweave.agents.grounding._reply import CITED, Draft
from citeweave.agents.grounding._sources import Source, premises_of
from citeweave.agents.grounding._strangers import spells_out
from citeweave.agents.grounding._wording import DOES, QUOTED, REPORTS, WORK, YEAR, is_ordinary
from citeweave.core.text import STOP_WORDS, main_title, words

_CAPITALISED = r"[A-Z][\w'’-]*"
_TITLE_CASE = re.compile(
    rf"(?<![\w-]){_CAPITALISED}"
    rf"(?::? (?:(?:an?|the|of|for|in|on|with|to|and|via|is|from|by) ){{0,2}}{_CAPITALISED})+"
)
_NO_TITLE = (
    rf"(?:{REPORTS}|{DOES}|{YEAR}|\w+ed|\w+ly|about|and|as|by|for|from|has|in|is|it|itself|of|on|"
    r"that|the|they|to|was|which|with)\b"
)
_BEFORE_A_TITLE = (
    rf"\b(?:(?:en)?titled|{WORK} (?:called|named|known as)):?",
    r"\((?:see also|see(?! also)|cf\.)(?=(?: [a-z][a-z-]*){3})",
    # No verb is due here, so what follows "the paper" is its name.
    rf"\b(?:(?:[Ii]n|from|see|by|with|to|\w+ing) (?:the|their) (?:paper|article)|[Tt]he book)"
    rf"(?! {_NO_TITLE})",
)
_TITLED = re.compile(rf"(?:{'|'.join(_BEFORE_A_TITLE)}) ((?:\w[\w'’-]* ?){{1,4}})")
# Authors in bold are checked as authors.
_BYLINE = re.compile(rf"{PEOPLE}(?:{OTHERS}(?: \({YEAR}\))?| \({YEAR}\))[:,]?")
_VENUE = re.compile(r"((?:Journal|Proceedings|Annals|Transactions) o[fn] (?:the )?[A-Z]\w+)")
_GAP = re.compile(rf"\[?(?:…|\.\.\.)\]?|\[sic\]|{CITED}")
# A shorter title is as likely to be the name of its subject.
_TELLING_TITLE = 4


def titles(draft: Draft, sources: Sequence[Source]) -> Iterator[Mention]:
    text = draft.text
    held = [_spaced(as_data(" | ".join(premises_of(source)))) for source in sources]
    loosely = list(map(_without_small_words, held))
    for start, said in _verbatim(draft):
        stretches = [_spaced(stretch) for stretch in _GAP.split(said) if words(stretch)]
        fits = (n for n, own in enumerate(held, 1) if _in_order(stretches, own))
        yield Mention(start, frozenset(fits))
    people = {word for source in sources for name in source.paper.authors for word in words(name)}
    known = " ".join(text for n in draft.cited for text in premises_of(sources[n - 1]))
    for found in _TITLE_CASE.finditer(text):
        title = _as_title(found[0], people)
        is_name = _is_list_of_names(found[0], draft, loosely) or spells_out(found[0], known)
        if title and not is_name:
            fits = (n for n, own in enumerate(loosely, 1) if title in own)
            yield Mention(found.start(), frozenset(fits))
    for source in sources:
        if (place := _place_of_title(source.paper.title, text)) is not None:
            said = _spaced(_telling_part(source.paper.title))
            yield Mention(place, frozenset(n for n, own in enumerate(held, 1) if said in own))


def _place_of_title(title: str, text: str) -> int | None:
    said = words(_telling_part(title))
    if len(said) < _TELLING_TITLE or _spaced(" ".join(said)) not in _spaced(text):
        return None
    found = re.search(r"\W+".join(said), text, re.IGNORECASE)
    return found.start() if found else 0


def _telling_part(title: str) -> str:
    return main_title(title) if len(words(main_title(title))) >= _TELLING_TITLE else title


def _verbatim(draft: Draft) -> Iterator[tuple[int, str]]:
    """Whatever is put forward as a work's own words. A word or two may only be scare quotes."""
    for found in QUOTED.finditer(draft.text):
        said = found[found.lastindex or 0]
        if len(said.split()) > 2 or not said.islower():
            yield found.start(), said
    for found in (*_TITLED.finditer(draft.text), *_VENUE.finditer(draft.text)):
        yield found.start(), found[1]
    for said in draft.emphasised:
        start, length = draft.text.find(said), len(said.split())
        is_title = length >= _TELLING_TITLE or (start > 0 and said[0].isupper())
        if is_title and not _BYLINE.fullmatch(said):
            yield start, said


def _as_title(run: str, people: set[str]) -> str | None:
    """The words of a run of capitals, if enough are left without the authors' names."""
    said = _without_small_words(_spaced(run)).split()
    said = said[1:] if said and is_ordinary(said[0]) else said
    kept = [word for word in run.split() if not people.issuperset(words(word)[:1])]
    return (
        f" {' '.join(said)} " if sum(set(words(word)) <= set(said) for word in kept) > 2 else None
    )


def _is_list_of_names(run: str, draft: Draft, loosely: list[str]) -> bool:
    """As in "Vega-Lite and D3 on Mechanical Turk", where each name is a cited source's."""
    names = [_spaced(name) for name in re.split(r" (?:and|in|on|by|from|with|to) ", run)]
    own = "".join(loosely[n - 1] for n in draft.cited)
    return len(names) > 1 and all(
        is_ordinary(name.strip()) or _without_small_words(name) in own for name in names
    )


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def _without_small_words(spaced: str) -> str:
    return f" {' '.join(w for w in spaced.split() if w not in STOP_WORDS and w != 's')} "


def _in_order(stretches: list[str], text: str) -> bool:
    reached = 0
    for stretch in stretches:
        if (reached := text.find(stretch, reached)) < 0:
            return False
        reached += len(stretch) - 1
    return True
