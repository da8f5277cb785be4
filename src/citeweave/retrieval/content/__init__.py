"""Questions about what papers say, answered with their own sentences."""

from citeweave.retrieval.content._answers import content
from citeweave.retrieval.content._asked import read_question

__all__ = ["content", "read_question"]
