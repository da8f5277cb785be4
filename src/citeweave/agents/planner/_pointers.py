"""Words that point at papers already listed: "it", "those", "the second one"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeweave.agents.planner._plan import MOST_PICKED
from citeweave.agents.router import Wording, read_count
from citeweave.core.questions import Intent, Order

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|[1-9]\d{{0,2}}(?:st|nd|rd|th))"
ORDERS: dict[Order, str] = {
    "latest": r"newest|latest|most recent",
    "earliest": r"oldest|earliest|by (?:year|date)",
    "most_cited": r"most[ -]cited|most citations|by citations?(?: count)?",
    "least_cited": r"least[ -]cited",
}

_PAPER = r"(?:one|paper|study|article|result|work|entry|hit)"
_SEVERAL = r"(?:ones|papers|studies|articles|results|works)"
_VERB = (
    r"(?:cite[sd]?|lead|led|use[sd]?|find|found|say|report|measure|show|build|have|is|was|and|"
    r"or|influence|compare|since|after|before|come|been|disruptive|novel|retracted|published|"
    r"connected|related|linked|written|replicated|disputed|write|ever)\b"
)
_ENDS_THERE = rf"(?=\s*(?:[?.!,;]|$)| {_VERB}| about\??$| [\ue001])"
# "The first paper on X" describes a paper; it does not point at one.
_NO_DESCRIPTION = r"(?! (?:on|about \w|by|to|that|which|citing|in \w+|of(?! (?:those|these|them))))"
_OF_THOSE = r"(?: of (?:those|these|them)| (?:in|on) (?:the|that) list)?"
_COUNTED = (
    rf"\b(?:the |^)(?P<ordinal>{ORDINAL}|last|top|next)"
    rf"(?: {_PAPER}\b{_OF_THOSE}{_NO_DESCRIPTION}|{_OF_THOSE}{_ENDS_THERE})"
    rf"|\bthe (?:first|top) (?P<count>\w+)(?: {_SEVERAL})?{_OF_THOSE}{_ENDS_THERE}"
    rf"|(?:\b(?:paper|result) (?:number |no\. ?|#)?|\bnumber |\bno\. ?|\bno (?=\d)|(?<!\w)#)"
    rf"(?P<number>\d{{1,3}}|one|two|three|four|five|six|seven|eight|nine|ten){_ENDS_THERE}"
    r"|(?<![\w\]])\[(?P<marker>\d{1,3})\]"
)
# A bare number points only where a paper's name could stand: "who cites 3?", "how are 1 and 3".
_NUMBERED = (
    r"(?:\b(?:cite[sd]?|disputed|confirmed|wrote|both|between|are|did|does|like)|^compare|"
    rf"\b\d\d? (?:and|lead to)) (?P<number>[1-9]\d?){_ENDS_THERE}"
)
_BEST = (
    rf"\bthe (?P<best>most (?P<score>disruptive|novel)|{'|'.join(ORDERS.values())})"
    rf"(?: one\b{_OF_THOSE}{_NO_DESCRIPTION}|(?: {_PAPER})? of (?:those|these|them)\b|(?=[?.!]*$))"
)
# In "is it hard to read" and "how long does it take" the word stands for nothing.
_NOT_A_DUMMY = (
    r"(?! (?:takes?|seems?|matters?|true|possible|worth|makes? sense|feel)\b"
    r"| (?:\w+ )?(?!lead|led|relate|compare|similar|connect|link|back|contribute|refer|say|claim|"
    r"find|show|conclude|report)\w+ (?:to|that|whether) [a-z])"
)
_ONE = (
    rf"\b(?:(?:this|that|the same) {_PAPER}\b{_NO_DESCRIPTION}|(?-i:it)\b{_NOT_A_DUMMY}"
    rf"|(?:this|that)(?=\s*[?.!]*$))"
    rf"|(?:(?<=\bis )|(?<=\b(?:was|did|has) )|(?<=\bdoes ))(?:this|that){_ENDS_THERE}"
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
    order: Order | None = None
    score: Intent | None = None
    """With either, the ranks count along the list once it is sorted by that."""


def pointers(wording: Wording) -> list[Pointer]:
    text, found = wording.masked, list[Pointer]()
    pronouns = [
        Pointer(match.span(), ranks)
        for pattern, ranks in ((_ONE, None), (_MANY, list[int]()))
        for match in re.finditer(pattern, text, re.IGNORECASE)
    ]
    for new in [*_counted(text), *_best(text), *pronouns]:
        if all(new.span[1] <= old.span[0] or old.span[1] <= new.span[0] for old in found):
            found.append(new)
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
    for start in re.finditer(r"\b\w", text):  # The matches overlap in "both 1 and 2".
        if found := re.compile(_NUMBERED, re.IGNORECASE).match(text, start.start()):
            yield Pointer(found.span("number"), [int(found["number"])])


def _best(text: str) -> Iterator[Pointer]:
    for match in re.finditer(_BEST, text, re.IGNORECASE):
        if (score := (match["score"] or "").lower()) and match.end("best") < match.end():
            yield Pointer(match.span(), [1], score="novel" if score == "novel" else "disruptive")
        for order, cue in ORDERS.items():
            if re.fullmatch(cue, match["best"], re.IGNORECASE):
                yield Pointer(match.span(), [1], order)
