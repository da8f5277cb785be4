"""Whether each stated variable exists, with its domain."""

from citeweave.core.optima import Finding
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.specification import Specification, Variable

_DOMAINS = {
    "continuous": "pyo.NonNegativeReals or pyo.Reals",
    "integer": "pyo.NonNegativeIntegers or pyo.Integers",
    "binary": "pyo.Binary",
}


def audit_variables(spec: Specification, model: LinearModel) -> list[Finding]:
    spans = {group.name: span for group, span in model.variables.spans()}
    folded = {name.casefold(): span for name, span in spans.items()}
    faults = (
        _fault(stated, model, spans.get(stated.name) or folded.get(stated.name.casefold()))
        for stated in spec.variables
    )
    return [Finding(kind="variables", severity="fault", message=f) for f in faults if f]


def _fault(stated: Variable, model: LinearModel, span: slice | None) -> str | None:
    if span is None:
        return (
            f"The variable {stated.name} ({stated.meaning.rstrip('.')}) is stated, but the model "
            "has none of that name. Add it."
        )
    integer = model.integer[span]
    lower, upper = model.variables.lower[span], model.variables.upper[span]
    is_free = lower != upper
    if stated.domain == "continuous":
        built = "whole numbers" if (integer & is_free).any() else None
    elif (~integer & is_free).any():
        built = "fractions"
    elif stated.domain == "binary" and ((lower <= -1) | (upper >= 2)).any():
        built = "any whole number"
    else:
        built = None
    return built and (
        f"The variable {stated.name} is stated to be {stated.domain}, but the model gives it "
        f"{built}. Use the domain {_DOMAINS[stated.domain]}."
    )
