"""Optimisation, which needs no papers: the library only keeps its runs."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from citeweave.api.arguments import Paths, StrPath, absolute_paths, is_words
from citeweave.api.runs import Listener, Runs, checked_conversation, streamed
from citeweave.core.descriptions import DESCRIBING_SECONDS, Description
from citeweave.core.optima import DEFAULT_SECONDS, Optimum
from citeweave.core.secrets import redact
from citeweave.workflows.runs import Job, Stream

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

    from citeweave.workflows.optimize import OptimizeGraph


class Optimization(Runs):
    def optimize(
        self,
        problem: StrPath | None = None,
        data: Paths = None,
        *,
        text: str | None = None,
        out: StrPath | None = None,
        candidates: int = 1,
        changes: Mapping[str, Any] | None = None,
        solver: str | None = None,
        time_limit: float = DEFAULT_SECONDS,
        conversation: str | None = None,
        on_event: Listener | None = None,
    ) -> Optimum:
        """Model, solve and check a problem, and write the model and its solution into `out`.

        `problem` is words, a text file, a MIPLIB-NL instance, an MPS or LP file, or the folder of
        an earlier result. `text` gives words that are never taken for a path. `data` is tables or
        folders of them. `changes` sets a saved model's numbers, as in `{"budget": 500}`.
        """
        from citeweave.workflows.running import current_watcher

        inputs = _inputs(problem, data, text, out, candidates, changes, solver, time_limit)
        if current_watcher():  # As part of another run it shares that run's checkpoints.
            return Optimum(**self.optimize_graph().invoke(cast(Any, inputs))["answer"])
        return cast(Optimum, self._awaited(self._optimizing(inputs, conversation), on_event))

    def stream_optimize(
        self,
        problem: StrPath | None = None,
        data: Paths = None,
        *,
        text: str | None = None,
        out: StrPath | None = None,
        candidates: int = 1,
        changes: Mapping[str, Any] | None = None,
        solver: str | None = None,
        time_limit: float = DEFAULT_SECONDS,
        conversation: str | None = None,
    ) -> Stream[Optimum]:
        """Start `optimize` in the background."""
        inputs = _inputs(problem, data, text, out, candidates, changes, solver, time_limit)
        return streamed(self._optimizing(inputs, conversation))

    def optimize_graph(
        self, checkpointer: "BaseCheckpointSaver[Any] | None" = None
    ) -> "OptimizeGraph":
        """The compiled LangGraph graph behind `optimize`, to build on."""
        from citeweave.workflows.optimize import optimize_graph

        return optimize_graph(lambda: self.model, self._sandbox, checkpointer)

    def describe_model(
        self, path: StrPath, out: StrPath | None = None, *, time_limit: float = DESCRIBING_SECONDS
    ) -> Description:
        """Turn an MPS or LP file into words, tables and a compact model, proved to be the same.

        `time_limit` is the seconds allowed for finding the optimum that is recorded with it.
        """
        from citeweave.optimization.describing import describe_model
        from citeweave.workflows.running import current_watcher, own_folder, stop_signal

        token = secrets.token_hex(5)
        own = own_folder(token) if current_watcher() else self._ledger().folder_of(token)
        file, folder = absolute_paths([path, own if out is None else out])
        sandbox, stop = self._sandbox(), stop_signal()
        return describe_model(
            file, folder, sandbox, time_limit=time_limit, stop=stop, progress=self._progress
        )

    def _optimizing(self, inputs: dict[str, Any], conversation: str | None) -> Job:
        request = inputs["text"] or Path(inputs["problem"]).name
        name = checked_conversation(conversation)
        return Job.new(self._ledger(), self.optimize_graph, "optimize", request, inputs, name)


def _inputs(
    problem: StrPath | None,
    data: Paths,
    text: str | None,
    out: StrPath | None,
    candidates: int,
    changes: Mapping[str, Any] | None,
    solver: str | None,
    time_limit: float,
) -> dict[str, Any]:
    from citeweave.workflows.optimize import Request

    if text is None and isinstance(problem, str) and is_words(problem):
        problem, text = None, problem
    fields = {
        "problem": None if problem is None else absolute_paths([problem])[0],
        "text": redact(text) if isinstance(text, str) else text,
        "data": absolute_paths([] if data is None else [data]),
        "out": None if out is None else absolute_paths([out])[0],
        "candidates": candidates,
        "changes": changes or {},
        "solver": solver,
        "time_limit": time_limit,
    }
    return Request.of(fields).model_dump(mode="json")
