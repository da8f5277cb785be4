"""The runs that workflows leave behind."""

import threading
from collections.abc import Callable
from typing import Any

from citeweave.api.base import LibraryBase
from citeweave.core.errors import InputError
from citeweave.core.reports import Change
from citeweave.core.results import Result
from citeweave.core.runs import Event, Run, RunList
from citeweave.workflows.runs import Job, Ledger, Stream, ledger_file, remove_run

Listener = Callable[[Event], None]

_LONGEST_NAME = 200


class Runs(LibraryBase):
    def runs(self, conversation: str | None = None, *, limit: int | None = None) -> RunList:
        """Saved runs, newest first. A conversation ending in "/" stands for all under it."""
        if limit is not None and not (isinstance(limit, int) and 0 < limit < 2**31):
            raise InputError(f"Cannot list {limit!r} runs. Ask for a whole number, 1 or more.")
        return RunList(runs=self._ledger().listed(checked_conversation(conversation), limit))

    def show_run(self, run_id: str) -> Run:
        """A run with its steps and, if it finished, its result."""
        return self._ledger().get(run_id)

    def remove_run(self, run_id: str) -> Change:
        """Delete a run that is not going on, with its checkpoints and its own folder."""
        remove_run(self._ledger(), run_id)
        return Change(summary=f"Removed run {run_id}.")

    def resume(self, run_id: str, *, on_event: Listener | None = None) -> Result:
        """Go on with a run from its last finished step. A finished one gives its result."""
        return self._awaited(self._resuming(run_id), on_event)

    def stream_resume(self, run_id: str) -> Stream[Result]:
        """Start `resume` in the background."""
        return streamed(self._resuming(run_id))

    def _resuming(self, run_id: str) -> Job:
        run = self.show_run(run_id)
        return Job.resumed(self._ledger(), getattr(self, f"{run.workflow}_graph"), run)

    def _awaited(self, job: Job, on_event: Listener | None) -> Result:
        def as_progress(event: Event) -> None:
            if event.kind in ("stage", "call"):
                self._progress(event.step.tool if event.step else event.text, 0, None)

        return job(on_event or as_progress, threading.Event())

    def _ledger(self) -> Ledger:
        # The sample's own folder is a cache, which may be emptied.
        return Ledger(ledger_file("sample" if self._is_sample else self._store.location))


def streamed(job: Job) -> Stream[Any]:
    return Stream(job.run_id, job)


def checked_conversation(name: str | None) -> str | None:
    if name is None or (
        isinstance(name, str) and 0 < len(name) <= _LONGEST_NAME and name.isprintable()
    ):
        return name
    raise InputError(f"Name the conversation with 1 to {_LONGEST_NAME} printable characters.")
