"""CPLEX LP, with the square brackets that Gurobi allows in names."""

import math
import re
from itertools import pairwise

from citeweave.optimization.formats._draft import (
    OBJECTIVE,
    Draft,
    FormatError,
    limit,
    quoted,
    unsupported,
)
from citeweave.optimization.formats._names import unique

_NUMBER = r"(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?\d++)?+"
_LETTER = r"[^\s+\-*^<>=:\[\]−–≤≥×]"
_NAME = rf"(?![\d.,;/(]){_LETTER}(?:{_LETTER}++|\[[^\s\]:<>=]*+\])*+"
_LIMIT = rf"[+-]?\s*+(?:{_NUMBER}|(?i:inf(?:inity)?)(?!{_LETTER}))"
_RELATION = r"(?><=|=<|>=|=>|==|[<>=])"
_LABEL = r"[^\s:<>=]++[ \t]*+:"

_COMMENT = re.compile(r"\\\*(?:.*\*\\|(?:[^\\\n]*+\n)++[^\\\n]*\*\\)|\\.*")
# GLPK records the objective's constant in this comment and nowhere else.
_GLPK_CONSTANT = re.compile(rf"\\\* constant term = (-?{_NUMBER}) \*\\")
_HEADING = re.compile(
    r"""\n[ \t]*+(?:
    (?P<minimize>min(?:imi[sz]e|imum)?) | (?P<maximize>max(?:imi[sz]e|imum)?)
    | (?P<rows>subject[ \t]+to:?|such[ \t]+that|s\.t\.|st\.?
        |lazy[ \t]+constraints(?:[ \t]+[123](?=[ \t]*\n))?|user[ \t]+cuts)
    | (?P<bounds>bounds?) | (?P<other>general[ \t]+constraints|pwlobj)
    | (?P<integers>gen(?:erals?)?|integers?) | (?P<binaries>bin(?:ary|aries)?)
    | (?P<semi>semi-continuous|semis?) | (?P<sos>sos[12]?) | (?P<end>end)
    )(?!\S)(?![ \t]*+(?:[:<>=]|free\b))""",
    re.IGNORECASE | re.VERBOSE,
)
_OBJECTIVE_LABEL = re.compile(r"\s*+[^\n:<>=]*+:")
_TERM = re.compile(rf"(?=\S)([+\-\s]*+)({_NUMBER})?+\s*+(?:(?<=[\d.\s])\*\s*+)?({_NAME})?\s*+|\S")
_ROW = re.compile(
    rf"\s*+(?:([^\n:<>=]++):)?\s*+(?:({_LIMIT})\s*+({_RELATION}))?([^:<>=]*+)({_RELATION})"
    rf"\s*+({_LIMIT})(?=[ \t]*+(?:\n|\Z)|[ \t]++{_LABEL})"
)
_BOUND = re.compile(
    rf"\s*+(?:({_LIMIT})\s*+({_RELATION})\s*+)?({_NAME})"
    rf"(?:[ \t]++((?i:free))|\s*+({_RELATION})\s*+({_LIMIT}))?(?!\S)"
)
_WHOLE_NAME = re.compile(_NAME)
_DIVISION = re.compile(r"(.*)/[\d.]+")
_VISIBLE = re.compile(r"\S+")
_PRODUCT = re.compile(r"[\[^]|\w\s*\*\s*[^\W\d]")


def read_lp(text: str) -> Draft:
    # The added line makes each heading follow a line break, and numbers the rest from one.
    draft = _Reader("\n" + _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)).read()
    if constant := _GLPK_CONSTANT.search(text):
        draft.offset = draft.offset or float(constant[1])
    return draft


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.draft = Draft()
        self.binaries: list[int] = []
        self.freed = ""

    def read(self) -> Draft:
        text, draft = self.text, self.draft
        headings = list(_HEADING.finditer(text))
        self._check_outline(headings)
        for heading, following in pairwise(headings):
            self._section(heading, heading.end(), following.start())
        for column in self.binaries:
            draft.lower[column] = max(draft.lower.get(column, 0.0), 0.0)
            draft.upper[column] = min(draft.upper.get(column, 1.0), 1.0)
        self._check_divisions()
        if self.freed:
            draft.notes.append(
                f"{quoted(self.freed)} has an upper bound and is then called free. Like any other "
                "such variable it kept the bound, as CBC intends. Some solvers would drop it."
            )
        draft.rows = unique(draft.rows)
        return draft

    def _check_divisions(self) -> None:
        """`x/2` is a legal name, but a slip where `x` is a variable too."""
        names = self.draft.columns
        divisions = [found for n in names if "/" in n and (found := _DIVISION.fullmatch(n))]
        if slip := next((found[0] for found in divisions if found[1] in names), ""):
            raise self._malformed(self.text.find(slip), "no division: write x/2 as 0.5 x")
        if divisions:
            self.draft.notes.append(
                f"{quoted(divisions[0][0])} was read as a name, since LP files have no division."
            )

    def _check_outline(self, headings: list[re.Match[str]]) -> None:
        text, kinds = self.text, [heading.lastgroup for heading in headings]
        if (
            not kinds
            or kinds[0] not in ("minimize", "maximize")
            or text[: headings[0].start()].strip()
        ):
            if re.search(r"^\s*(?:min|max)\w*\s*:", text, re.I | re.M) and ";" in text:
                raise FormatError(
                    "This is lp_solve's LP format, not CPLEX's. "
                    "Convert it with `lp_solve -parse FILE -wfmps model.mps`."
                )
            raise self._malformed(0, "Minimize or Maximize, to begin an LP file")
        if "end" not in kinds:
            raise FormatError("There is no End, so the file may be cut short. If not, add End.")
        end = headings[kinds.index("end")].end()
        if text[end:].strip():
            raise self._malformed(end, "nothing after End")
        if {"minimize", "maximize"} & set(kinds[1:]) or re.match(
            r"\s*multi-objectives", text[headings[0].end() :][:99], re.I
        ):
            raise unsupported("several objectives")

    def _section(self, heading: re.Match[str], start: int, end: int) -> None:
        kind = heading.lastgroup
        if kind in ("minimize", "maximize"):
            self.draft.sense = "maximize" if kind == "maximize" else "minimize"
            label = _OBJECTIVE_LABEL.match(self.text, start, end)
            self.draft.offset = self._terms(OBJECTIVE, label.end() if label else start, end)
        elif kind == "rows":
            self._rows(start, end)
        elif kind == "bounds":
            self._bounds(start, end)
        elif kind in ("integers", "binaries"):
            columns = self._listed(start, end)
            self.draft.integers.update(columns)
            self.binaries += columns if kind == "binaries" else []
        elif self.text[start:end].strip():
            what = {"semi": "semi-continuous variables", "sos": "special ordered sets (SOS)"}
            section = f"a section of {heading[0].strip()}"
            raise unsupported(what.get(kind or "", section), self._line(start))

    def _terms(self, row: int, start: int, end: int) -> float:
        """Store the terms of a sum, and return its constant."""
        draft, columns, constant = self.draft, self.draft.columns, 0.0
        for count, term in enumerate(_TERM.finditer(self.text, start, end)):
            signs, digits, name = term.groups()
            if not (digits or name) or (count and not signs) or (not name and "*" in term[0]):
                if _PRODUCT.search(self.text, max(start, term.start() - 2), term.end() + 2):
                    what = "a quadratic objective" if row == OBJECTIVE else "quadratic constraints"
                    raise unsupported(what, self._line(term.start()))
                raise self._malformed(term.start(), "a term such as + 2.5 x")
            value = float(digits) if digits else 1.0
            if signs.count("-") % 2:
                value = -value
            if name:
                draft.entry_rows.append(row)
                draft.entry_columns.append(columns.setdefault(name, len(columns)))
                draft.entry_values.append(value)
            else:
                constant += value
        return constant

    def _rows(self, start: int, end: int) -> None:
        draft = self.draft
        while found := _ROW.match(self.text, start, end):
            label, left, left_relation, _, relation, right = found.groups()
            row = len(draft.rows)
            constant = self._terms(row, *found.span(4))
            lower, upper = self._limits(start, left, left_relation, relation, right)
            if not math.isfinite(constant):
                raise self._malformed(start, "a finite constant")
            draft.rows.append((label or "").strip() or f"R{row + 1}")
            draft.row_lower.append(-math.inf if lower is None else lower - constant)
            draft.row_upper.append(math.inf if upper is None else upper - constant)
            start = found.end()
        if rest := self.text[start:end].strip():
            if re.match(r"[^<>=]*=\s*[01]\s*<?->", rest):
                raise unsupported("indicator constraints", self._line(start))
            raise self._malformed(start, "a row such as `name: x + 2 y <= 5`, ending in a number")

    def _bounds(self, start: int, end: int) -> None:
        draft = self.draft
        while found := _BOUND.match(self.text, start, end):
            left, left_relation, name, free, relation, right = found.groups()
            if not (left or free or right):
                break
            lower, upper = self._limits(start, left, left_relation, relation, right)
            column = draft.columns.setdefault(name, len(draft.columns))
            if free:
                # CBC writes `x <= 4` and then `x Free` for a variable with no lower bound.
                lower = -math.inf
                if draft.upper.get(column, math.inf) < math.inf:
                    self.freed = self.freed or name
            if lower is not None:
                draft.lower[column] = lower
            if upper is not None:
                draft.upper[column] = upper
            start = found.end()
        if self.text[start:end].strip():
            raise self._malformed(start, "a bound such as `0 <= x <= 5` or `x free`")

    def _limits(
        self, at: int, left: str | None, left_relation: str, relation: str, right: str | None
    ) -> tuple[float | None, float | None]:
        """The lower and upper limits that `left <= ... <= right` states, either way round."""
        lower = upper = None
        if right:
            value = limit("".join(right.split()))
            lower, upper = None if "<" in relation else value, None if ">" in relation else value
        if left:
            value = limit("".join(left.split()))
            gives_lower, gives_upper = ">" not in left_relation, "<" not in left_relation
            if (gives_lower and lower is not None) or (gives_upper and upper is not None):
                raise self._malformed(at, "two signs that point the same way")
            lower, upper = value if gives_lower else lower, value if gives_upper else upper
        return lower, upper

    def _listed(self, start: int, end: int) -> list[int]:
        columns, listed = self.draft.columns, []
        for word in _VISIBLE.finditer(self.text, start, end):
            name = word[0]
            if name not in columns and (name[-1] in ",;" or not _WHOLE_NAME.fullmatch(name)):
                raise self._malformed(word.start(), "variables' names, with spaces between")
            listed.append(columns.setdefault(name, len(columns)))
        return listed

    def _line(self, at: int) -> int:
        word = _VISIBLE.search(self.text, at)
        return self.text.count("\n", 0, word.start() if word else at)

    def _malformed(self, at: int, expected: str) -> FormatError:
        word = _VISIBLE.search(self.text, at)
        shown = self.text[word.start() : word.start() + 200].partition("\n")[0] if word else ""
        return FormatError(f"Cannot read {quoted(shown)}. Expected {expected}.", self._line(at))
