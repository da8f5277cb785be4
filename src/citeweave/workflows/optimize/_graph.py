"""The graph. Each reply of the chat model is a step of its own, so that none is asked for twice."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from citeweave.agents.modeller import Modeller
from citeweave.sandbox import Sandbox
from citeweave.workflows.optimize import _concluding, _drafting
from citeweave.workflows.optimize._admitting import admit, kind_of
from citeweave.workflows.optimize._bench import Bench
from citeweave.workflows.optimize._request import Request
from citeweave.workflows.optimize._state import Draft, OptimizeState
from citeweave.workflows.running import announce, budget, own_folder

if TYPE_CHECKING:
    from citeweave.llm import ChatModel

OptimizeGraph = CompiledStateGraph[OptimizeState, None, OptimizeState, OptimizeState]


def optimize_graph(
    model: Callable[[], "ChatModel | None"],
    sandbox: Callable[[], Sandbox],
    checkpointer: BaseCheckpointSaver[Any] | None = None,
) -> OptimizeGraph:
    nodes = _Nodes(model, sandbox)
    graph = StateGraph(OptimizeState)
    for name in ("read", "specify", "write", "examine", "repair", "solve", "conclude"):
        graph.add_node(name, getattr(nodes, name))
    graph.add_edge(START, "read")
    graph.add_conditional_edges("read", _after_reading, ["specify", "conclude"])
    graph.add_edge("specify", "write")
    graph.add_edge("write", "examine")
    graph.add_conditional_edges("examine", _after_examining, ["repair", "solve"])
    graph.add_edge("repair", "examine")
    graph.add_conditional_edges("solve", _after_solving, ["repair", "specify", "conclude"])
    graph.add_edge("conclude", END)
    return graph.compile(checkpointer=checkpointer, name="optimize")


class _Nodes:
    def __init__(
        self, model: Callable[[], "ChatModel | None"], sandbox: Callable[[], Sandbox]
    ) -> None:
        self._model, self._sandbox = model, sandbox
        self._latest: tuple[str, Bench] | None = None

    def read(self, state: OptimizeState) -> OptimizeState:
        token = secrets.token_hex(4)
        self._bench({**state, "token": token})
        return {"token": token, "drafts": [], "spent": None}

    def specify(self, state: OptimizeState) -> OptimizeState:
        if (wanted := Request.of(state).candidates) > 1:
            announce(f"Candidate {len(state['drafts']) + 1} of {wanted}")
        return self._ask({**state, "drafts": [*state["drafts"], {}]}, _drafting.specify)

    def write(self, state: OptimizeState) -> OptimizeState:
        return self._ask(state, _drafting.write)

    def repair(self, state: OptimizeState) -> OptimizeState:
        return self._ask(state, _drafting.repair)

    def examine(self, state: OptimizeState) -> OptimizeState:
        _drafting.examine(draft := _current(state), self._bench(state))
        return _with_current(state, draft)

    def solve(self, state: OptimizeState) -> OptimizeState:
        _drafting.solve(draft := _current(state), self._bench(state), len(state["drafts"]))
        return _with_current(state, draft)

    def conclude(self, state: OptimizeState) -> OptimizeState:
        bench = self._bench(state)
        path, folder = bench.request.problem, bench.request.out or own_folder(state["token"])
        if drafts := [Draft(**draft) for draft in state["drafts"]]:
            optimum = _concluding.from_drafts(bench, drafts, folder)
            optimum.model = model.name if (model := self._model()) else None
        elif path and kind_of(bench.request) == "saved":
            optimum = _concluding.from_saved(bench, path, folder)
        else:
            assert path
            optimum = _concluding.from_file(bench, path, folder)
        self._latest = None
        return {"answer": optimum.model_dump(mode="json")}

    def _ask(self, state: OptimizeState, step: Callable[[Draft, Modeller], None]) -> OptimizeState:
        bench, model, draft = self._bench(state), self._model(), _current(state)
        assert model
        if len(state["drafts"]) > 1:
            model = model.sampling()
        left = budget(model, state["spent"], scale=bench.request.candidates)
        step(draft, Modeller(model, left, bench.problem))
        return {**_with_current(state, draft), "spent": left.spent}

    def _bench(self, state: OptimizeState) -> Bench:
        """Only the latest run's is kept, since a model can be large. Any other makes its own."""
        token, bench = self._latest or (None, None)
        if bench is None or token != state["token"]:
            bench = Bench(Request.of(state), self._sandbox)
            admit(bench, kind_of(bench.request) == "words" and self._model() is not None)
            self._latest = state["token"], bench
        return bench


def _current(state: OptimizeState) -> Draft:
    return Draft(**state["drafts"][-1])


def _with_current(state: OptimizeState, draft: Draft) -> OptimizeState:
    return {"drafts": [*state["drafts"][:-1], draft.model_dump(mode="json")]}


def _after_reading(state: OptimizeState) -> str:
    return "specify" if kind_of(Request.of(state)) == "words" else "conclude"


def _after_examining(state: OptimizeState) -> str:
    draft = _current(state)
    return "repair" if draft.objections and _drafting.may_repair(draft) else "solve"


def _after_solving(state: OptimizeState) -> str:
    if _current(state).outcome is None:
        return "repair"
    return "specify" if len(state["drafts"]) < Request.of(state).candidates else "conclude"
