"""From words to a plan: clauses in order, each after the look-ups that it depends on."""

import re

from citeweave.agents.planner._descriptions import descriptions_in
from citeweave.agents.planner._plan import (
    MOST_PICKED,
    Pick,
    Plan,
    Turn,
    stand_in,
    without_stand_ins,
)
from citeweave.agents.planner._pointers import Pointer, pointers
from citeweave.agents.planner._referents import referent
from citeweave.agents.planner._refinements import Reader, refined
from citeweave.agents.router import Wording
from citeweave.core.errors import PaperLookupError
from citeweave.core.questions import Question

_MOST_PICKS = 4
_NEXT_CLAUSE = (
    r"(?:,? and(?: then)?|,? then|[?;.](?: and| then)?) "
    r"(?=(?:who|what|which|how|when|is|was|has|did|does|tell|show|find|list)\b)"
)
# Each of them is scored, and the scores are ranked.
_WHICH_OF_THEM = (
    r"^(?:and )?which (?:one )?of (\S+) (?:is|are|was|were) (?:the )?(?:most )?"
    r"(disruptive|novel)\W*$"
)
_THEIR = r"\b(?:they|their|its|the (?:authors?|paper|study))\b"
_SMALL_TALK = r"^(?:hi|hello|hey|help|thanks|thank you|what (?:can|do) you do|who are you)\W*$"
_ABOUT_ME = (
    "Ask about the papers in the library: which broke new ground on a topic, who confirmed or "
    "disputed one, how one led to another, or what one says. Or ask for a review of a topic."
)


def plan(wording: Wording, history: list[Turn], read: Reader) -> Plan:
    """`read` routes one plain question. `history` is the conversation, oldest first."""
    if wording.find(_SMALL_TALK):
        return Plan(reason=_ABOUT_ME)
    try:
        changed = refined(wording, history, read)
    except PaperLookupError as error:
        return Plan(reason=error.reason, intent="show")
    try:
        return changed or _Planner(history, read).planned(wording)
    except PaperLookupError as error:
        return Plan(reason=error.reason, intent=read(wording.text).intent)


class _Planner:
    def __init__(self, history: list[Turn], read: Reader) -> None:
        self._history = history
        self._read = read
        self._plan = Plan()

    def planned(self, wording: Wording) -> Plan:
        if clauses := self._dependent_clauses(wording):
            self._add(clauses[0])
            self._add(clauses[1], after=len(self._plan.moves) - 1)
        else:
            self._add(wording)
        return self._plan

    def _dependent_clauses(self, wording: Wording) -> tuple[Wording, Wording] | None:
        """Splits "which papers broke new ground, and who disputed them?"."""
        if not (match := wording.find(_NEXT_CLAUSE)):
            return None
        first, second = (
            wording.reworded(text)
            for text in (wording.text[: match.start()], wording.text[match.end() :])
        )
        is_a_request = first.find(r"\b(?:papers?|stud(?:y|ies)|who|articles?|works?)\b")
        trial = _Planner([], self._read)
        if is_a_request and (trial._pointing(second, after=0) or trial._about_them(second, 0)):
            return first, second
        return None

    def _add(self, wording: Wording, after: int | None = None) -> None:
        question = (
            self._describing(wording)
            or self._pointing(wording, after)
            or self._about_them(wording, after)
            or self._read(wording.text)
        )
        question.topic = question.topic and without_stand_ins(question.topic)
        self._plan.moves.append(question)

    def _describing(self, wording: Wording) -> Question | None:
        found = descriptions_in(wording)
        if not found or len(self._plan.picks) >= _MOST_PICKS:
            return None
        question, names = self._read_with_stand_ins(wording, [one.span for one in found])
        if not set(names) <= set(question.papers):
            return None
        for name, one in zip(names, found, strict=True):
            self._plan.picks[name] = Pick(ranks=one.ranks, is_ordinal=True)
        for name, one in zip(names, found, strict=True):
            self._add(wording.reworded(one.request))
            self._plan.picks[name].move = len(self._plan.moves) - 1
        return question

    def _pointing(self, wording: Wording, after: int | None) -> Question | None:
        found = pointers(wording)[:2]
        if found[1:] and not all(pointer.ranks for pointer in found):
            found = [pointer for pointer in found if pointer.ranks] or found[:1]
        if not found:
            return None
        question, names = self._read_with_stand_ins(wording, [one.span for one in found])
        # In "what is sleep, and what led to it" the pronoun means the topic.
        has_own_subject = question.topic and not found[0].ranks
        is_first = not self._history and after is None
        if not set(names) <= set(question.papers) or (has_own_subject and is_first):
            return None
        if question.intent == "review" and not found[0].ranks and (topic := self._topic_in_view()):
            return question.model_copy(update={"topic": topic, "papers": []})
        for name, pointer in zip(names, found, strict=True):
            self._plan.picks[name] = self._meant(pointer, question, after)
        return question

    def _topic_in_view(self) -> str | None:
        moves = self._plan.moves or (self._history[-1].plan.moves if self._history else [])
        return moves[-1].topic if moves and not moves[-1].papers else None

    def _about_them(self, wording: Wording, after: int | None) -> Question | None:
        """Reads "what sample size did they use?" as being about the paper in view."""
        if not wording.find(_THEIR) or not (self._history or after is not None):
            return None
        question = self._read(wording.text)
        if question.papers or question.intent not in ("content", "references", "show"):
            return None
        pick = self._meant(Pointer((0, 0), None), question, after)
        question.papers = [self._plan.stand_in_for(pick)]
        return question

    def _meant(self, pointer: Pointer, question: Question, after: int | None) -> Pick:
        if after is None:
            last = self._history[-1].plan.moves[-1:] if self._history else []
            asks_the_same = any(move.intent == question.intent for move in last)
            return referent(pointer.ranks, self._history, counting_on=asks_the_same)
        moves = self._plan.moves
        if pointer.ranks is None and moves and moves[after].papers:
            earlier = self._plan.picks_of(moves[after])
            return earlier[-1] if earlier else Pick(ranks=[1], ids=moves[after].papers[-1:])
        ranks = [1] if pointer.ranks is None else pointer.ranks or range(1, MOST_PICKED + 1)
        return Pick(ranks=list(ranks), move=after, is_ordinal=True)

    def _read_with_stand_ins(
        self, wording: Wording, spans: list[tuple[int, int]]
    ) -> tuple[Question, list[str]]:
        text = wording.text
        names = [stand_in(len(self._plan.picks) + number) for number in range(len(spans))]
        for (start, end), name in reversed(list(zip(spans, names, strict=True))):
            text = f"{text[:start]}{name}{text[end:]}"
        question = self._read(re.sub(_WHICH_OF_THEM, r"How \2 is \1?", text, flags=re.IGNORECASE))
        if question.intent in ("review", "related") and question.topic in names:
            question.papers, question.topic = [*question.papers, question.topic], None
        return question, names
