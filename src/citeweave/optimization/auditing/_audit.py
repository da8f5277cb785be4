from citeweave.core.optima import Finding
from citeweave.optimization.auditing._families import audit_families
from citeweave.optimization.auditing._program import Program
from citeweave.optimization.auditing._sense import audit_sense
from citeweave.optimization.auditing._sizes import Sizes
from citeweave.optimization.auditing._stated_numbers import audit_numbers, audit_parameters
from citeweave.optimization.auditing._structure import (
    audit_structure,
    loose_variables,
    repeated_rows,
)
from citeweave.optimization.auditing._usage import audit_usage
from citeweave.optimization.auditing._variables import audit_variables
from citeweave.optimization.building import Built
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Specification


def audit(
    problem: Problem,
    spec: Specification | None,
    built: Built,
    program: str,
    *,
    is_amended: bool = False,
) -> list[Finding]:
    """Everything that code can see amiss, faults first. The program is only parsed.

    The words of a model that `is_amended` still give its old numbers, so those are not looked for.
    """
    model, parsed, sizes = built.model, Program(program), Sizes(problem, spec)
    findings = audit_sense(problem, spec, model, sizes.parameters)
    if spec:
        findings += audit_variables(spec, model, sizes)
        findings += audit_families(problem, spec, model, sizes, parsed)
    findings += repeated_rows(model)
    findings += audit_usage(problem, spec, built)
    findings += audit_parameters(problem, built, sizes, parsed)
    if not is_amended:
        findings += audit_numbers(problem, built, sizes, parsed)
    findings += loose_variables(model) if spec else audit_structure(model)
    return sorted(findings, key=lambda finding: finding.severity != "fault")
