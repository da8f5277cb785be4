"""A family's statements as formulas, if they account for what was built."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from citeweave.optimization.reporting.formulation._maths import Maths
from citeweave.optimization.reporting.formulation._terms import (
    Clause,
    Statement,
    UntranslatableError,
    called,
    negated,
    over,
    symbols,
)

_MOST_STATEMENTS = 12
_LONGEST = 4000


@dataclass(frozen=True)
class Formula:
    body: str
    conditions: str
    """Empty, or as in "for all i in I"."""


def formulas(
    maths: Maths,
    statements: Sequence[Statement],
    built_from: set[str],
    *,
    is_objective: bool = False,
) -> list[Formula]:
    """None at all, unless they are whole and name every variable that the built rows hold."""
    names, defaults = dict(maths.names), dict(maths.defaults)
    try:
        rows = list(statements if is_objective else (r for s in statements for r in _rows(s)))
        named = {each.name for row in rows for each in symbols(row.body) if each.kind == "variable"}
        if not built_from <= named or len(rows) > _MOST_STATEMENTS:
            raise UntranslatableError
        return [_formula(maths, row) for row in rows]
    except (UntranslatableError, RecursionError, ValueError):
        maths.names, maths.defaults = names, defaults
        return []


def _rows(statement: Statement) -> Iterator[Statement]:
    """As comparisons, whichever of Pyomo's forms they were written in."""
    clauses, body = statement.clauses, statement.body
    match body:
        case ast.IfExp():
            yield from _rows(Statement([*clauses, body.test], body.body))
            yield from _rows(Statement([*clauses, negated(body.test)], body.orelse))
        case ast.Attribute(attr="Skip" | "Feasible"):
            pass
        case ast.Compare():
            yield statement
        case ast.Tuple(elts=[left, right]):
            yield Statement(clauses, ast.Compare(left, [ast.Eq()], [right]))
        case (
            ast.Tuple(elts=[_, _, _] as parts) | ast.Call(args=[_, _, _] as parts, keywords=[])
        ) if called(body) in ("", "inequality"):
            given = [p for p in parts if not (isinstance(p, ast.Constant) and p.value is None)]
            yield Statement(
                clauses, ast.Compare(given[0], [ast.LtE() for _ in given[1:]], given[1:])
            )
        case _:
            raise UntranslatableError


def _formula(maths: Maths, statement: Statement) -> Formula:
    clauses = statement.clauses
    with maths.within(_loops_first(clauses), statement.body) as lines:
        body = maths.tex(statement.body)
    loops = sum(isinstance(clause, ast.comprehension) for clause in clauses)
    between = r",\penalty100\ "
    parts = [rf"\forall\, {between.join(lines[:loops])}"] * bool(loops)
    parts += [rf"\text{{{' with' if loops else 'if'} }}{between.join(lines[loops:])}"] * bool(
        lines[loops:]
    )
    conditions = r"\penalty50 ".join(parts)
    if len(body) + len(conditions) > _LONGEST:
        raise UntranslatableError
    return Formula(body, conditions)


def _loops_first(clauses: Sequence[Clause]) -> list[Clause]:
    loops = [over(c.target, c.iter) for c in clauses if isinstance(c, ast.comprehension)]
    tests = (c.ifs if isinstance(c, ast.comprehension) else [c] for c in clauses)
    return [*loops, *chain.from_iterable(tests)]
