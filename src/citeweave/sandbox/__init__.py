"""The only way that generated code runs.

A confined interpreter (`_inside`) forks a child for each job. The calling thread watches that child
from outside, and a janitor process clears up if the caller is killed.
"""

from citeweave.sandbox._dialogue import Dialogue
from citeweave.sandbox._limits import MIB, Limits, Status
from citeweave.sandbox._reading import ResultError
from citeweave.sandbox._results import Outcome, Replies
from citeweave.sandbox._sandbox import Sandbox
from citeweave.sandbox._worker import Worker

__all__ = [
    "MIB",
    "Dialogue",
    "Limits",
    "Outcome",
    "Replies",
    "ResultError",
    "Sandbox",
    "Status",
    "Worker",
]
