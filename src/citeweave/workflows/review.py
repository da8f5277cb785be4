"""`review`: outline a topic from the library, then write it up one section at a time."""

from numbers import Integral
from typing import Any, TypedDict

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from citeweave.agents import reviewer
from citeweave.core.errors import InputError, ModelError, PaperLookupError
from citeweave.core.questions import Question, checked_text
from citeweave.core.reviews import DEFAULT_CITATIONS, MAX_CITATIONS, Section
from citeweave.core.runs import Event
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.request import Request
from citeweave.retrieval.subjects import resolve_papers
from citeweave.retrieval.survey import Outline, outline
from citeweave.tools.literature import FilterArguments, checked_filters
from citeweave.workflows.running import Services, budget, emit

_FAILURES_BEFORE_GIVING_UP = 2


class ReviewState(TypedDict, total=False):
    """Plain data only. The outline holds all that writing needs, so a resumed run never reads
    the library again, and cannot be misled by a change in it."""

    topic: str
    citations: int
    filters: FilterArguments
    papers: list[str]
    """The names of papers to review around."""

    understood: dict[str, Any]
    outline: dict[str, Any]
    revision: str
    sections: list[dict[str, Any]]
    warnings: list[str]
    """Those of the checker, and of each section."""
    model: str | None
    checker: str | None
    spent: dict[str, int] | None
    failures: list[str]
    failures_in_a_row: int
    unwritten: int
    """Sections that the model should have written and did not."""

    answer: dict[str, Any]


ReviewGraph = CompiledStateGraph[ReviewState, None, ReviewState, ReviewState]


def review_graph(
    services: Services, checkpointer: BaseCheckpointSaver[Any] | None = None
) -> ReviewGraph:
    def gather(state: ReviewState) -> ReviewState:
        question = checked_request(state)
        emit(Event(kind="stage", text="Gathering papers"))
        corpus = services.corpus()
        return {
            "understood": question.model_dump(mode="json"),
            "outline": _outline(corpus, question).model_dump(mode="json"),
            "revision": corpus.revision.graph,
            "sections": [],
            "warnings": [],
            "model": None,
            "checker": None,
            "spent": None,
            "failures": [],
            "failures_in_a_row": 0,
            "unwritten": 0,
        }

    def finish(state: ReviewState) -> ReviewState:
        review = reviewer.assemble(*_parts(state), model=state["model"], checker=state["checker"])
        review.warnings += dict.fromkeys(state["warnings"])
        if state["failures"]:
            review.warnings.append(
                f"The model did not write {state['unwritten']} of the sections, so they quote the "
                f"papers instead. {state['failures'][0]}"
            )
        if services.corpus().revision.graph != state["revision"]:
            review.warnings.append(
                "The library changed after the papers were gathered. The review shows it as it was."
            )
        review.warnings += services.notes
        return {"answer": review.model_dump(mode="json")}

    def next_step(state: ReviewState) -> str:
        planned = reviewer.plan(Outline(**state["outline"]))
        return "write" if len(state["sections"]) < len(planned) else "finish"

    graph = StateGraph(ReviewState)
    graph.add_node("gather", gather)
    graph.add_node("write", lambda state: _write_section(services, state))
    graph.add_node("finish", finish)
    graph.add_edge(START, "gather")
    for node in ("gather", "write"):
        graph.add_conditional_edges(node, next_step, ["write", "finish"])
    graph.add_edge("finish", END)
    return graph.compile(checkpointer=checkpointer, name="review")


def checked_request(state: ReviewState) -> Question:
    count = state.get("citations", DEFAULT_CITATIONS)
    if isinstance(count, bool) or not isinstance(count, Integral) or not 0 < count <= MAX_CITATIONS:
        raise InputError(
            f"Cannot cite {count!r} papers. Ask for a whole number from 1 to {MAX_CITATIONS}."
        )
    papers = [checked_text(name, "paper's name") for name in state.get("papers") or []]
    topic = state.get("topic", "")
    return Question(
        intent="review",
        topic=checked_text(topic, "topic") if topic or not papers else None,
        papers=papers,
        filters=checked_filters(state.get("filters") or {}),
        top=int(count),
    )


def _outline(corpus: Corpus, question: Question) -> Outline:
    try:
        named = resolve_papers(corpus, question)
    except PaperLookupError as error:
        return Outline(reason=error.reason, candidates=error.candidates)
    keys = corpus.store.keys_for(paper.id for paper in named.subjects)
    found = outline(
        corpus, Request(question.topic, list(keys.values()), question.filters, question.top)
    )
    found.warnings = list(dict.fromkeys(named.warnings + found.warnings))
    return found


def _parts(state: ReviewState) -> tuple[Question, Outline, list[Section]]:
    sections = [Section(**section) for section in state["sections"]]
    return Question(**state["understood"]), Outline(**state["outline"]), sections


def _write_section(services: Services, state: ReviewState) -> ReviewState:
    question, found, done = _parts(state)
    briefs = reviewer.plan(found)
    brief = briefs[len(done)]
    emit(Event(kind="stage", text=f"Writing section {len(done) + 1} of {len(briefs)}"))

    def show(*sections: Section) -> None:
        draft = reviewer.assemble(question, found, [*done, *sections], is_draft=True)
        emit(Event(kind="draft", text=draft.answer))

    section = reviewer.draft_without_model(found, brief)
    update: ReviewState = {}
    if (model := services.model) and brief.sources:
        update["unwritten"] = state["unwritten"] + 1
        if state["failures_in_a_row"] < _FAILURES_BEFORE_GIVING_UP:
            checker, left = services.checker(), budget(model, state["spent"], len(briefs))
            try:
                section, warnings = reviewer.draft_with_model(
                    found, brief, model, left, checker, show
                )
            except ModelError as error:
                update["failures"] = [*state["failures"], str(error)]
                update["failures_in_a_row"] = state["failures_in_a_row"] + 1
            else:
                update = {"model": model.name, "checker": checker.name, "failures_in_a_row": 0}
                update["warnings"] = state["warnings"] + [
                    note if note == checker.caveat else f"In “{brief.heading}”: {note}"
                    for note in warnings
                ]
            update["spent"] = left.spent
    show(section)
    update["sections"] = [*state["sections"], section.model_dump(mode="json")]
    return update
