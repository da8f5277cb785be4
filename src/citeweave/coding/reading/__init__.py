"""Reading a task and its candidates. Nothing that is read is run."""

from citeweave.coding.reading._files import read_candidates, read_text
from citeweave.coding.reading._signature import is_a_stub
from citeweave.coding.reading._task import read_task, with_tests

__all__ = ["is_a_stub", "read_candidates", "read_task", "read_text", "with_tests"]
