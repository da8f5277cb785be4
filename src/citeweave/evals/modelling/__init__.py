"""What the suites of optimisation problems share: sampling the workflow, and marking answers."""

from citeweave.evals.modelling._marking import Attempt, Reference, mark
from citeweave.evals.modelling._suite import Case, ModellingSuite

__all__ = ["Attempt", "Case", "ModellingSuite", "Reference", "mark"]
