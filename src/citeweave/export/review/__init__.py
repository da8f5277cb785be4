"""A review as Markdown, as a page that stands alone, and as LaTeX with a .bib file."""

from citeweave.export.review._markdown import markdown
from citeweave.export.review._saving import ENDINGS, check_target, save

__all__ = ["ENDINGS", "check_target", "markdown", "save"]
