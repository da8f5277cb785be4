"""Numbers and names, which must be the source's own whatever a checker thinks of the rest."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from citeweave.agents.grounding._terms import terms
from citeweave.agents.grounding._wording import SCALES, SMALL, TENS, VALUES, is_ordinary
from citeweave.core.text import content_words, words

WRONG_NUMBER = "it gives a number that the cited source does not"
WRONG_NAME = "it gives a name that the cited source does not"

# A source's "doubled" bears out "two times", but a claim's "double" may be no number at all.
_IMPLIED = {"twice": 2, "doubl": 2, "both": 2, "pair": 2, "tripl": 3, "decad": 10, "dozen": 12}
_NUMBER = re.compile(
    rf"""(?<![\w.])(?<![A-Za-z]-)(?<![A-Z]\d/)(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d{{0,20}}[.·]\d{{1,20}}|\d{{1,20}})
    |\b(?P<spelled>(?:{"|".join(TENS)})(?:[- ](?:{"|".join(SMALL[1:10])}))?|{"|".join(SMALL)}
    |a(?=\ (?:{"|".join(SCALES)})))(?:fold)?\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SCALE = re.compile(rf"[- ]({'|'.join(SCALES)})\b")
_PERCENT = re.compile(r"(?: ?(?:[-–]|to|and|or|vs\.?) ?[\d.]+)? ?(?:%|per ?cent\b)")
_ROUGHLY = re.compile(r"(?:about|around|roughly|approximately|nearly|almost|some|~) ?$")
_ABOVE = re.compile(r"(?:over|above|more than|at least) $")
_BELOW = re.compile(r"(?:under|below|less than|fewer than) $")
_NAME = re.compile(r"[^\W_]+")


class _Number(NamedTuple):
    value: Decimal
    is_percent: bool
    before: str
    after: str


def wrong_number(claim: str, known: str, *, counted: int = 0) -> bool:
    """`counted` is how many sources the sentence cites, which it may say: "two studies"."""
    own = list(_numbers(known))
    implied = {value for stem, value in _IMPLIED.items() if stem in terms(known)} | {counted}
    for number in _numbers(claim):
        if number.value in implied and not number.is_percent:
            continue
        fitting = [other for other in own if _agrees(number, other)]
        if not (fitting or _is_pronoun(number)) or _counts_something_else(number, fitting, own):
            return True
    return False


def wrong_name(claim: str, known: str) -> bool:
    """Whether a word with a capital or a digit in it is absent, however hyphens fall."""
    own = words(known)
    joined = {"".join(own[at : at + count]) for at in range(len(own)) for count in (1, 2, 3)}
    initials = ["".join(word[0] for word in split(known)) for split in (words, content_words)]
    for found in _NAME.finditer(claim):
        name = found[0]
        opens = not claim[: found.start()].strip('“"( ') or claim[found.start() - 2] in ":.?“"
        if len(name) < 2 or name[0].isdigit() or is_ordinary(name):
            continue
        if name.isalpha() and (name.islower() or (opens and name.istitle())):
            continue
        plain = "".join(words(name.removesuffix("s")))
        is_spelled_out = len(plain) > 2 and any(plain in letters for letters in initials)
        is_defined = claim[found.start() - 1 : found.end() + 1] == f"({name})" and name[1].isupper()
        is_held = terms(name) <= terms(known) or plain in joined or _is_part(name, known)
        if not (is_held or is_spelled_out or is_defined):
            return True
    return False


def _is_part(name: str, known: str) -> bool:
    """As RNA is of siRNA. But BRCA1 is no part of BRCA12."""
    return bool(re.search(rf"{re.escape(name.removesuffix('s'))}(?!\d)", known))


def _numbers(text: str) -> Iterator[_Number]:
    for found in _NUMBER.finditer(text):
        if re.match(r"[A-Z]+\d", text[found.end() : found.end() + 5]):
            continue  # Part of a name, such as 3T3.
        if found["digits"]:
            value = Decimal(found["digits"].replace(",", "").replace("·", "."))
        else:
            value = Decimal(sum(VALUES.get(word, 1) for word in words(found["spelled"])))
        end = found.end()
        while scale := _SCALE.match(text, end):
            value, end = value * SCALES[scale[1]], scale.end()
        before = text[max(0, found.start() - 30) : found.start()].lower()
        yield _Number(value, bool(_PERCENT.match(text, end)), before, text[end : end + 50])


def _is_pronoun(number: _Number) -> bool:
    return number.value in (0, 1) and not number.is_percent and not number.after[:1].isdigit()


def _agrees(said: _Number, own: _Number) -> bool:
    if said.is_percent and not own.is_percent:
        return said.value == own.value * 100 and own.value < 1
    if said.value == own.value:
        return True
    if said.is_percent != own.is_percent or not own.value:
        return False
    ratio = float(said.value / own.value)
    return bool(
        (_ROUGHLY.search(said.before) and 0.9 <= ratio <= 1.1)
        or (_ABOVE.search(said.before) and 0.8 <= ratio < 1)
        or (_BELOW.search(said.before) and 1 < ratio <= 1.25)
    )


def _counts_something_else(said: _Number, fitting: list[_Number], own: list[_Number]) -> bool:
    """As with "twelve years", where the source has twelve reefs and six years."""
    unit = _unit(said)
    return (
        bool(unit and fitting)
        and any(_unit(other) == unit for other in own)
        and not any(unit <= terms(other.before + " " + _phrase(other.after)) for other in fitting)
    )


def _unit(number: _Number) -> frozenset[str]:
    found = re.match(r"[ -]([a-z]+)", number.after)
    return terms(found[1]) if found else frozenset()


def _phrase(after: str) -> str:
    return " ".join(after.split()[:4])
