"""The answer as a whole, with the model in brief and what to do next."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from citeweave.core.optima import Candidate, Finding
from citeweave.core.text import counted
from citeweave.core.wording import bullets, code, listed, words
from citeweave.optimization.keeping import Source, is_named
from citeweave.optimization.reporting._decisions import decisions, limits
from citeweave.optimization.reporting._glossary import is_flat
from citeweave.optimization.reporting._obstacles import conflict_section, unbounded_section
from citeweave.optimization.reporting._outcome import candidates_section, findings_section, outcome
from citeweave.optimization.reporting._solved import Limit, Solved

BRIEF, FULL = 10, 60
"""The rows to a table in the answer, and in report.md."""
_FILES = {
    "report.md": "this answer at more length",
    "solution": "the decisions",
    "constraints.csv": "the room left in each limit",
    "conflict.csv": "",
    "formulation.tex": "the mathematics",
    "model.py": "",
    "model.lp": "",
    "model.mps": "",
}


def explanation(
    solved: Solved,
    dearest: Sequence[Limit],
    findings: Sequence[Finding],
    candidates: Sequence[Candidate],
    most: int,
) -> Iterator[str]:
    yield from outcome(solved, findings, candidates)
    if solved.values is not None:
        yield from decisions(solved, solved.values, most)
        yield from limits(solved, dearest, most * 4 // 5)
    elif solved.status == "infeasible":
        yield from conflict_section(solved, most * 4 // 5)
    elif solved.status == "unbounded":
        yield from unbounded_section(solved, most)
    yield from _model(solved, most)
    yield from findings_section(findings, 2 * most)
    yield from candidates_section(candidates)


def _model(solved: Solved, most: int) -> Iterator[str]:
    model, glossary = solved.model, solved.glossary
    yield "## The model"
    whole = int(model.integer.sum())
    kind = (
        ", all whole numbers,"
        if whole == len(model.variables)
        else f", {whole:,} of them whole numbers,"
    )
    yield (
        f"It {'minimises' if model.sense == 'minimize' else 'maximises'} over "
        f"{counted(len(model.variables), 'variable')}{kind * bool(whole)} with "
        f"{counted(len(model.rows), 'constraint')}."
    )
    if not solved.source or is_flat(model.rows) or not model.rows.groups:
        return
    lines = []
    for group in model.rows.groups[: 2 * most]:
        line = f"{code(group.name)} ({group.size:,})"
        if part := glossary.families.get(group.name):
            line += f": {words(part.meaning)}"
            if most > BRIEF:
                line += "".join(f" “{words(each, 600)}”" for each in glossary.sentences(part))
        lines.append(line)
    if not glossary.families:
        yield f"The constraints are {listed(lines, len(model.rows.groups))}."
    else:
        rest = len(model.rows.groups) - len(lines)
        yield bullets(lines + [f"{rest:,} more, in formulation.tex"] * (rest > 0))


def next_steps(
    source: Source | None, folder: Path, names: Sequence[str], omissions: Sequence[str]
) -> Iterator[str]:
    yield "## Files"
    written = {name.partition("/")[0] for name in names}
    files = [
        code(name + "/" * ("." not in name)) + f" ({what})" * bool(what)
        for name, what in _FILES.items()
        if name in written
    ]
    yield " ".join([f"{code(str(folder))} holds {listed(files)}.", *map(words, omissions)])
    if source is None:
        yield "To change a number, edit a copy of `model.lp` and give that to `citeweave optimize`."
        return
    example = _example(source)
    editable = ["`parameters.json`"] * bool(source.parameters)
    editable += ["the tables in `data/`"] * bool(source.problem.tables)
    edit = f"edit {' or '.join(editable) or '`model.py`'}"
    how = f"{edit}, or set a number as here" if example else f"{edit} and run"
    yield f"To solve again with no chat model, {how}:"
    command = ["citeweave", "optimize", str(folder), *(["--set", example] if example else [])]
    yield code(shlex.join(command))


def _example(source: Source) -> str | None:
    """A setting that works as it stands, since it repeats today's value."""
    stated = [each.name for each in source.specification.parameters] if source.specification else []
    for name in (*stated, *source.parameters):
        value = source.parameters.get(name) if is_named(name, source.program) else None
        if isinstance(value, dict) and value:
            key, value = next(iter(value.items()))
            name = f"{name}[{key}]"
        if type(value) in (int, float) and re.fullmatch(r"\w+(\[[\w -]+\])?", name):
            return f"{name}={value}"
    for name, table in source.problem.tables.items():
        frame = table.frame
        numeric = frame.iloc[:1, 1:].select_dtypes("number").dropna(axis=1)
        if not numeric.empty and re.fullmatch(r"[\w -]+", str(column := numeric.columns[-1])):
            first = frame.iloc[:, 0]
            is_name = first.is_unique and re.fullmatch(r"\w[\w -]*", str(first.iloc[0]))
            return (
                f"{name}.{column}[{first.iloc[0] if is_name else '#1'}]={numeric[column].iloc[0]}"
            )
    return None
