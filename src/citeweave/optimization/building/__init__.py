"""Running a Pyomo program in the sandbox, and bringing back its model as arrays."""

from citeweave.optimization.building._building import BUILD_LIMITS, build
from citeweave.optimization.building._records import BuildError, Built

__all__ = ["BUILD_LIMITS", "BuildError", "Built", "build"]
