"""The mends in their order, and the small ones."""

import ast
import re
import textwrap

from citeweave.optimization.building._mending.draft import Draft, last_line
from citeweave.optimization.building._mending.entry import provide_build
from citeweave.optimization.building._mending.imports import mend_imports
from citeweave.optimization.building._mending.reading import use_given_tables
from citeweave.optimization.building._mending.syntax import COMPONENTS, called, root, words
from citeweave.optimization.building._records import BuildError

_LONGEST = 500_000
_RESERVED = words(
    "activate active clear component config construct deactivate dim display doc index items keys "
    "load model name solutions statistics type values write"
)
_BOOLEANS = '''

def _accept_true_and_false():
    """A sum over nothing makes a constraint plain True or False, which Pyomo would refuse."""
    import numpy
    from pyomo.core.base.constraint import Constraint, ConstraintData

    set_value = ConstraintData.set_value

    def accepting(row, relation):
        if isinstance(relation, (bool, numpy.bool_)):
            relation = Constraint.Feasible if relation else Constraint.Infeasible
        return set_value(row, relation)

    ConstraintData.set_value = accepting


_accept_true_and_false()'''


def mend(program: str, tables: list[str], parameters: list[str]) -> Draft:
    """A program that needs no mending keeps its text."""
    if len(program) > _LONGEST:
        raise BuildError(
            "limit",
            f"The program is longer than {_LONGEST:,} characters. Keep the data in tables, and "
            "write each family of constraints once, over its sets.",
        )
    draft = Draft(program.removeprefix("\ufeff"))
    _unwrap(draft)
    try:
        provide_build(draft, tables, parameters)
        _rename_reserved(draft)
        use_given_tables(draft, tables)
        mend_imports(draft)
    except RecursionError:
        raise BuildError("syntax", "The program is nested too deeply. Use `sum`.") from None
    return draft


def allow_booleans(draft: Draft) -> None:
    """Write into the text what the sandbox did for it, so that Pyomo alone can run it too."""
    draft.append(_BOOLEANS.split("\n"))


def _unwrap(draft: Draft) -> None:
    """Take away a Markdown fence, and indentation that every line has."""
    written = [number for number, line in enumerate(draft.lines, 1) if line.strip()]
    if written and draft.lines[written[0] - 1].lstrip().startswith("```"):
        closing = (n for n in written[1:] if draft.lines[n - 1].strip() == "```")
        draft.splice(next(closing, len(draft.lines) + 1), len(draft.lines), [""])
        draft.splice(1, written[0], [])
    if not any(re.match(r"\S", line) for line in draft.lines):
        draft.lines = textwrap.dedent(draft.text).split("\n")


def _rename_reserved(draft: Draft) -> None:
    """`model.items` becomes `model.items_`, and the group is still called `items`."""
    nodes = list(ast.walk(draft.tree()))
    declared = {
        (root(target), target.attr)
        for node in nodes
        if isinstance(node, ast.Assign) and called(node.value) in COMPONENTS
        for target in node.targets
        if isinstance(target, ast.Attribute) and target.attr in _RESERVED
    }
    models = {model for model, _ in declared} | {"m", "model", "mdl", "mod"}
    taken = {name for _, name in declared}
    methods = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    draft.rewrite(
        [
            (node, f"{node.value.id}.{node.attr}_")
            for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
            if node.attr in taken and node.value.id in models and id(node) not in methods
            if node.lineno == last_line(node)
        ]
    )
    draft.mends += [f"`{name}`, which Pyomo reserves, became `{name}_`" for name in sorted(taken)]
