"""Searching for a program, which needs no papers: the library only keeps its runs."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from citeweave.api.arguments import Paths, StrPath, absolute_paths, is_words
from citeweave.api.runs import Listener, Runs, checked_conversation, streamed
from citeweave.core.programs import DEFAULT_CALLS, DEFAULT_SEARCH_SECONDS, Program
from citeweave.core.secrets import redact
from citeweave.workflows.runs import Job, Stream

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

    from citeweave.workflows.code import CodeGraph


class Coding(Runs):
    def code(
        self,
        task: StrPath | None = None,
        candidates: Paths = None,
        *,
        text: str | None = None,
        search: bool = False,
        expect: str | Iterable[str] = (),
        out: StrPath | None = None,
        calls: int = DEFAULT_CALLS,
        time_limit: float = DEFAULT_SEARCH_SECONDS,
        seed: int = 0,
        conversation: str | None = None,
        on_event: Listener | None = None,
    ) -> Program:
        """Find a program that survives an attacker, and write it and its tests into `out`.

        `task` is words with examples, or a file of them. `text` gives words that are never taken
        for a path. `candidates` are your own programs, or folders of them: a chat model then only
        settles their disagreements, unless `search` asks it for more programs too. `expect` holds
        your own rulings, as in `"[2, 1] => [1, 2]"`.
        """
        from citeweave.workflows.running import current_watcher

        limits = {"search": search, "calls": calls, "time_limit": time_limit, "seed": seed}
        inputs = _inputs(task, candidates, text, expect, out, limits)
        if current_watcher():  # As part of another run it shares that run's checkpoints.
            return Program(**self.code_graph().invoke(cast(Any, inputs))["answer"])
        return cast(Program, self._awaited(self._coding(inputs, conversation), on_event))

    def stream_code(
        self,
        task: StrPath | None = None,
        candidates: Paths = None,
        *,
        text: str | None = None,
        search: bool = False,
        expect: str | Iterable[str] = (),
        out: StrPath | None = None,
        calls: int = DEFAULT_CALLS,
        time_limit: float = DEFAULT_SEARCH_SECONDS,
        seed: int = 0,
        conversation: str | None = None,
    ) -> Stream[Program]:
        """Start `code` in the background."""
        limits = {"search": search, "calls": calls, "time_limit": time_limit, "seed": seed}
        inputs = _inputs(task, candidates, text, expect, out, limits)
        return streamed(self._coding(inputs, conversation))

    def code_graph(self, checkpointer: "BaseCheckpointSaver[Any] | None" = None) -> "CodeGraph":
        """The compiled LangGraph graph behind `code`, to build on."""
        from citeweave.workflows.code import code_graph

        return code_graph(lambda: self.model, self._sandbox, checkpointer)

    def _coding(self, inputs: dict[str, Any], conversation: str | None) -> Job:
        request = inputs["text"] or Path(inputs["task"]).name
        name = checked_conversation(conversation)
        return Job.new(self._ledger(), self.code_graph, "code", request, inputs, name)


def _inputs(
    task: StrPath | None,
    candidates: Paths,
    text: str | None,
    expect: str | Iterable[str],
    out: StrPath | None,
    limits: dict[str, Any],
) -> dict[str, Any]:
    from citeweave.workflows.code import Request

    if text is None and isinstance(task, str) and is_words(task):
        task, text = None, task
    fields = {
        "task": None if task is None else absolute_paths([task])[0],
        "text": redact(text) if isinstance(text, str) else text,
        "candidates": absolute_paths([] if candidates is None else [candidates]),
        "expect": [expect] if isinstance(expect, str) else expect,
        "out": None if out is None else absolute_paths([out])[0],
    }
    return Request.of(fields | limits).model_dump(mode="json")
