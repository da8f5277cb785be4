"""Mending what chat models really write into a program that defines `build` and stands alone.

The text is parsed here, and never run.
"""

from citeweave.optimization.building._mending.draft import Draft
from citeweave.optimization.building._mending.steps import allow_booleans, mend

__all__ = ["Draft", "allow_booleans", "mend"]
