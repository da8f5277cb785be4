"""formulation.tex: sets, parameters, variables, the objective and the constraints."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from citeweave.core.text import counted
from citeweave.export.tex_fonts import FONTS, declarations
from citeweave.optimization.keeping import Source
from citeweave.optimization.linear import Axis, Group, LinearModel
from citeweave.optimization.reporting._glossary import Glossary, index_names, is_flat
from citeweave.optimization.reporting.formulation._declaring import BOUNDS
from citeweave.optimization.reporting.formulation._formulas import Formula, formulas
from citeweave.optimization.reporting.formulation._maths import Maths
from citeweave.optimization.reporting.formulation._terms import Symbol
from citeweave.optimization.reporting.formulation._tracing import OBJECTIVE, trace
from citeweave.optimization.reporting.formulation._typesetting import (
    between,
    member,
    name_of,
    objective_of,
    prose,
    row_of,
)
from citeweave.optimization.specification import Family, IndexSet, Objective, Parameter, Part

_FLAT_ROWS, _FLAT_VARIABLES, _FIRST_ROWS, _CODE_LINES = 200, 100, 4, 8


def formulation(model: LinearModel, source: Source | None) -> str:
    body = "\n".join(_Document(model, source).blocks())
    preamble = files(__package__).joinpath("preamble.tex").read_text("utf-8")
    return (
        "% Run pdflatex, or xelatex for text that is not in Latin letters.\n"
        f"{preamble.replace('%FONTS', FONTS)}{declarations(body)}\n"
        f"\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


class _Document:
    def __init__(self, model: LinearModel, source: Source | None) -> None:
        self.model, self.source = model, source
        self.glossary, self.maths = Glossary(source), Maths()
        self.cited: dict[int, str] = {}
        self.traced = trace(source.program) if source else {}

    def blocks(self) -> Iterator[str]:
        model, source = self.model, self.source
        # These are set first, to learn which names need explaining.
        mathematics = [*self._variables(), *self._objective(), *self._constraints()]
        title = prose(source.problem.name if source else model.name, 80)
        yield rf"{{\raggedright\LARGE {title}\par}}\medskip"
        yield f"It has {counted(len(model.variables), 'variable')}"
        yield f"and {counted(len(model.rows), 'constraint')}."
        if source:
            yield r"Code derived the formulas from \texttt{model.py}, the program that was run."
        if source and source.specification:
            yield "The meanings are a chat model's reading of the sentences in quotation marks."
        yield from self._data()
        yield from mathematics
        yield r"\section{The sentences behind the names}" * bool(self.cited)
        yield from _quotations(dict(sorted(self.cited.items())))

    def _entry(self, title: str, part: Part | Objective | None, *facts: str) -> Iterator[str]:
        sentences = self.glossary.numbered(part)
        # The objective and each family are read against their words. The rest only point to them.
        is_quoted = isinstance(part, Objective | Family)
        if sentences and not is_quoted:
            self.cited |= sentences
            facts = (*facts, f"see sentence {', '.join(map(str, sentences))}")
        meaning = prose(part.meaning.rstrip(".")) if part else ""
        said = " ".join(f"{text[0].upper()}{text[1:]}." for text in (meaning, *facts) if text)
        yield rf"\entry{{{title}}}{{{said}}}"
        yield from _quotations(sentences if is_quoted else {})

    def _data(self) -> Iterator[str]:
        stated = self.source.specification if self.source else None
        used = {n: s for s, n in self.maths.names.items() if s.kind != "variable"}
        sections: dict[str, Sequence[IndexSet | Parameter]] = (
            {"Sets": stated.sets, "Parameters": stated.parameters} if stated else {}
        )
        for title, parts in sections.items():
            yield rf"\section{{{title}}}" * bool(parts)
            for part in parts:
                yield from self._entry(f"${name_of(part.name)}$", part, self._origin(part))
                if symbol := used.pop(part.name, None):
                    yield from self._definition(symbol)
        title = "Other names in the formulas" if stated else "Sets and parameters"
        yield rf"\section{{{title}}}" * bool(used)
        for name, symbol in used.items():
            yield from self._entry(f"${name_of(name)}$", None, self._given(symbol))
            yield from self._definition(symbol)

    def _origin(self, part: IndexSet | Parameter) -> str:
        if part.table:
            columns = ", ".join(map(prose, part.columns))
            return rf"from the table \texttt{{{prose(part.table)}}}" + f" ({columns})" * bool(
                columns
            )
        if isinstance(part, IndexSet):
            return f"its members are {prose(', '.join(part.members), 200)}" * bool(part.members)
        return self._value(part.name)

    def _given(self, symbol: Symbol) -> str:
        if symbol.definition.startswith("parameters["):
            return self._value(symbol.name)
        return "a table" * (symbol.kind == "table")

    def _value(self, name: str) -> str:
        if not self.source or name not in self.source.parameters:
            return ""
        value = json.dumps(self.source.parameters[name], ensure_ascii=False)
        return f"its value is {prose(value, 200)}"

    def _definition(self, symbol: Symbol) -> Iterator[str]:
        lines = symbol.definition.splitlines()
        inputs = [f"{kind}[{symbol.name!r}]" for kind in ("parameters", "tables")]
        if lines and symbol.definition not in inputs:
            shown = [r"\ " * (len(line) - len(line.lstrip())) + prose(line, 240) for line in lines]
            shown[_CODE_LINES:] = [r"\dots"] * (len(shown) > _CODE_LINES)
            text = (
                "\\par ".join(shown)
                .replace("'", r"\textquotesingle{}")
                .replace("(", r"(\allowbreak{}")
            )
            yield rf"\code{{{'= ' * (len(lines) == 1)}{text}}}"
        if default := self.maths.defaults.get(symbol):
            yield rf"\remark{{Where it has no entry, it is ${default}$.}}"

    def _variables(self) -> Iterator[str]:
        axis = self.model.variables
        yield r"\section{Variables}"
        if not self.source or is_flat(axis):
            domains = [
                f"${self._domain(member(axis, at), slice(at, at + 1))[0]}$"
                for at in range(min(len(axis), _FLAT_VARIABLES))
            ]
            yield rf"\indented{{0pt}}{{{'; '.join(domains)}.}}"
            yield from _rest(len(axis) - len(domains), "variable")
            return
        for group, span in axis.spans():
            part = self.glossary.variables.get(group.name)
            sets = part.over if part and part.over else index_names(group, part, ())
            count = f"there are {group.size:,}, indexed by {prose(', '.join(sets))}"
            domain, fact = self._domain(name_of(group.name), span)
            yield from self._entry(f"${domain}$", part, count * bool(group.keys), fact)
            if fact:
                bounds = self.traced.get(BOUNDS + group.name, [])
                yield from map(_set, formulas(self.maths, bounds, set()))

    def _domain(self, name: str, span: slice) -> tuple[str, str]:
        """As it was built, and a remark if its members differ."""
        axis, integer = self.model.variables, self.model.integer[span]
        if not len(integer):
            return name, ""
        lower, upper = float(axis.lower[span].min()), float(axis.upper[span].max())
        own = np.count_nonzero((axis.lower[span] != lower) | (axis.upper[span] != upper))
        facts = [f"tighter bounds hold for {own:,} of them"] * bool(own)
        facts += ["some are whole numbers"] * bool(integer.any() and not integer.all())
        remark = " and ".join(facts) + r": see \texttt{model.lp}" * bool(facts)
        if integer.all() and (lower, upper) == (0, 1):
            return rf"{name} \in \{{0,1\}}", remark
        return between(lower, name, upper) + r"\text{, whole}" * bool(integer.all()), remark

    def _objective(self) -> Iterator[str]:
        model = self.model
        yield r"\section{Objective}"
        yield from self._entry(
            rf"\textbf{{{model.sense[:-3].title()}ise}}", self.glossary.objective
        )
        built_from = _groups(model.variables, model.cost.nonzero()[0]) if self.traced else set()
        found = formulas(self.maths, self.traced.get(OBJECTIVE, []), built_from, is_objective=True)
        yield from map(_set, found or [Formula(objective_of(model), "")])

    def _constraints(self) -> Iterator[str]:
        rows = self.model.rows
        yield r"\section{Constraints}" * bool(rows.groups)
        if not self.source or is_flat(rows):
            shown = range(min(len(rows), _FLAT_ROWS))
            yield from map(self._row, shown)
            yield from _rest(len(rows) - len(shown), "constraint")
            return
        for group, span in rows.spans():
            yield from self._family(group, span)

    def _family(self, group: Group, span: slice) -> Iterator[str]:
        matrix, part = self.model.matrix, self.glossary.families.get(group.name)
        title = rf"\textbf{{{prose(group.name, 80)}}} ({counted(group.size, 'row')})"
        yield from self._entry(title, part)
        columns = matrix.indices[matrix.indptr[span.start] : matrix.indptr[span.stop]]
        built_from = _groups(self.model.variables, columns)
        if found := formulas(self.maths, self.traced.get(group.name, []), built_from):
            yield from map(_set, found)
        elif group.size:
            first = range(span.start, min(span.stop, span.start + _FIRST_ROWS))
            which = f"the first {len(first)} rows" if len(first) < group.size else "its rows"
            yield rf"\remark{{No general formula could be derived, so here are {which} as built.}}"
            yield from map(self._row, first)

    def _row(self, row: int) -> str:
        return _set(Formula(row_of(self.model, row), f"({member(self.model.rows, row)})"))


def _quotations(sentences: dict[int, str]) -> Iterator[str]:
    return (rf"\sentence{{{n}}}{{{prose(text, 700)}}}" for n, text in sentences.items())


def _set(formula: Formula) -> str:
    return rf"\formula{{{formula.body}}}{{{formula.conditions}}}"


def _rest(count: int, noun: str) -> Iterator[str]:
    if count:
        yield rf"\par\medskip See \texttt{{model.lp}} for {counted(count, f'more {noun}')}."


def _groups(axis: Axis, positions: NDArray[np.integer]) -> set[str]:
    is_used = np.zeros(len(axis), dtype=bool)
    is_used[positions] = True
    return {group.name for group, span in axis.spans() if is_used[span].any()}
