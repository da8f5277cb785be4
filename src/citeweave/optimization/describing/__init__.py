"""From a flat model back to words, tables and a compact program. See docs/describe-model.md."""

from citeweave.optimization.describing._describing import describe_model

__all__ = ["describe_model"]
