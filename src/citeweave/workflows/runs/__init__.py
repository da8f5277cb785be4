"""Running a workflow so that it is recorded, can be watched, and resumes after a kill."""

from citeweave.workflows.runs._file import RunsUnavailableError, ledger_file
from citeweave.workflows.runs._job import Builder, Job, remove_run
from citeweave.workflows.runs._ledger import Ledger
from citeweave.workflows.runs._stream import Stream

__all__ = [
    "Builder",
    "Job",
    "Ledger",
    "RunsUnavailableError",
    "Stream",
    "ledger_file",
    "remove_run",
]
