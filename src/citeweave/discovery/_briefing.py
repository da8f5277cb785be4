"""What an agent is given. None of it names the meta-test data sets."""

from citeweave.core.markdown import escape_inline
from citeweave.discovery._catalogue import domain_named
from citeweave.discovery._domain import interface_of
from citeweave.discovery._scoring import COST_OF_DOUBLING, FREE_SECONDS, MOST_SOURCE_BYTES, SECONDS
from citeweave.discovery._spec import TaskSpec, datasets_of

_OBJECTIVES = {
    "performance": "",
    "time": f" Speed counts too: each doubling of a run's processor time beyond {FREE_SECONDS} s "
    f"takes {COST_OF_DOUBLING} from its score.",
}


def starting_modules(spec: TaskSpec) -> dict[str, str]:
    """The source of each editable module, as the agent first sees it."""
    datasets_of(spec)
    modules = domain_named(spec.domain).modules
    is_bare = spec.start == "interface"
    return {
        name: interface_of(modules[name]) if is_bare else modules[name] for name in spec.editable
    }


def fixed_modules(spec: TaskSpec) -> dict[str, str]:
    """The source of the rest of the program, which calls the editable modules."""
    domain = domain_named(spec.domain)
    others = {name: source for name, source in domain.modules.items() if name not in spec.editable}
    return {**domain.fixed, **others}


def brief(spec: TaskSpec) -> str:
    """The goal, the meta-train data sets, the rules and the interfaces, in Markdown."""
    domain, datasets = domain_named(spec.domain), datasets_of(spec)
    files = ", ".join(f"`{name}.py`" for name in spec.editable)
    work = "Improve" if spec.start == "baseline" else "Write the empty functions of"
    parts = [
        domain.goal.strip(),
        f"{work} {files}. Scores run from -1 to 1, and higher is better: 0 is a trivial method "
        f"and 1 is perfect.{_OBJECTIVES[spec.objective]}",
        "You are scored on these meta-train data sets while you work:",
        "\n".join(
            f"- {escape_inline(name)}: {escape_inline(datasets[name].about)}" for name in spec.train
        ),
        "The final score comes from other data sets, whose sizes and shapes may differ. Only a "
        "method that works in general will keep its gain there.",
        "Keep the names and signatures below. Use the standard library, NumPy and SciPy, and take "
        f"randomness from `rng`. A run has {SECONDS:g} s on one core and no network, and a module "
        f"may have {MOST_SOURCE_BYTES:,} bytes. Code that fails on any run has no score.",
        *(
            f"`{name}.py`:\n\n```python\n{interface_of(domain.modules[name])}```"
            for name in spec.editable
        ),
    ]
    return "\n\n".join(parts) + "\n"
