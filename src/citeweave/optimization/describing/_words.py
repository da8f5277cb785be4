"""A description in words. It says what the algebra says, and nothing of what that stands for."""

import re

from citeweave.core.markdown import escape, table
from citeweave.core.text import counted
from citeweave.optimization.describing._algebra import Algebra, Declaration, Loops, Rule
from citeweave.optimization.describing._data import Sheet
from citeweave.optimization.describing._kinds import MEANINGS
from citeweave.optimization.describing._program import objective_terms
from citeweave.optimization.linear import LinearModel

_WORD = re.compile(r"'[^']*'|\bmodel\.|\w+")


def abstract_problem(model: LinearModel, algebra: Algebra) -> str:
    """With a `{name}` for each parameter."""
    sets = "; ".join(f"{name} is {members}" for name, members in algebra.data.sets.items())
    lines = [_decision(declared) for declared in algebra.declarations.values()]
    lines.append(f"{_objective(model, algebra)}.")
    explained = set()
    for rule in algebra.rules:
        kind = rule.family.kind
        meaning = "" if kind in explained else f", in which {MEANINGS[kind]}"
        explained.add(kind)
        lines.append(f"Require {rule.name} ({kind}{meaning}): {formula(rule)}.")
    if algebra.leftover:
        lines.append(f"Require {_leftover(algebra)}")
    text = f"Index sets: {sets}.\n" * bool(sets) + _shown("\n".join(lines), algebra)
    notes = {
        "[1:]": "A set followed by [1:] lacks its first member.",
        "[:-1]": "A set followed by [:-1] lacks its last member.",
        "[": "Indexed data are the columns of the same name in the files.",
    }
    return "\n".join([text, *(note for sign, note in notes.items() if sign in text)])


def formula(rule: Rule) -> str:
    total = " ".join(rule.terms)
    if rule.family.relation == "range":
        text = f"{rule.limits[0]} <= {total} <= {rule.limits[1]}"
    else:
        text = f"{total} {rule.family.relation.replace('==', '=')} {rule.limits[0]}"
    return _shown(text + _for_each(rule.loops))


def about(sheet: Sheet) -> str:
    columns = f" Gives {', '.join(sheet.columns)}." * bool(sheet.columns)
    return " ".join([f"Indexed by {', '.join(sheet.indexes)}.{columns}", *sheet.notes])


def model_page(model: LinearModel, algebra: Algebra) -> str:
    data = algebra.data
    sets = [f"{name} is {words.format_map(data.parameters)}." for name, words in data.sets.items()]
    constraints = [
        f"### {escape(rule.name)}\n\n{counted(len(rule.family.rows), 'row')}, of the kind "
        f"*{rule.family.kind}*: {MEANINGS[rule.family.kind]}.\n\n    {formula(rule)}"
        for rule in algebra.rules
    ]
    if algebra.leftover:
        constraints.append(f"### other\n\n{escape(_leftover(algebra))}")
    values = [[name, str(value)] for name, value in data.parameters.items()]
    files = [[f"data/{sheet.name}.csv", about(sheet)] for sheet in data.sheets]
    sections = {
        "Sets": _items(sets),
        "Parameters": table(["Name", "Value"], values) if values else "",
        "Tables": table(["File", "Contents"], files) if files else "",
        "Variables": _items([_decision(declared) for declared in algebra.declarations.values()]),
        "Objective": f"    {_shown(_objective(model, algebra))}",
        "Constraints": "\n\n".join(constraints),
    }
    parts = [f"## {title}\n\n{text}" for title, text in sections.items() if text]
    return "\n\n".join([f"# Mathematical model: {escape(model.name)}", *parts]) + "\n"


def _decision(declared: Declaration) -> str:
    member = declared.name + f"[{', '.join(declared.letters)}]" * bool(declared.letters)
    limits = [("at least", declared.lower), ("at most", declared.upper)]
    bounds = " and ".join(f"{words} {limit}" for words, limit in limits if limit != "None")
    domain: str = declared.group.domain
    if (domain, declared.lower, declared.upper) != ("binary", "0", "1"):
        domain += f", {bounds or 'of any sign'}"
    return f"Choose {member}{_for_each(declared.loops)}: {domain}."


def _objective(model: LinearModel, algebra: Algebra) -> str:
    return f"{model.sense.capitalize()} {' + '.join(objective_terms(model, algebra))}"


def _leftover(algebra: Algebra) -> str:
    return (
        f"{counted(len(algebra.leftover), 'other row')}, in no family: in each, the sum of "
        "coefficient * variable over its terms lies between lower and upper."
    )


def _for_each(loops: Loops) -> str:
    each = (
        f"({index}) in {over}" if "," in index else f"{index} in {over}" for index, over in loops
    )
    return f" for each {' and '.join(each)}" if loops else ""


def _items(lines: list[str]) -> str:
    return "\n".join(f"- {escape(line)}" for line in lines)


def _shown(code: str, algebra: Algebra | None = None) -> str:
    """Code as algebra; given `algebra`, with its parameters as placeholders."""
    parameters = algebra.data.parameters if algebra else {}

    def word(match: re.Match[str]) -> str:
        return (
            ""
            if match[0] == "model."
            else f"{{{match[0]}}}"
            if match[0] in parameters
            else match[0]
        )

    return _WORD.sub(word, code)
