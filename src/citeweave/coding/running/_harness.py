"""The source that a warm worker starts from, and what it is told of a task."""

import ast
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from citeweave.coding.task import Task

# In the order in which they import each other.
_MODULES = (
    "values.wire",
    "running._inside.guarding",
    "running._inside.loading",
    "running._inside.functions",
    "running._inside.programs",
    "running._inside.serving",
)
_BOOT = """
import sys
for name, source in {sources!r}.items():
    module = sys.modules[name] = type(sys)(name)
    package, _, last = name.rpartition(".")
    setattr(sys.modules.setdefault(package, type(sys)(package)), last, module)
    exec(compile(source, name, "exec"), vars(module))
handle = module.handle
"""


@cache
def harness() -> str:
    """Carries its modules with it, as an editable install cannot be imported in the sandbox."""
    folder = files("citeweave.coding")
    sources = {
        f"citeweave.coding.{name}": folder.joinpath(name.replace(".", "/") + ".py").read_text(
            "utf-8"
        )
        for name in _MODULES
    }
    return _BOOT.format(sources=sources)


def outline(task: Task) -> dict[str, Any]:
    """All of a task that enters the sandbox."""
    return {
        "kind": task.kind,
        "entry_point": task.entry_point,
        "preamble": _without_words(task.preamble),
    }


@lru_cache(maxsize=64)
def _without_words(source: str) -> str:
    """A helper's docstrings and comments may give away answers."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant(...)
    return ast.unparse(tree)
