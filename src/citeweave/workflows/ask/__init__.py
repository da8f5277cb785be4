"""`ask`: plan, call tools, and write an answer whose citations are checked."""

from citeweave.workflows.ask._graph import AskGraph, ask_graph

__all__ = ["AskGraph", "ask_graph"]
