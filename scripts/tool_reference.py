"""Write docs/tool-reference.md from the built-in tools' declarations."""

from pathlib import Path

from citeweave.tools import built_in_registry
from citeweave.tools.views import reference_page

PAGE = Path(__file__).resolve().parents[1] / "docs" / "tool-reference.md"

if __name__ == "__main__":
    PAGE.write_text(reference_page(built_in_registry()), encoding="utf-8")
