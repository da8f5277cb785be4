"""Writes a review from its outline: in the papers' own words, or with a model's, checked."""

from citeweave.agents.reviewer._assembling import assemble
from citeweave.agents.reviewer._drafting import draft_with_model, draft_without_model
from citeweave.agents.reviewer._sections import plan

__all__ = ["assemble", "draft_with_model", "draft_without_model", "plan"]
