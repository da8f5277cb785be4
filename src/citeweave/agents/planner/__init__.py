"""Turns a question and its conversation into steps, with no language model."""

from citeweave.agents.planner._plan import Pick, Plan, Turn
from citeweave.agents.planner._planning import plan

__all__ = ["Pick", "Plan", "Turn", "plan"]
