"""`ask`: understand a question, resolve its papers, retrieve, and write a cited answer."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypedDict

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from citeweave.agents.router import route
from citeweave.core.answers import Findings
from citeweave.core.errors import PaperLookupError
from citeweave.core.questions import Question, checked_text, checked_top
from citeweave.core.text import clean
from citeweave.retrieval.answering import retrieve
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.resolve import title_spans
from citeweave.retrieval.subjects import resolve_papers
from citeweave.retrieval.write_up import write_answer
from citeweave.workflows.fitting import fitted


class AskState(TypedDict, total=False):
    """Plain data only, so that loading a checkpoint never has to import anything."""

    question: str
    top: int | None
    understood: dict[str, Any]
    findings: dict[str, Any]
    answer: dict[str, Any]


AskGraph = CompiledStateGraph[AskState, None, AskState, AskState]


def ask_graph(
    corpus: Callable[[], Corpus], checkpointer: BaseCheckpointSaver[Any] | None = None
) -> AskGraph:
    def understand(state: AskState) -> AskState:
        text = checked_text(state["question"], "question")
        question = fitted(corpus(), route(text, partial(title_spans, corpus())), text)
        question.top = checked_top(state.get("top")) or question.top
        return {"understood": question.model_dump()}

    def resolve(state: AskState) -> AskState:
        question = Question(**state["understood"])
        try:
            findings = resolve_papers(corpus(), question, clean(state["question"]))
        except PaperLookupError as error:
            findings = Findings(reason=error.reason, candidates=error.candidates)
        return {"findings": findings.model_dump()}

    def find(state: AskState) -> AskState:
        question, resolved = Question(**state["understood"]), Findings(**state["findings"])
        return {"findings": retrieve(corpus(), question, resolved).model_dump()}

    def write(state: AskState) -> AskState:
        answer = write_answer(Question(**state["understood"]), Findings(**state["findings"]))
        return {"answer": answer.model_dump()}

    def after_resolving(state: AskState) -> str:
        return "write" if state["findings"]["reason"] else "retrieve"

    graph = StateGraph(AskState)
    graph.add_node("understand", understand)
    graph.add_node("resolve", resolve)
    graph.add_node("retrieve", find)
    graph.add_node("write", write)
    graph.add_edge(START, "understand")
    graph.add_edge("understand", "resolve")
    graph.add_conditional_edges("resolve", after_resolving, ["retrieve", "write"])
    graph.add_edge("retrieve", "write")
    graph.add_edge("write", END)
    return graph.compile(checkpointer=checkpointer, name="ask")
