"""From a plan's move to the calls that make it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

import numpy as np

from citeweave.agents.planner import Pick, Plan
from citeweave.agents.researcher import Call
from citeweave.core.answers import Answer, Findings, Hit
from citeweave.core.errors import PaperLookupError, PaperNotFoundError
from citeweave.core.questions import Question
from citeweave.core.text import counted
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.hits import in_order
from citeweave.retrieval.intents import RETRIEVALS
from citeweave.retrieval.request import Request
from citeweave.retrieval.resolve import resolve
from citeweave.retrieval.subjects import resolve_papers
from citeweave.retrieval.write_up import write_answer
from citeweave.tools.literature import call_for
from citeweave.workflows.fitting import fitted

# These take a list of papers as one subject. Any other question is asked of each in turn.
_OF_ALL_AT_ONCE = ("related", "review", "content")
_MOST_CALLS = 10


def calls_for(
    corpus: Corpus, plan: Plan, move: int, done: Sequence[Call], wording: str
) -> list[Call]:
    """A call that cannot be made comes back already failed, with the reason as its answer."""
    question = fitted(corpus, plan.moves[move], "")  # A follow-up may add what its intent lacks.
    try:
        if author := plan.picks.get(question.filters.author or ""):
            _first_author(corpus, picked(author, done)[0])
        choices = [
            picked(plan.picks[name], done) if name in plan.picks else [name]
            for name in question.papers
        ]
    except PaperLookupError as error:
        return [_failed(question.model_copy(update={"papers": []}), move, error)]
    namings = [list(names) for names in product(*choices)]
    asked_of, most = len(namings), _MOST_CALLS
    if question.intent in _OF_ALL_AT_ONCE and namings[1:]:
        every = [name for names in choices for name in names]
        asked_of, most = len(every), RETRIEVALS[question.intent].most_papers
        namings = [every[:most]]
    each = (question.model_copy(update={"papers": names}) for names in namings[:_MOST_CALLS])
    calls = [_call(corpus, one, move, wording) for one in each]
    if asked_of > most:
        for call in calls:
            call.warnings.append(f"Only the first {most} of the {asked_of} papers were taken.")
    return calls


def settled(corpus: Corpus, plan: Plan, move: int, done: Sequence[Call]) -> Plan:
    """The plan, once the move's "the oldest one" and "the same author" have been looked up."""
    plan = plan.model_copy(deep=True)
    question = plan.moves[move]
    author = plan.picks.get(question.filters.author or "")
    for pick in filter(None, [*plan.picks_of(question), author]):
        if pick.order and (keys := corpus.keys_for(ids := listed(pick, done))):
            scores = in_order(corpus, Request(order=pick.order), np.empty(0))
            best = max((one for one in ids if one in keys), key=lambda one: scores[keys[one]])
            pick.ranks, pick.order = [ids.index(best) + 1], None
    if author:
        with suppress(PaperLookupError):  # Making the move then gives the reason.
            name = _first_author(corpus, picked(author, done)[0])
            question.filters = question.filters.model_copy(update={"author": name})
    return plan


def _first_author(corpus: Corpus, paper_id: str) -> str:
    paper = resolve(corpus, paper_id).paper
    if not paper.authors:
        raise PaperNotFoundError(f"The library does not know who wrote {paper.label}.")
    return paper.authors[0]


def listed(pick: Pick, done: Sequence[Call]) -> list[str]:
    """The ids that a pick counts along."""
    if pick.move is None:
        return pick.ids
    answers = [call.answer for call in done if call.move == pick.move and call.answer]
    return list(dict.fromkeys(hit.id for hit in hits_of(answers)))


def hits_of(answers: Sequence[Answer]) -> list[Hit]:
    """The papers found by one question asked of several. Those that it scored are ranked."""
    hits = [hit for answer in answers for hit in answer.papers]
    if answers[1:] and answers[0].intent in ("novel", "disruptive"):
        hits.sort(key=lambda hit: (hit.score is None, -(hit.score or 0)))
    return hits


def picked(pick: Pick, done: Sequence[Call]) -> list[str]:
    ids = listed(pick, done)
    if taken := [ids[rank - (rank > 0)] for rank in pick.ranks if abs(rank) <= len(ids)]:
        return taken
    if ids:
        raise PaperNotFoundError(
            f"The first step found {counted(len(ids), 'paper')}, so there is no number "
            f"{pick.ranks[0]}."
        )
    failure = next((call.answer for call in done if call.move == pick.move), None)
    reason, candidates = (failure.reason, failure.candidates) if failure else ("", [])
    raise PaperNotFoundError(f"The first step found no paper to go on with. {reason}", candidates)


def _call(corpus: Corpus, question: Question, move: int, wording: str) -> Call:
    try:
        resolved = resolve_papers(corpus, question, wording)
        exact = question.model_copy(update={"papers": [paper.id for paper in resolved.subjects]})
        tool, arguments = call_for(exact)
    except PaperLookupError as error:
        return _failed(question, move, error)
    warnings = question.ignored_warnings() + resolved.warnings
    return Call(tool=tool, arguments=arguments, move=move, question=question, warnings=warnings)


def _failed(question: Question, move: int, error: PaperLookupError) -> Call:
    call = Call(tool=question.intent, move=move, question=question, error=error.reason)
    with suppress(PaperLookupError):
        call.tool, call.arguments = call_for(question)
    call.answer = write_answer(question, Findings(reason=error.reason, candidates=error.candidates))
    return call
