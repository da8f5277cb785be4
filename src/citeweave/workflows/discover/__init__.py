"""`discover`: edit a task's modules and keep what helps. `tune`: find a better prompt for that."""

from citeweave.workflows.discover._allowance import required
from citeweave.workflows.discover._by_hand import list_domains, new_task, score_task
from citeweave.workflows.discover._concluding import in_brief
from citeweave.workflows.discover._graph import DiscoverGraph, discover_graph
from citeweave.workflows.discover._requests import (
    AgentOptions,
    NewRequest,
    Request,
    ScoreRequest,
    TuneRequest,
)
from citeweave.workflows.discover._scoring import across_tasks
from citeweave.workflows.discover._tuning import TuneGraph, tune_graph

__all__ = [
    "AgentOptions",
    "DiscoverGraph",
    "NewRequest",
    "Request",
    "ScoreRequest",
    "TuneGraph",
    "TuneRequest",
    "across_tasks",
    "discover_graph",
    "in_brief",
    "list_domains",
    "new_task",
    "required",
    "score_task",
    "tune_graph",
]
