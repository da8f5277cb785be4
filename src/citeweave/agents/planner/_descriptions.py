"""Papers given by a description that must be looked up first: "the most cited paper on X"."""

import re
from typing import NamedTuple

from citeweave.agents.planner._plan import MOST_PICKED
from citeweave.agents.planner._pointers import ORDINAL, rank_of
from citeweave.agents.router import Wording, read_count

SUPERLATIVE = (
    r"(?:(?:most|least|best|top)[ -](?:(?:highly|often|widely) )?"
    r"(?:cited|disruptive|novel|original|innovative|influential|ground-?breaking|recent)"
    r"|earliest|oldest|latest|newest"
    r"|(?:first|top|best|seminal|landmark)(?= (?:paper|study|article|work) (?:on|about|by|to) ))"
)
_NOUN = r"(?:paper|study|article|work)|(?P<several>papers|studies|articles|works)"
_RELATION = (
    r"(?:that|which) (?:cite[sd]?|disputed?|confirm(?:ed)?|support(?:ed)?|replicated?|"
    r"contradict(?:ed)?|challenged?|built on|broke new ground)"
)
_DESCRIPTION = re.compile(
    rf"\bthe (?:(?P<ordinal>{ORDINAL})[ -]|(?:top )?(?P<count>\w+) )??"
    rf"(?P<described>(?:{SUPERLATIVE} (?:[\w-]+ ){{0,3}}?|(?=\w+ {_RELATION}))(?:{_NOUN})\b.*)",
    re.IGNORECASE,
)
# After "what does", the description ends where the question's verb comes.
_AUXILIARY = re.compile(r"\b(?:do|does|did|is|was|has) $", re.IGNORECASE)
_VERB = re.compile(
    r" (?:cite|reference|lead to|influence|inspire|use|find|report|say|show|measure|conclude|"
    r"build on|have|test|claim|been|ever|"
    r"(?:published|retracted|replicated|disputed|confirmed|about|disruptive|novel)$)\b",
    re.IGNORECASE,
)
_ONLY_FRAMING = re.compile(
    r"^\W*(?:(?:please|can|could|you|i|want|need|would|like|to|know|see|what|which|is|are|was|"
    r"were|s|show|find|give|get|list|name|identify|rank|tell|me|us|about|all|of|and|now|take)\W+)*$",
    re.IGNORECASE,
)
_PICKED_OF_SEVERAL = 3


class Description(NamedTuple):
    span: tuple[int, int]
    request: str
    """What to ask for the list."""
    ranks: list[int]


def descriptions_in(wording: Wording) -> list[Description]:
    """Those that are the subject of a question, rather than the question itself."""
    found: list[Description] = []
    text = wording.masked.rstrip("?.! ")
    for start in re.finditer(r"\bthe\b", text, re.IGNORECASE):
        match = _DESCRIPTION.match(text, start.start())
        if not match or (found and start.start() < found[-1].span[1]):
            continue
        if match["count"] and not read_count(match["count"]):
            continue
        before, begin, end = text[: start.start()], match.start("described"), len(text)
        if (verb := _VERB.search(text, begin)) and _AUXILIARY.search(before):
            end = verb.start()
        elif _ONLY_FRAMING.search(before):
            continue
        request = f"the {wording.text[begin:end]}"
        found.append(Description((match.start(), end), request, _ranks(match)))
    return found


def _ranks(match: re.Match[str]) -> list[int]:
    if match["several"]:
        count = read_count((match["count"] or "").lower()) or _PICKED_OF_SEVERAL
        return list(range(1, min(count, MOST_PICKED) + 1))
    return [rank_of(match["ordinal"] or "first")]
