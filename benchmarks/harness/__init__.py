"""For causing faults: commands as real processes, on a small library whose right state is known.

The kill benchmark and the fault tests share it.
"""

from benchmarks.harness.commands import Command, Report, run
from benchmarks.harness.course import STAGES, Course, Step
from benchmarks.harness.states import State, read_facts, read_state

__all__ = [
    "STAGES",
    "Command",
    "Course",
    "Report",
    "State",
    "Step",
    "read_facts",
    "read_state",
    "run",
]
