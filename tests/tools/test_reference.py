"""What is said about the built-in tools."""

from pathlib import Path

import pytest

from citeweave.tools import built_in_registry
from citeweave.tools.views import reference_page

PAGE = Path(__file__).resolve().parents[2] / "docs" / "tool-reference.md"


def test_the_reference_page_is_current():
    current = reference_page(built_in_registry())
    assert PAGE.read_text(encoding="utf-8") == current, "Run python scripts/tool_reference.py"


@pytest.mark.parametrize("tool", built_in_registry().values(), ids=lambda tool: tool.name)
def test_a_built_in_tool_explains_every_argument_and_its_examples_are_valid(tool):
    tool.check()
    assert all(schema.get("description") for schema in tool.parameters["properties"].values())
