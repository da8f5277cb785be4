"""Tools that answer from a library's papers and citations."""

from citeweave.tools.literature._asking import (
    FilterArguments,
    PaperName,
    Top,
    Topic,
    checked_filters,
)
from citeweave.tools.literature._calls import call_for

__all__ = ["FilterArguments", "PaperName", "Top", "Topic", "call_for", "checked_filters"]
