"""Turns a question into an intent and its slots, with no language model."""

from citeweave.agents.router._numbers import read_count
from citeweave.agents.router._route import route
from citeweave.agents.router._wording import Wording

__all__ = ["Wording", "read_count", "route"]
