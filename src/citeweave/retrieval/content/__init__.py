"""Questions about what papers say, answered with their own sentences."""

from citeweave.retrieval.content._answers import content

__all__ = ["content"]
