"""Inputs for a function: one domain for each argument, and the relations between them."""

from citeweave.coding.attacking.calls._space import CallSpace

__all__ = ["CallSpace"]
