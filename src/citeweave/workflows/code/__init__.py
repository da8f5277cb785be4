"""`code`: AdverMCTS. A solver writes programs, an attacker tells them apart, an arbiter rules."""

from citeweave.workflows.code._allowance import ask_within
from citeweave.workflows.code._graph import CodeGraph, code_graph
from citeweave.workflows.code._request import Request

__all__ = ["CodeGraph", "Request", "ask_within", "code_graph"]
