"""The chat model's part in optimising: stating a problem, writing its program, and repairing it."""

from citeweave.agents.modeller._modeller import Modeller

__all__ = ["Modeller"]
