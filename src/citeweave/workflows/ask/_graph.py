"""The graph. Each call is a step of its own, so that a resumed run repeats none."""

from functools import partial
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from citeweave.tools import Supplies
from citeweave.workflows.ask._nodes import Nodes
from citeweave.workflows.ask._state import AskState
from citeweave.workflows.ask._tasking import do_task
from citeweave.workflows.running import Services

AskGraph = CompiledStateGraph[AskState, None, AskState, AskState]


def ask_graph(
    services: Services, supplies: Supplies, checkpointer: BaseCheckpointSaver[Any] | None = None
) -> AskGraph:
    nodes = Nodes(services, supplies)
    graph = StateGraph(AskState)
    graph.add_conditional_edges(START, _first, ["task", "plan"])
    graph.add_node("task", partial(do_task, supplies=supplies))
    graph.add_edge("task", END)
    for node in (nodes.plan, nodes.resolve, nodes.call, nodes.think):
        graph.add_node(node.__name__, node)
        graph.add_conditional_edges(
            node.__name__, nodes.next, ["resolve", "call", "think", "write"]
        )
    graph.add_node("write", nodes.write)
    graph.add_edge("write", END)
    return graph.compile(checkpointer=checkpointer, name="ask")


def _first(state: AskState) -> str:
    return "task" if state.get("task") else "plan"
