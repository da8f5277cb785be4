"""The Gradio page: a module for each tab or panel."""

from citeweave.ui.web.page._layout import build_page
from citeweave.ui.web.page._look import STATIC, styles, theme

__all__ = ["STATIC", "build_page", "styles", "theme"]
