"""A problem as it was given: its words in numbered sentences, its parameters and its tables."""

from citeweave.optimization.problem._problem import Problem
from citeweave.optimization.problem._reading import read_problem

__all__ = ["Problem", "read_problem"]
