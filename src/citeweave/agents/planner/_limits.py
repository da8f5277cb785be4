"""Words that change only a question's count, order or filters: "since 2020", "five more"."""

import re

from citeweave.agents.planner._plan import Reader
from citeweave.agents.planner._pointers import ORDERS
from citeweave.agents.router import Wording, read_count
from citeweave.core.questions import Filters, Order, Question

_USUAL_TOP = 10
_OF_THE_LIST = r"(?: papers| results| of (?:those|these|them))?"
_MORE = rf"(?:(?:any|some|a few|(?P<count>\w+)) )?(?:more|others?){_OF_THE_LIST}"
_ANOTHER = rf"(?:another|(?:the )?next) (?P<count>\w+){_OF_THE_LIST}"
_COUNT = rf"(?:the )?(?:top |first )?(\w+){_OF_THE_LIST}"
_ORDERED = (
    r"(?:(?:sort|order|rank)(?:ed)?(?: them| those| these)? )?(?:the )?(?:{})(?: first| ones?)?"
    r"(?: of (?:those|these|them))?"
)
_TOWARDS: dict[Order, str] = {"latest": "newer|more recent|recent", "earliest": "older|earlier"}
_LIFTED = (
    r"(?:all|any|no|remove|drop|clear|reset|without|ignore|forget(?: about)?|never ?mind) "
    r"(?:the |any |all |that )?(?:(?P<years>years?|time|dates?)|(?P<author>authors?)|"
    r"(?P<venue>venues?)|filters?|limits?)(?: filters?| limits?| range)?"
)
_LIFTS = {
    "years": ("year_from", "year_to"),
    "author": ("author", "not_author"),
    "venue": ("venue",),
}
_EXCLUSION = r"^(?:exclude|excluding|leave out|without|except|not) (?=(?-i:[A-Z]))"
_OF_THE_LAST_LIST = r"\b(?:only|ones|those|these|them)\b"
_OPENS_A_FILTER = r"^(?:[\ue001]|(?:published|written|by|not by|in|at|from|except|excluding)\b)"


def limited(question: Question, rest: Wording, read: Reader) -> bool:
    """Change the question, if a limit is all that the words give."""
    text = rest.masked.lower()
    cues = [*ORDERS.items(), *_TOWARDS.items()]
    orders = [order for order, cue in cues if re.fullmatch(_ORDERED.format(cue), text)]
    if orders:
        question.order = orders[0]
    elif lifted := re.fullmatch(_LIFTED, text):
        names = _LIFTS.get(lifted.lastgroup or "") or tuple(Filters.model_fields)
        question.filters = question.filters.model_copy(update=dict.fromkeys(names))
    elif top := _new_top(text, question.top or _USUAL_TOP):
        question.top = top
    elif filters := _filters(rest, question.filters, read):
        question.filters = narrowed(question.filters, filters)
    else:
        return False
    return True


def narrowed(old: Filters, new: Filters) -> Filters:
    """Both sets of filters, less any old one that a new one contradicts."""
    merged = old.model_copy(update=new.model_dump(exclude_none=True))
    if (merged.year_from or 0) > (merged.year_to or merged.year_from or 0):
        merged = merged.model_copy(update={"year_from": new.year_from, "year_to": new.year_to})
    if merged.author and merged.author == merged.not_author:
        merged = merged.model_copy(update={"author": new.author, "not_author": new.not_author})
    return merged


def _new_top(text: str, top: int) -> int | None:
    if more := re.fullmatch(_MORE, text) or re.fullmatch(_ANOTHER, text):
        added = read_count(more["count"]) if more["count"] else top
        return added and top + added
    if re.fullmatch(rf"(?:fewer|less){_OF_THE_LIST}", text):
        return max(top // 2, 1)
    count = re.fullmatch(_COUNT, text)
    return read_count(count[1]) if count else None


def _filters(rest: Wording, old: Filters, read: Reader) -> Filters | None:
    if old.author and rest.find(r"^not by (?:him|her|them)$"):
        return Filters(not_author=old.author)
    if exclusion := rest.find(_EXCLUSION):
        rest = rest.reworded(f"not by {rest.without(exclusion).text}")
    if not rest.find(_OPENS_A_FILTER):
        asked = read(rest.text) if rest.find(_OF_THE_LAST_LIST) else None
        is_only_filters = asked and asked.intent == "search" and not (asked.topic or asked.papers)
        return asked.filters if asked and is_only_filters else None
    asked = read(f"papers {rest.text}")
    # "By example visualization authoring" reads as an author, but has words left over.
    name = asked.filters.author or asked.filters.venue or ""
    has_more = name.islower() and rest.find(rf"{re.escape(name)} (?!in |at |and )[a-z]")
    return None if asked.topic or asked.papers or has_more else asked.filters
