"""Whether a specification makes sense for its problem, before any program is written."""

import keyword
import math
from collections import Counter
from collections.abc import Iterator

from citeweave.optimization.auditing._expressions import ExpressionError
from citeweave.optimization.auditing._sizes import Sizes, numbers_in
from citeweave.optimization.auditing._wording import choices
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import (
    Family,
    IndexSet,
    Objective,
    Parameter,
    Part,
    Specification,
    Variable,
)

# A Pyomo model has these attributes itself.
_RESERVED = frozenset(
    """activate active clear clone component config construct contains_component ctype deactivate
    dim display doc index items keys load local_name model name pprint solutions statistics type
    values write""".split()  # noqa: SIM905
)


def check_specification(spec: Specification, problem: Problem) -> None:
    """Raises ValueError with every objection, one a line."""
    sourced: list[IndexSet | Parameter] = [*spec.sets, *spec.parameters]
    objections = [
        *_names(spec),
        *_sentences(spec, problem),
        *(said for part in sourced for said in _source(part, problem)),
        *(said for stated in spec.parameters for said in _value(stated, problem)),
        *_sizes(spec, problem),
    ]
    if objections:
        raise ValueError("\n".join(objections))


def _names(spec: Specification) -> Iterator[str]:
    components: list[Part] = [*spec.variables, *spec.constraints]
    for parts in (spec.sets, spec.parameters, components):
        for name, times in Counter(part.name for part in parts).items():
            if times > 1:
                yield f"{name} is the name of {times} things. Give each its own."
    for part in components:
        if part.name in _RESERVED or keyword.iskeyword(part.name):
            yield f"{part.name} is a name that Python or Pyomo keeps for itself. Choose another."


def _sentences(spec: Specification, problem: Problem) -> Iterator[str]:
    parts: list[Part | Objective] = [*spec.sets, *spec.parameters, *spec.variables]
    last = len(problem.sentences)
    for part in [*parts, spec.objective, *spec.constraints]:
        if wrong := [number for number in part.sentences if not 1 <= number <= last]:
            name = part.name if isinstance(part, Part) else "The objective"
            yield f"{name} cites sentence {wrong[0]}, but the sentences are 1 to {last}."


def _source(part: IndexSet | Parameter, problem: Problem) -> Iterator[str]:
    if not part.table:
        return
    if part.table not in problem.tables:
        known = choices(part.table, problem.tables)
        yield f"{part.name} names the table {part.table!r}, which does not exist. {known}"
        return
    columns = list(problem.tables[part.table].frame.columns)
    for column in [name for name in part.columns if name not in columns][:3]:
        yield f"{part.name}: {part.table} has no column {column!r}. {choices(column, columns)}"


def _value(stated: Parameter, problem: Problem) -> Iterator[str]:
    if stated.value is None:
        if not stated.table and stated.name not in problem.parameters:
            yield f"The parameter {stated.name} needs a `value`, or a `table` and `columns`."
        return
    if not _is_finite(stated.value):
        yield f"The parameter {stated.name} must be finite. Leave out a limit that is not there."
    given = list(numbers_in(problem.parameters.get(stated.name)))
    if given and given != list(numbers_in(stated.value)):
        yield f"The parameter {stated.name} is already given, with another value. Omit `value`."


def _is_finite(value: object) -> bool:
    if isinstance(value, list | dict):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or math.isfinite(value)


def _sizes(spec: Specification, problem: Problem) -> Iterator[str]:
    sizes, sets = Sizes(problem, spec), [stated.name for stated in spec.sets]
    for stated in spec.sets:
        if stated.name in sizes.errors and not any(_source(stated, problem)):
            yield f"The set {stated.name}: {sizes.errors[stated.name]}"
        elif stated.where and not stated.table:
            yield f"The set {stated.name} has `where` but no `table`."
    indexed: list[Variable | Family] = [*spec.variables, *spec.constraints]
    for part in indexed:
        for name in part.over:
            if name not in sets:
                yield f"{part.name} is over {name!r}, which is not a set. {choices(name, sets)}"
    for family in () if sizes.errors else spec.constraints:
        try:
            sizes.rows(family)
        except ExpressionError as error:
            yield f"The `rows` of {family.name}: {error} If it has no formula, say `varies`."
