"""Names that the cited text lacks, and that may be references: no list of phrases finds all."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from citeweave.agents.grounding._particulars import wrong_name
from citeweave.agents.grounding._reply import CITED
from citeweave.agents.grounding._terms import terms
from citeweave.agents.grounding._wording import (
    AND,
    DOES,
    NAME,
    PARTICLES,
    QUOTED,
    REPORTS,
    WORK,
    YEAR,
    is_ordinary,
)
from citeweave.core.text import STOP_WORDS, words

_PREFIX = re.compile(r"^(?:Ma?c|D[ei]|L[ae]|Van)(?=[A-Z][a-z]{2})")
_DETERMINER = r"(?:an?|the|each|every|its?|them|how|this|these)\b"
# "Smith models edges" has a verb where "Spring models are" has a noun.
_ACTS = re.compile(
    r"(?:, [^,]{1,30},)?(?: (?:\w+ly|also|later|first|then|instead))? "
    r"(?:(?:is|was) (?:credited|known for)|(?:makes|puts|takes|gives) "
    rf"|(?:{DOES}|(?!(?:is|has|was|does|across|\w+(?:ss|us|as|wards))\b)[a-z]+s|[a-z]+i[sz]ed) "
    r"(?!(?:is|are|was|were|can|may|have|has|of|for|in|by|to|on|from|that|with|and|(?<=s )\w+ed)"
    r"\b))"
)
# What a thing does, and seldom a person.
_CAUSES = re.compile(
    r"(?: \w+ly)? (?:(?:in|de)creas|reduc|rais|lower|caus|induc|inhibit|promot|prevent|improv|"
    r"enhanc|affect|regulat|activat|suppress|impair|protect|limit|slow|speed|block|requir|"
    r"enabl|allow|lead|trigger|help)"
)
_NO_SURNAME = re.compile(
    r"\w{4}(?:ing|ed|ly|ness|ance|ence|ive|ous|ical|ional|tic|ure|ism|[ai]ble)s?"
)
_ADJECTIVE = re.compile(r"\w{3,}(?:[ie]an|ican|ese|ish|[st]ern|ical|ional|tic)\b")
_A_PLAIN_NOUN = re.compile(rf" (?!(?:{REPORTS}|{DOES}|{WORK}|et|\w+ed)\b|\w+s {_DETERMINER})[a-z]+")
_PLACES_AND_TIMES = frozenset(
    """africa america antarctic antarctica arctic asia atlantic australia caribbean earth europe
    january february july september october november december internet mediterranean pacific
    """.split()  # noqa: SIM905
)
_FORERUNNER = re.compile(
    r"(?i:\b(?:(?:un)?like|than|following|extend(?:s|ed|ing)|outperform(?:s|ed|ing)|inspired by|"
    rf"(?:buil(?:ds|t|ding)|dr(?:aws|ew|awing)) (?:up)?on)) (?P<name>{NAME})(?! [a-z]+s\b)"
)


class Stranger(NamedTuple):
    start: int
    names: list[str]


def strangers(text: str, known: str) -> Iterator[Stranger]:
    """Those within the sentence. `known` is the text of the cited sources."""
    text = _unquoted(text)
    for run in re.finditer(f"{NAME}(?: {NAME})*", text):
        opens = re.search(r"(?:^|: )\W*$", text[: run.start()].replace(CITED, "it"))
        said = re.findall(r"\w+", run[0].partition(" ")[2] if opens else run[0])
        names = [word for word in said if _is_strange(word, known)]
        if names and not _is_description(names, said, text[run.end() :], known):
            yield Stranger(run.start(), names)
    for found in _FORERUNNER.finditer(text):
        if not found["name"].istitle() and wrong_name(f"of {found['name']}", known):
            yield Stranger(found.start("name"), [found["name"]])


def opens_with_a_stranger(text: str, known: str, surnames: Collection[str]) -> bool:
    """A first word has its capital anyway, so only what follows can show it to be a name.

    `surnames` are those of the sources' authors, beside whom a word is a name too.
    """
    for found in re.finditer(rf"(?:^|: )({NAME})", text := _unquoted(text)):
        word, rest = found[1], text[found.end() :]
        if _NO_SURNAME.fullmatch(word) or not _is_strange(word, known):
            continue
        partner = re.match(rf"(?:{AND}| |, (?={NAME},? (?:and|&) )){PARTICLES}({NAME})", rest)
        if partner and words(partner[1])[-1] in surnames:
            return True
        is_inflected = terms(word) <= terms(known) and not is_cited_in(known, word)
        if _ACTS.match(rest) and not (is_inflected or _CAUSES.match(rest)):
            return True
    return False


def is_cited_in(known: str, name: str) -> bool:
    pattern = rf"\b{re.escape(name)}(?:{AND}{NAME})?(?: et al|,? \({YEAR}|,? {YEAR}[a-z]?[);])"
    return bool(re.search(pattern, known))


def spells_out(name: str, known: str) -> bool:
    """Whether the text has its initials, as it has "REM" for "Rapid Eye Movement"."""
    initials = "".join(word[0] for word in re.findall(r"\w+", name) if word[0].isupper())
    return len(initials) > 2 and bool(re.search(rf"\b{initials}s?\b", known))


def _unquoted(text: str) -> str:
    return QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)


def _is_strange(word: str, known: str) -> bool:
    """Whether it is spelt like a surname, and the text lacks it or only cites it."""
    plain = _PREFIX.sub("", word)
    if not (plain.isalpha() and plain.istitle() and plain[1:].islower()) or is_ordinary(word):
        return False
    own = {one.removesuffix("s") for one in words(known)}
    return words(word)[0].removesuffix("s") not in own or is_cited_in(known, word)


def _is_description(names: list[str], run: list[str], after: str, known: str) -> bool:
    """As in "Bayesian priors" or "across Europe", which may be wrong but refer to no work."""
    if _PLACES_AND_TIMES.issuperset(map(str.lower, names)) or spells_out(" ".join(run), known):
        return True
    noun = _A_PLAIN_NOUN.match(after)
    return bool(_ADJECTIVE.match(names[0]) and noun and noun[0].strip() not in STOP_WORDS)
