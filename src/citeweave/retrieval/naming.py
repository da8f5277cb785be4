"""How well a name that someone typed fits one paper."""

import re
from enum import IntEnum

from rapidfuzz.distance import OSA

from citeweave.core.papers import Paper
from citeweave.core.text import STOP_WORDS, initials, name_words, short_name, words
from citeweave.graph_store.text_index import stems

_FILLER = {"paper", "papers", "article", "study", "work", "original", "et", "al", "s", "colleagues"}
_NUMERAL = re.compile(r".*\d.*|[ivx]{1,4}")
_NEGATIONS = {"no", "not", "non", "without"}
_INTRODUCING = r"(?:we (?:\w+ )?(?:present|introduce|propose|call (?:it|this))|called|named|dubbed)"


class Fit(IntEnum):
    """Weakest first. Papers that share the best fit are equally likely to be the one meant."""

    NONE = 0
    AUTHOR = 1
    FIRST_AUTHOR = 2
    INITIALS = 3
    SOME_WORDS = 4
    INTRODUCED = 5
    PHRASE = 6
    MISSPELT_SHORT_NAME = 7
    MISSPELT_TITLE = 8
    SHORT_NAME = 9
    TITLE = 10


def fit(name: str, paper: Paper) -> Fit:
    """Every word of the name must be accounted for: by the title, an author or the year."""
    typed = words(name)
    authors = {word for author in paper.authors for word in name_words(author)} - STOP_WORDS
    titled = set(words(paper.title))
    rest = [word for word in typed if word in titled or word not in _FILLER | {str(paper.year)}]
    of_title = [word for word in rest if word in titled or word not in authors]
    if any(word not in STOP_WORDS for word in of_title):
        readings = {tuple(reading) for reading in (typed, of_title, _trimmed(of_title))}
        if best := max(_fit_of_title(list(reading), paper) for reading in readings):
            return best
    # Initials coincide easily, so they must be typed as capitals.
    if name.isupper() and len(name) > 2 and name.lower() == initials(paper.title):
        return Fit.INITIALS
    named = {word for word in rest if len(word) > 1} - STOP_WORDS
    # A lone word is more likely a system's name than an author's.
    if named and named <= authors and len(typed) > 1:
        return Fit.FIRST_AUTHOR if named & set(name_words(paper.authors[0])) else Fit.AUTHOR
    return Fit.NONE


def _fit_of_title(typed: list[str], paper: Paper) -> Fit:
    title = words(paper.title)
    joined = "".join(typed)
    if not (joined and title):
        return Fit.NONE
    if joined == "".join(title):
        return Fit.TITLE
    if joined == short_name(paper.title):
        return Fit.SHORT_NAME
    wanted, held = _content(typed), _content(title)
    places = _places(wanted, held)
    if places is not None and len(wanted) == len(held):
        return Fit.MISSPELT_TITLE
    if _same_word(joined, short_name(paper.title)) and (places is not None or len(typed) == 1):
        return Fit.MISSPELT_SHORT_NAME
    if places and _NEGATIONS & set(held[min(places) : max(places)]) <= set(wanted):
        if len(places) > 1:
            side_by_side = places == list(range(places[0], places[0] + len(places)))
            return Fit.PHRASE if side_by_side else Fit.SOME_WORDS
        # One word names a paper only by opening its title: "Probing BERT" is not BERT.
        if wanted[0] == title[0]:
            return Fit.PHRASE
    return Fit.INTRODUCED if _introduces(paper.abstract, typed) else Fit.NONE


def _content(listed: list[str]) -> list[str]:
    return [word for word in listed if word not in STOP_WORDS]


def _trimmed(listed: list[str]) -> list[str]:
    """Without the stop words left at either end of "the ThemeRiver paper by Havre"."""
    kept = [at for at, word in enumerate(listed) if word not in STOP_WORDS]
    return listed[kept[0] : kept[-1] + 1]


def _places(wanted: list[str], held: list[str]) -> list[int] | None:
    """A different place in the title for each wanted word, side by side where they can be."""
    for start in range(len(held) - len(wanted) + 1):
        if all(map(_same_word, wanted, held[start:])):
            return list(range(start, start + len(wanted)))
    places: list[int] = []
    for word in wanted:
        free = (at for at, other in enumerate(held) if at not in places and _same_word(word, other))
        if (place := next(free, None)) is None:
            return None
        places.append(place)
    return places


def _same_word(typed: str, written: str) -> bool:
    """Equal but for an ending or a slip. Numbers must agree: Part I is not Part II."""
    if typed == written:
        return True
    # A new prefix makes another word, as in "unsupervised" or "asymmetric".
    if typed[:1] != written[:1] and typed[:2] != written[1::-1]:
        return False
    if _NUMERAL.fullmatch(typed) or _NUMERAL.fullmatch(written):
        return False
    if len(set(stems([typed, written]))) == 1:
        return True
    length = max(len(typed), len(written))
    slips = 0 if length < 5 else 1 if length < 10 else 2
    return OSA.distance(typed, written, score_cutoff=slips) <= slips


def _introduces(abstract: str, typed: list[str]) -> bool:
    """Whether an abstract presents something under this name, written as a proper name."""
    if typed[0].isascii() and abstract.isascii() and typed[0] not in abstract.lower():
        return False  # Compiling and trying the pattern is slow, and most candidates end here.
    name = r"[\s-]?".join(map(re.escape, typed))
    found = re.search(rf"\b{_INTRODUCING},? (?:the )?[\"“']?({name})\b", abstract, re.IGNORECASE)
    return bool(found and not found[1].islower())
