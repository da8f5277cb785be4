"""Words that point at papers already listed: "it", "those", "the second one"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeweave.agents.planner._plan import MOST_PICKED
from citeweave.agents.router import Wording, read_count

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th))"

_PAPER = r"(?:one|paper|study|article|result|work|entry|hit)"
_SEVERAL = r"(?:ones|papers|studies|articles|results|works)"
_VERB = (
    r"(?:cite[sd]?|lead|led|use[sd]?|find|found|say|report|measure|show|build|have|is|was|and|"
    r"or|influence|compare|since|after|before|come|been|disruptive|novel|retracted|published)\b"
)
_ENDS_THERE = rf"(?=\s*(?:[?.!,;]|$)| {_VERB}| about\??$| [\ue001])"
# "The first paper on X" describes a paper; it does not point at one.
_NO_DESCRIPTION = r"(?! (?:on|about \w|by|to|that|which|citing|in \w+|of(?! (?:those|these|them))))"
_OF_THOSE = r"(?: of (?:those|these|them)| (?:in|on) (?:the|that) list)?"
_COUNTED = (
    rf"\b(?:the |^)(?P<ordinal>{ORDINAL}|last|top|next)"
    rf"(?: {_PAPER}\b{_OF_THOSE}{_NO_DESCRIPTION}|{_OF_THOSE}{_ENDS_THERE})"
    rf"|\bthe (?:first|top) (?P<count>\w+)(?: {_SEVERAL})?{_OF_THOSE}{_ENDS_THERE}"
    rf"|(?:\b(?:paper|result) (?:number |no\. ?|#)?|\bnumber |\bno\. ?|(?<!\w)#)"
    rf"(?P<number>\d{{1,3}}|one|two|three|four|five|six|seven|eight|nine|ten){_ENDS_THERE}"
    r"|(?<![\w\]])\[(?P<marker>\d{1,3})\]"
)
_ONE = (
    rf"\b(?:(?:this|that|the same) {_PAPER}\b{_NO_DESCRIPTION}|(?-i:it)\b(?! true| possible)"
    rf"|(?:this|that)(?=\s*[?.!]*$))"
)
_MANY = (
    rf"\b(?:(?:each|any|all) of )?(?:them\b|(?:these|those)(?: {_SEVERAL}\b|{_ENDS_THERE}"
    r"|(?= (?:are|were|broke)\b)))"
)
NEXT = 0


class Pointer(NamedTuple):
    span: tuple[int, int]
    ranks: list[int] | None
    """None for "it", and empty for the whole list. `NEXT` follows the last one picked."""


def pointers(wording: Wording) -> list[Pointer]:
    found = list(_counted(wording.masked))
    for pattern, ranks in ((_ONE, None), (_MANY, list[int]())):
        for match in re.finditer(pattern, wording.masked, re.IGNORECASE):
            if all(match.end() <= one.span[0] or one.span[1] <= match.start() for one in found):
                found.append(Pointer(match.span(), ranks))
    return sorted(found, key=lambda pointer: pointer.span)


def rank_of(ordinal: str) -> int:
    if (word := ordinal.lower()) in ORDINALS:
        return ORDINALS.index(word) + 1
    return {"last": -1, "top": 1, "next": NEXT}.get(word) or int(re.sub(r"\D", "", word) or NEXT)


def _counted(text: str) -> Iterator[Pointer]:
    for match in re.finditer(_COUNTED, text, re.IGNORECASE):
        if match["ordinal"]:
            yield Pointer(match.span(), [rank_of(match["ordinal"])])
        elif count := read_count((match["count"] or match["number"] or match["marker"]).lower()):
            ranks = range(1, min(count, MOST_PICKED) + 1) if match["count"] else [count]
            yield Pointer(match.span(), list(ranks))
