"""MPS and CPLEX LP files.

The readers are our own because HiGHS's pass over what they do not understand: a file that is cut
short, or that misspells a row, would be solved as some other model.
"""

from citeweave.optimization.formats._files import is_model_file, read_model, write_model

__all__ = ["is_model_file", "read_model", "write_model"]
