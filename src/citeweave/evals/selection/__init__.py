"""What the suites of recorded programs share: choosing blind, and marking the choice."""

from citeweave.evals.selection._choosing import Pool, blinded, by_contest, passers
from citeweave.evals.selection._humaneval import HumanEvalSuite
from citeweave.evals.selection._suite import Level, SelectionSuite

__all__ = ["HumanEvalSuite", "Level", "Pool", "SelectionSuite", "blinded", "by_contest", "passers"]
