"""Installed packages that add tools, as pip would leave them."""

import sys
from textwrap import dedent

import pytest

from citeweave.tools import default_registry

HEADER = """
from typing import Annotated
from pydantic import BaseModel, Field
from citeweave import tool
"""

LAB = '''
print("Loading the lab")

class Census(BaseModel):
    papers: int
    warnings: list[str] = []

@tool(group="lab", source="Doe (1999), On dilution", examples=[{"stock": 10, "wanted": 2}])
def dilute(stock: float, wanted: Annotated[float, Field(gt=0)]) -> float:
    """Give the factor by which to dilute a solution."""
    print("Diluting")
    return stock / wanted

@tool(group="lab")
def census(library, /) -> Census:
    """Count a library's papers."""
    return Census(papers=library.info().papers)

@tool(group="lab", extra="science")
def titrate() -> float:
    """Find an end point."""
    import a_package_that_is_missing
'''


def install(folder, name, source, target=""):
    """Write the module `name` into `folder`, with an entry point to it or to its `target`."""
    record = folder / f"{name}-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    entry = f"{name}:{target}" if target else name
    (record / "entry_points.txt").write_text(f"[citeweave.tools]\n{name} = {entry}\n")
    (folder / f"{name}.py").write_text(HEADER + dedent(source))


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on the import path, into which plug-ins can be installed."""
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    default_registry.cache_clear()
    yield folder
    default_registry.cache_clear()
    for module in folder.glob("*.py"):
        sys.modules.pop(module.stem, None)
