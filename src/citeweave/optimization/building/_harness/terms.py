"""Linear expressions, read into the rows of a sparse matrix."""

from array import array
from functools import cached_property
from math import nan
from typing import Any

from pyomo.common.numeric_types import native_numeric_types, native_types, value
from pyomo.core.base.var import ScalarVar, VarData
from pyomo.core.expr import numeric_expr as nodes
from pyomo.repn.linear import LinearRepnVisitor
from pyomo.repn.util import InvalidNumber, VarRecorder

from .refusal import shorten

EMPTY_CELL = (
    "NaN usually comes from an empty cell, a failed lookup or a Param with no value. Decide what "
    "that means: fill it in, as with `.fillna(0)`, or leave that index out. Give None for no limit."
)


class NonlinearError(Exception):
    """Its message is the term that is not linear."""


def is_constant(node: Any) -> bool:
    return node.__class__ in native_types or not node.is_potentially_variable()


def number(node: Any) -> float:
    """NaN for whatever has no value, which is reported once it is known where it stands."""
    if node.__class__ in native_numeric_types:
        return float(node)
    try:
        return nan if node.__class__ is InvalidNumber else float(value(node))
    except (ArithmeticError, TypeError, ValueError):
        return nan


class Terms:
    """Plain sums are read here, several times faster than by Pyomo's visitor, which reads the rest.

    A variable is known by its `id`, and may come twice in one row.
    """

    def __init__(self, variables: list[Any]) -> None:
        self._variables = variables
        self.ids = array("q")
        self.coefficients = array("d")
        self.starts = array("q", [0])

    def add_row(self, *parts: tuple[Any, float]) -> float:
        """Add the sum of these expressions, each times its factor, and return its constant."""
        constant = 0.0
        pending = list(parts)
        while pending:
            node, factor = pending.pop()
            kind = node.__class__
            if kind is nodes.LinearExpression:
                self._add_terms(node.args, factor, pending)
            elif kind is VarData or kind is ScalarVar:
                self.ids.append(id(node))
                self.coefficients.append(factor)
            elif is_constant(node):
                constant += factor * number(node)
            elif kind is nodes.MonomialTermExpression:
                coefficient, variable = node.args
                pending.append((variable, factor * number(coefficient)))
            elif kind is nodes.SumExpression:
                pending.extend([(term, factor) for term in node.args])
            elif kind is nodes.NegationExpression:
                pending.append((node.args[0], -factor))
            else:
                constant += self._add_visited(node, factor)
        self.starts.append(len(self.ids))
        return constant

    def _add_terms(self, terms: list[Any], factor: float, others: list[tuple[Any, float]]) -> None:
        add_id, add_coefficient = self.ids.append, self.coefficients.append
        monomial = nodes.MonomialTermExpression
        for term in terms:
            kind = term.__class__
            if kind is VarData:
                add_id(id(term))
                add_coefficient(factor)
            elif kind is monomial:
                coefficient, variable = term.args
                if coefficient.__class__ is not float:
                    coefficient = number(coefficient)
                add_id(id(variable))
                add_coefficient(factor * coefficient)
            else:
                others.append((term, factor))

    def _add_visited(self, node: Any, factor: float) -> float:
        form = self._visitor.walk_expression(node)
        if form.nonlinear is not None:
            form = self._visitor_of_free_variables.walk_expression(node)
        if form.nonlinear is not None:
            term = form.nonlinear
            raise NonlinearError(
                shorten(term.arg(0) if isinstance(term, nodes.SumExpression) else term)
            )
        self.ids.extend(form.linear)
        self.coefficients.extend([factor * number(each) for each in form.linear.values()])
        return factor * number(form.constant)

    @cached_property
    def _visitor(self) -> Any:
        """Told of every variable, it keeps the fixed ones as columns."""
        known = dict(zip(map(id, self._variables), self._variables, strict=True))
        return LinearRepnVisitor({}, var_recorder=VarRecorder(known, False))

    @cached_property
    def _visitor_of_free_variables(self) -> Any:
        """It takes a fixed variable for a number, which can make a product linear."""
        return LinearRepnVisitor({}, var_recorder=VarRecorder({}, False))
