"""Which data each benchmark takes."""

from argparse import Namespace
from importlib import import_module

from benchmarks import scale
from benchmarks.generated import Field

ON_A_LIBRARY = ("disruption", "lineage", "search")
ON_GENERATED_DATA = (
    "scale",
    *ON_A_LIBRARY,
    "kills",
    "web_users",
    "million_variables",
    "sandbox_runs",
    "discovery_tasks",
    "candidate_runs",
)
ON_REAL_DATA = {
    "importing": "articles",
    "embedding": "papers",
    "cold_ask": "papers",
    "modelling": "instances",
    "planted_faults": "instances",
    "describing": "models",
}


def run(name: str, given: Namespace) -> str:
    measure = import_module(f"benchmarks.{name}").measure
    if name == "scale":
        return measure(given.work, (given.size, 10 * given.size))
    if name in ON_A_LIBRARY:
        field = Field(given.size)
        return measure(field, scale.built(field, given.work))
    return measure(getattr(given, ON_REAL_DATA[name])) if name in ON_REAL_DATA else measure()
