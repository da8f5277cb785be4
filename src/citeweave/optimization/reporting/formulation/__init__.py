"""The model in LaTeX. Code derives the mathematics from the program that ran, and never runs it.

`_tracing` follows the program's statements, with `_expanding` to put each local name's value in its
place. `_maths` sets the result. Whatever they cannot follow is shown as rows of the built model.
"""

from citeweave.optimization.reporting.formulation._document import formulation

__all__ = ["formulation"]
