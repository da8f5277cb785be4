"""Inputs for a program that reads standard input, in the format that its examples show."""

from citeweave.coding.attacking.calls import CallSpace as StreamSpace

__all__ = ["StreamSpace"]
