"""`optimize`: state a problem, write and repair its program, then solve and check it by code."""

from citeweave.workflows.optimize._graph import OptimizeGraph, optimize_graph
from citeweave.workflows.optimize._request import Request

__all__ = ["OptimizeGraph", "Request", "optimize_graph"]
