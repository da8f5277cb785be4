"""The runs that questions and reviews leave behind."""

from citeweave.api.base import LibraryBase
from citeweave.core.errors import InputError
from citeweave.core.reports import Change
from citeweave.core.runs import Run, RunList
from citeweave.workflows.runs import Ledger, ledger_file, remove_run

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
        """Delete a run that is not going on, with its checkpoints."""
        remove_run(self._ledger(), run_id)
        return Change(summary=f"Removed run {run_id}.")

    def _ledger(self) -> Ledger:
        # The sample's own folder is a cache, which may be emptied.
        return Ledger(ledger_file("sample" if self._is_sample else self._store.location))


def checked_conversation(name: str | None) -> str | None:
    if name is None or (
        isinstance(name, str) and 0 < len(name) <= _LONGEST_NAME and name.isprintable()
    ):
        return name
    raise InputError(f"Name the conversation with 1 to {_LONGEST_NAME} printable characters.")
