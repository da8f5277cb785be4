"""The graph. Each call is a step of its own, so that a resumed run repeats none."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from citeweave.tools import Supplies
from citeweave.workflows.ask._nodes import Nodes
from citeweave.workflows.ask._state import AskState
from citeweave.workflows.running import Services

AskGraph = CompiledStateGraph[AskState, None, AskState, AskState]


def ask_graph(
    services: Services, supplies: Supplies, checkpointer: BaseCheckpointSaver[Any] | None = None
) -> AskGraph:
    nodes = Nodes(services, supplies)
    graph = StateGraph(AskState)
    graph.add_edge(START, "plan")
    for node in (nodes.plan, nodes.resolve, nodes.call, nodes.think):
        graph.add_node(node.__name__, node)
        graph.add_conditional_edges(
            node.__name__, nodes.next, ["resolve", "call", "think", "write"]
        )
    graph.add_node("write", nodes.write)
    graph.add_edge("write", END)
    return graph.compile(checkpointer=checkpointer, name="ask")
