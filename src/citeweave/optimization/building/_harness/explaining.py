"""What went wrong in a program, in terms from which it can be repaired."""

import re
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from .lookups import describe_inputs, explain_lookup
from .program import FILE, Inputs, Program
from .refusal import RefusalError, shorten

_REMEDIES = {
    r"strict inequality": "Use <= or >=. Between whole numbers, `a < b` is `a <= b - 1`.",
    r"Cannot convert non-constant Pyomo": "A variable has no value while the model is built, so it "
    "cannot stand in `if`, `and`, `or`, `min`, `max`, `!=` or `a <= x <= b`. Write a range as "
    "`pyo.inequality(a, x, b)`, and a choice with a binary variable and big-M rows. If it is a "
    "mutable Param, wrap it in `pyo.value`.",
    r"Implicit conversion of Pyomo|uninitialized \w*(Var|NumericValue)": "A variable has no value "
    "while the model is built, so it cannot go into `pyo.value`, `int`, `float`, `range` or "
    "`math`. Use the variable itself, in a linear expression.",
    r"unhashable type: '\w*Var|index of IndexedComponent": "A variable cannot be an index. Use one "
    "binary variable for each choice, and sum over them.",
    r"returned None|rule returned None": "Every path through a rule must return a relation, or "
    "`pyo.Constraint.Skip` where there is no row.",
    r"does not have a proper value": "A constraint needs one of <=, >= and ==, between single "
    "values and not whole columns.",
    r"positional argument|multiple indices": "Give `rule=` a function of the model first, and "
    "then of each index; a set of pairs counts as two.",
    r"only allow numeric": "An objective or expression is a sum, without <=, >= or ==.",
    r"reserved attribute": "Add an underscore to that name everywhere, as in `model.load_`.",
    r"truth value of an? (Series|DataFrame|array)|convert the series": "That is a whole column, "
    "not one value. Make a dict first, as in `dict(zip(frame[key], frame[column]))`.",
    r"'Indexed(Var|Param|Expression)'": "Give it its index, as in `model.x[i]`, or sum over it.",
    r"before it has been constructed|has not been constructed": "Use pyo.ConcreteModel, and assign "
    "each component to the model before it is used.",
    r"'(numpy\.)?float(64)?' object cannot be interpreted as an integer": "Wrap it in `int(...)`.",
    r"(operand|concatenate|between instances).*'str'|multiply sequence|string to float": "One "
    "of these values is text. Convert it, as with `pd.to_numeric(column)`, or use another column.",
    r"PermissionError|Read-only file|Network is|urlopen": "The program has no network and no files "
    "of its own. All its data is in `tables` and `parameters`.",
    r"^SystemExit": "Do not exit: end `build` with `return model`.",
    r"^EOFError": "Nobody can answer `input`. All the data is in `tables` and `parameters`.",
}
_RULE = re.compile(r"Rule failed (?:when [\w ]+ )?for (\w+) '?([^\s']+)'? with index (.*):\n")


def explain(error: BaseException, program: Program, inputs: Inputs) -> dict[str, Any]:
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == FILE]
    place: dict[str, Any] = {"line": lines[-1] if lines else None}
    if isinstance(error, RefusalError):
        kind, parts = error.kind, [str(error)]
        place["component"] = error.component
    elif isinstance(error, MemoryError):
        kind, parts = "limit", ["The program ran out of memory."]
    elif isinstance(error, SyntaxError) and error.filename == FILE:
        kind, parts = "syntax", [f"SyntaxError: {error.msg}. Write the program as valid Python."]
        place["line"] = error.lineno
    else:
        said = f"{type(error).__name__}: {shorten(error, 600)}"
        kind, advice = _advise(error, said, program, inputs)
        parts = [said, *_rule_at_fault(program.logged_errors), *advice]
    return {"kind": kind, "message": _without_paths("\n".join(parts))[:4000], **place}


def _advise(
    error: BaseException, said: str, program: Program, inputs: Inputs
) -> tuple[str, list[str]]:
    if isinstance(error, ImportError):
        return "import", ["Use only pyomo.environ, pandas, numpy and the standard library."]
    if isinstance(error, FileNotFoundError):
        return "lookup", ['Read no files: use `tables["NAME"]`.', describe_inputs(inputs)]
    if re.search(r"\bnan\b|\bNAType\b", said, re.IGNORECASE):
        return "number", [_empty_cells(inputs)]
    # The program's own objects can raise anything when looked into, and its error matters more.
    with suppress(Exception):
        if advice := explain_lookup(error, program.source, inputs):
            return "lookup", advice
    return "runtime", [remedy for sign, remedy in _REMEDIES.items() if re.search(sign, said)][:1]


def _rule_at_fault(logged: list[str]) -> Iterator[str]:
    for found in filter(None, map(_RULE.match, logged[-2:])):
        index = "" if found[3] == "None" else f" at the index {shorten(found[3])}"
        yield f"This was in the rule of {found[1]} {found[2]}{index}."


def _empty_cells(inputs: Inputs) -> str:
    counts = [
        f"{table}.{name} ({count:,})"
        for table, frame in inputs.tables.items()
        for name, count in frame.isna().sum().items()
        if count
    ]
    where = f"These columns have empty cells: {shorten(', '.join(counts), 600)}. " if counts else ""
    return (
        f"NaN comes from an empty cell, or from a merge or lookup that found nothing. {where}"
        "Decide what that means: fill it in with `.fillna(...)`, or skip it with `.dropna()`."
    )


def _without_paths(text: str) -> str:
    text = text.replace(f"{Path.cwd()}/", "")
    text = re.sub(r" ?\(/[^\s()]+\.(py|so)\)| at 0x[0-9a-f]+", "", text)
    return re.sub(r"/\S*/(site-packages|lib/python[\d.]+)/", "", text)
