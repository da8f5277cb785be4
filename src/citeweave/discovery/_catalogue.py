"""Finding the domains: the built-in ones, and those that the user has written."""

import hashlib
import os
import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.discovery._domain import Domain

SETTING = "CITEWEAVE_DOMAINS"
BUILT_IN = (
    "image_classification",
    "gas_forecasting",
    "bayesian_optimisation",
    "reinforcement_learning",
    "continual_learning",
)


def domains() -> Mapping[str, Domain]:
    """By name: the built-in domains, and those whose paths are in CITEWEAVE_DOMAINS."""
    found = {name: _built_in(name) for name in BUILT_IN}
    for path in filter(None, os.environ.get(SETTING, "").split(os.pathsep)):
        domain = _loaded(Path(path).expanduser().resolve())
        if found.setdefault(domain.name, domain) is not domain:
            raise InputError(f"{path} defines {domain.name}, which exists already. Rename it.")
    return found


def domain_named(name: str) -> Domain:
    if name in BUILT_IN:
        return _built_in(name)
    known = domains()
    if name not in known:
        raise InputError(
            f"There is no domain named {name!r}. Choose from {', '.join(known)}, "
            f"or put the path of your own in {SETTING}."
        )
    return known[name]


def _built_in(name: str) -> Domain:
    domain: Domain = import_module(f"citeweave.discovery.builtin.{name}").DOMAIN
    return domain


@cache
def _loaded(path: Path) -> Domain:
    """It is the user's own code, and runs unconfined. So no manifest can name one by its path."""
    file = path / "__init__.py" if path.is_dir() else path
    name = f"citeweave_domain_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, file)
    if not file.is_file() or spec is None or spec.loader is None:
        raise InputError(f"{SETTING} names {path}, but {file} is not a Python file. Correct it.")
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise InputError(
            f"The domain in {path} could not be loaded ({type(error).__name__}: {error}). "
            f"Mend it, or remove it from {SETTING}."
        ) from error
    domain = getattr(module, "DOMAIN", None)
    if not isinstance(domain, Domain):
        raise InputError(f"{file} defines no domain. Give it `DOMAIN = Domain(...)`.")
    return domain
