"""Baseline modules that several domains share."""
