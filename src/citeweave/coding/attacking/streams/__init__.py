"""Inputs for a program that reads standard input, in the format that its examples show."""

from citeweave.coding.attacking.streams._space import StreamSpace

__all__ = ["StreamSpace"]
