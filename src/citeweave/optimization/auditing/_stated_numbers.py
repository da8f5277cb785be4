"""Numbers in the words, and parameters, that have no effect on the model."""

from collections.abc import Iterator

import numpy as np

from citeweave.core.optima import Finding
from citeweave.optimization.auditing._program import Program
from citeweave.optimization.auditing._quantities import Quantity, quantities, table_values
from citeweave.optimization.auditing._sizes import Sizes, numbers_in
from citeweave.optimization.auditing._wording import listed
from citeweave.optimization.building import Built
from citeweave.optimization.linear import Floats
from citeweave.optimization.problem import Problem

_MOST_SENTENCES = 5
_SMALL_TABLE = 2_000


class _Known:
    """Magnitudes, sorted for looking up."""

    def __init__(self, *parts: Floats | list[float]) -> None:
        self._values = np.unique(np.abs(np.concatenate([[np.inf], *parts])))

    def __contains__(self, value: float) -> bool:
        nearest = self._values[np.searchsorted(self._values, abs(value) * (1 - 1e-6))]
        return bool(nearest <= abs(value) * (1 + 1e-6))


def audit_numbers(problem: Problem, built: Built, sizes: Sizes, program: Program) -> list[Finding]:
    idle = {n: v for n, v in sizes.parameters.items() if n in built.unused_parameters}
    active = [value for name, value in sizes.parameters.items() if name not in idle]
    written = _Known(program.numbers, list(numbers_in(active)))
    model = built.model
    limits = [model.rows.lower, model.rows.upper, model.variables.lower, model.variables.upper]
    in_model = _Known(*limits, model.cost, model.matrix.data, [model.offset])
    described = _Known(list(_shapes(problem, built, sizes)), *_small_tables(problem, built))

    def is_used(quantity: Quantity) -> bool:
        # "three plants" describes the data, but "at most three plants" must be in the model.
        return (
            quantity.value in (0, 1)
            or any(reading in written for reading in quantity.readings)
            or quantity.value in in_model
            or (quantity.value in described and not quantity.is_limit)
        )

    messages, told = [], []
    for number, sentence in enumerate(problem.sentences, 1):
        is_description = sentence.startswith(tuple(f"Table {n}: " for n in problem.descriptions))
        stated = [q for q in quantities(sentence) if q.is_limit or not is_description]
        if unused := [quantity for quantity in stated if not is_used(quantity)]:
            told += [quantity.value for quantity in unused]
            shown = listed(list(dict.fromkeys(quantity.text for quantity in unused)))
            quote = sentence if len(sentence) <= 200 else sentence[:199] + "…"
            messages.append(f"The model never uses {shown}, from sentence {number}: “{quote}”")
    if len(messages) > _MOST_SENTENCES + 1:
        more = len(messages) - _MOST_SENTENCES
        messages[_MOST_SENTENCES:] = [f"{more} more sentences hold numbers that are never used."]
    explained = _Known(told)
    names = [
        name
        for name, value in idle.items()
        if not all(n in explained or n in described for n in numbers_in(value))
    ]
    if names:
        messages.append(f"Changing these parameters does not change the model: {listed(names)}.")
    return [Finding(kind="unused_number", severity="warning", message=m) for m in messages]


def _shapes(problem: Problem, built: Built, sizes: Sizes) -> Iterator[float]:
    """Every count by which the words might describe the data."""
    yield from sizes.sets.values()
    yield len(problem.tables)
    yield from (len(v) for v in sizes.parameters.values() if isinstance(v, list | dict))
    for table in problem.tables.values():
        rows, columns = table.frame.shape
        yield from (rows, columns, columns - 1)
        yield from (table.frame[name].nunique() for name in table.frame.columns[:8])
    for axis in (built.model.variables, built.model.rows):
        yield from (len(axis), len(axis.groups))
        for group in axis.groups[:200]:
            yield group.size
            yield from (len(set(keys)) for keys in group.keys if group.size < 100_000)


def _small_tables(problem: Problem, built: Built) -> Iterator[Floats]:
    """A large table would hold any number by chance."""
    for name, table in problem.tables.items():
        if name not in built.unused_tables and table.frame.size <= _SMALL_TABLE:
            values = table_values(table.frame)
            yield values[~np.isnan(values)]
