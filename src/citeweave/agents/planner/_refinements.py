"""Follow-ups that change one thing in the last question: "only since 2020", "and on sleep?"."""

import re
from collections.abc import Callable

from citeweave.agents.planner._plan import Pick, Plan, Turn
from citeweave.agents.planner._pointers import pointers
from citeweave.agents.planner._referents import following, referent
from citeweave.agents.router import Wording, read_count
from citeweave.core.questions import Filters, Order, Question

Reader = Callable[[str], Question]

_USUAL_TOP = 10
_WORDS_IN_A_FRAGMENT = 12
_LINK = r"(?:(?:ok(?:ay)?|thanks|please|no|so)\b,? )*"
_CARRYING_ON = r"(?:(?:and|but|now|then|same|the same|(?:what|how) about),? )"
_NARROWING = (
    r"(?:only|just|(?:limit|restrict|narrow|filter)(?: it| that| them| this)?(?: down)? to|"
    r"which of (?:those|these|them) (?:are|were|is|was)|(?:show|give|list)(?: me)?) "
)
_THOSE = r"(?:(?:the )?ones|those|these) (?:that are |that were )?"
_FRAGMENT = (
    rf"^{_LINK}(?P<carries>{_CARRYING_ON}*)(?P<narrows>(?:{_NARROWING})*)(?P<those>{_THOSE})?"
    r"(?P<rest>.+?)(?P<closing>(?:,? (?:only|instead|then|please))*)[?.! ]*$"
)
_LIMIT_OPENS = r"^(?:[\ue001]|(?:published|written|by|not by|in|at|from|except|excluding)\b)"
_MORE = r"(?:(?:any|some|a few) )?(?:more|others)(?: papers| results| of (?:those|these|them))?"
_COUNT = r"(?:the )?(?:top )?(\w+)(?: papers| results| of (?:those|these|them))?"
_ALL_YEARS = r"(?:all|any) (?:years?|time)|(?:remove|drop|clear|without) (?:the |any )?filters?"
_ORDERS: dict[Order, str] = {
    "latest": r"(?:newest|latest|most recent)",
    "earliest": r"(?:oldest|earliest|by (?:year|date))",
    "most_cited": r"(?:most[ -]cited|by citations?(?: count)?)",
}
_ORDERED = r"(?:(?:sort|order|rank)(?:ed)?(?: them)? )?(?:the )?{}(?: first| ones?)?"
_TELL_ME = (
    r"^(?:(?:tell me|say) (?:more )?about|more (?:on|about)|details (?:of|on)|open|what is|"
    r"summari[sz]e|describe) "
)
_A_QUESTION = r"^(?:who|what|which|how|why|when|where|is|are|was|were|did|do|does|has|write|find)\b"
_OTHER_SUBJECT = r"^(?:(?:papers )?(?P<on>on|about)|for|of|with) "


def refined(wording: Wording, history: list[Turn], read: Reader) -> Plan | None:
    """The last plan as the words change it, or None when they ask something of their own."""
    match = wording.find(_FRAGMENT)
    if not match or len(match["rest"].split()) > _WORDS_IN_A_FRAGMENT:
        return None
    rest = wording.reworded(wording.said(match, "rest"))
    if plan := _another_paper(rest, history, carries_on=not match["narrows"]):
        return plan
    if not history or not history[-1].plan.moves:
        return None
    plan = history[-1].plan.model_copy(deep=True)
    narrows = bool(
        match["those"] or re.search("only|just|to |of ", match["narrows"] + match["closing"])
    )
    if _limited(plan.moves[-1], rest, read):
        return plan
    if (match["carries"] or narrows) and _on_another_subject(plan, rest, read, narrows=narrows):
        return plan
    return None


def _another_paper(rest: Wording, history: list[Turn], *, carries_on: bool) -> Plan | None:
    if opening := rest.find(_TELL_ME):
        rest, carries_on = rest.without(opening), False
    found = pointers(rest)
    if len(found) != 1 or found[0].span != (0, len(rest.text)) or found[0].ranks == []:
        return None
    ranks = found[0].ranks
    if ranks and len(ranks) > 1 and not carries_on:
        return None
    if ranks and carries_on and history and history[-1].plan.moves:
        plan = history[-1].plan.model_copy(deep=True)
        if history[-1].offers_a_choice and len(plan.moves[-1].papers) == 1:
            plan.moves[-1].papers = [plan.stand_in_for(referent(ranks, history))]
            return plan
        if counted := [pick for pick in plan.picks_of(plan.moves[-1]) if _is_from_a_list(pick)]:
            if counted[-1].move is None:
                counted[-1].ranks = referent(ranks, history, counting_on=True).ranks
            else:
                counted[-1].ranks = following(ranks, history[-1])
            counted[-1].is_ordinal = True
            return plan
    plan = Plan()
    plan.moves = [Question(intent="show", papers=[plan.stand_in_for(referent(ranks, history))])]
    return plan


def _is_from_a_list(pick: Pick) -> bool:
    return pick.is_ordinal or pick.move is not None or len(pick.ids) > 1


def _limited(question: Question, rest: Wording, read: Reader) -> bool:
    """Change the count, order or filters, if that is all that the words give."""
    text = rest.text.lower()
    order = next(
        (o for o, cue in _ORDERS.items() if re.fullmatch(_ORDERED.format(cue), text)), None
    )
    count = re.fullmatch(_COUNT, rest.masked.lower())
    if order:
        question.order = order
    elif re.fullmatch(_MORE, text):
        question.top = 2 * (question.top or _USUAL_TOP)
    elif re.fullmatch(_ALL_YEARS, text):
        years = {"year_from": None, "year_to": None}
        question.filters = (
            Filters() if "filter" in text else question.filters.model_copy(update=years)
        )
    elif count and (top := read_count(count[1].replace("first", ""))):
        question.top = top
    elif rest.find(_LIMIT_OPENS) and (asked := read(f"papers {rest.text}")).filters:
        if asked.topic or asked.papers:
            return False
        question.filters = _narrowed(question.filters, asked.filters)
    else:
        return False
    return True


def _narrowed(old: Filters, new: Filters) -> Filters:
    merged = old.model_copy(update=new.model_dump(exclude_none=True))
    if (merged.year_from or 0) > (merged.year_to or merged.year_from or 0):
        return merged.model_copy(update={"year_from": new.year_from, "year_to": new.year_to})
    return merged


def _on_another_subject(plan: Plan, rest: Wording, read: Reader, *, narrows: bool) -> bool:
    link = rest.find(_OTHER_SUBJECT)
    subject = (rest.without(link) if link else rest).text
    if rest.find(_A_QUESTION) or pointers(rest):
        return False
    first, last = plan.moves[0], plan.moves[-1]
    as_topic = read(f"papers on {subject}")
    if last.intent == "content" and not narrows and subject.islower():
        last.topic = subject
    elif narrows and link and link["on"]:
        last.topic = " ".join(filter(None, [last.topic, as_topic.topic or subject]))
    elif narrows or (not link and read(subject).intent != "search"):
        return False
    elif first.papers:
        first.papers[-1:] = read(f"Who cites {subject}?").papers or [subject]
    else:
        first.topic = as_topic.topic or subject
        first.filters = _narrowed(first.filters, as_topic.filters)
    return True
