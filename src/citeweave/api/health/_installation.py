"""Checks of Citeweave itself, its extras and its plug-ins."""

import platform
from importlib.util import find_spec

import citeweave
from citeweave.api.health._setup import Findings, Setup, finding_of, installing
from citeweave.core.text import counted
from citeweave.tools import default_registry

_EXTRAS = {
    "ml": (
        ("torch", "transformers", "sentence_transformers"),
        "the entailment model and other encoders",
    ),
}


def version(_: Setup) -> Findings:
    system = f"{platform.system()} {platform.machine()}"
    yield "ok", f"Citeweave {citeweave.__version__}, Python {platform.python_version()}, {system}."


def extras(_: Setup) -> Findings:
    for name, (modules, purpose) in _EXTRAS.items():
        missing = [module for module in modules if find_spec(module) is None]
        install = installing(name)
        if not missing:
            yield "ok", f"{name} is installed, for {purpose}."
        elif len(missing) == len(modules):
            yield "warn", f"{name} is not installed. It adds {purpose}.", install
        else:
            yield "warn", f"{name} is incomplete: it lacks {', '.join(missing)}.", install


def tools(_: Setup) -> Findings:
    registry = default_registry()
    yield "ok", f"{counted(len(registry), 'tool')} loaded."
    for problem in registry.problems:
        yield finding_of(problem, "warn")
