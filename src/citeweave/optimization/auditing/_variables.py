"""Whether each stated variable exists, with its domain and its members."""

import numpy as np

from citeweave.core.optima import Finding
from citeweave.optimization.auditing._sizes import Sizes
from citeweave.optimization.linear import Floats, LinearModel
from citeweave.optimization.specification import Specification, Variable

_DOMAINS = {
    "continuous": "pyo.NonNegativeReals or pyo.Reals",
    "integer": "pyo.NonNegativeIntegers or pyo.Integers",
    "binary": "pyo.Binary",
}


def audit_variables(spec: Specification, model: LinearModel, sizes: Sizes) -> list[Finding]:
    spans = {group.name: span for group, span in model.variables.spans()}
    folded = {name.casefold(): span for name, span in spans.items()}
    findings = []
    if len(model.variables) and (model.variables.lower == model.variables.upper).all():
        message = "Every variable is fixed, so nothing is left to decide. Leave that to the solver."
        findings.append(Finding(kind="variables", severity="fault", message=message))
    for stated in spec.variables:
        span = spans.get(stated.name) or folded.get(stated.name.casefold())
        # Over several sets, it is usual to build only the combinations that exist.
        members = sizes.sets.get(stated.over[0], 0) if len(stated.over) == 1 else 0
        if fault := _fault(stated, model, span):
            findings.append(Finding(kind="variables", severity="fault", message=fault))
        elif span and (size := span.stop - span.start) < members:
            message = (
                f"The variable {stated.name} covers {size:,} of the {members:,} members of "
                f"{stated.over[0]}. Check that the rest were meant to be left out."
            )
            findings.append(Finding(kind="variables", severity="warning", message=message))
    return findings


def audit_signs(model: LinearModel, values: Floats) -> list[Finding]:
    """Pyomo lets a variable be negative unless it is told otherwise, which is easily forgotten."""
    axis, findings = model.variables, []
    is_negative = (values < -1e-6) & np.isinf(axis.lower)
    for group, span in axis.spans():
        if is_negative[span].any():
            at = span.start + int(is_negative[span].argmax())
            message = (
                f"The variable {group.name} has no lower bound, and {axis.label(at)} came out as "
                f"{values[at]:,.6g}. If it cannot be negative, give it a domain that says so."
            )
            findings.append(Finding(kind="variables", severity="warning", message=message))
    return findings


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
