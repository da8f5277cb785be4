"""A layout with a domain for each column, and the rules among them."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from citeweave.coding.attacking._bounds import inequalities, plain
from citeweave.coding.attacking._constants import constants_in
from citeweave.coding.attacking.domains import (
    Choices,
    Domain,
    Facts,
    Hints,
    Numbers,
    Texts,
    grade_by,
    mend_by,
    shared,
)
from citeweave.coding.attacking.streams._inference import infer_layout
from citeweave.coding.attacking.streams._layout import Case, Count, Line, Place, Row, rows_of
from citeweave.coding.attacking.streams._naming import CASES, column_facts, name_columns, section
from citeweave.coding.attacking.streams._rules import Rules
from citeweave.coding.task import Task

_MOST_TOKENS = 5000
_MOST_ROWS = 300


class Format:
    def __init__(self, task: Task, sources: Iterable[str]) -> None:
        self.prose = prose = plain(task.statement)
        examples = [rows_of(str(example.input)) for example in task.examples]
        examples = [rows for rows in examples if len(rows) <= _MOST_ROWS] or examples
        self.layout = layout = infer_layout(examples, prose)
        parsed = [layout.parse(rows) or [] for rows in examples]
        self.cases = [case for cases in parsed for case in cases]
        self._kinds = {place: self._kind_of(place) for place in layout.places()}
        for case in self.cases:
            self._convert(case)
        samples = {CASES: list(map(len, parsed))} if layout.cases else {}
        samples |= {
            p: [v for c in self.cases for v in layout.values(c, p)] for p in layout.places()
        }
        bounds = inequalities(section(prose, "input", "constraints"))
        names = name_columns(prose, bounds, layout, samples)
        facts = column_facts(prose, bounds, names, layout, samples)
        self.counted = list(dict.fromkeys(count.place for count in layout.counts()))
        for place in self.counted:
            facts[place].low = (
                min([1, *samples[place]]) if facts[place].low is None else facts[place].low
            )
        self._widths = {at: self._widths_by_tag(at) for at in range(len(layout.lines))}
        hints = Hints(prose, constants_in(section(prose, "").partition("\nExample")[0], sources))
        self.domains = {p: self._domain(p, samples[p], facts[p], hints) for p in layout.places()}
        self.most_cases = int(facts.get(CASES, Facts()).high or 10**6) if layout.cases else 1
        rules = Rules(layout, self.domains, facts, self.cases, prose)
        self._rules = shared([*rules.implied(), *rules.stated(bounds, names)], self.cases)
        limited = {names.get(b.small.name or "") for b in bounds}
        self.bounded = all(
            domain.bounded or place in limited or self._kinds[place] is str
            for place, domain in self.domains.items()
        ) and bool(names)

    def parse(self, text: str) -> list[Case] | None:
        cases = self.layout.parse(rows_of(text))
        try:
            return cases and [self._convert(case) for case in cases]
        except ValueError:
            return None

    def grade(self, case: Case) -> float:
        for at, widths in self._widths.items():
            if widths and any(widths.get(row[0]) != len(row) for row in case[at]):
                return 0.0
        parts = (
            min(
                min(map(domain.grade, self.layout.values(case, place)), default=1.0)
                for place, domain in self.domains.items()
            )
            if self.domains
            else 1.0
        )
        return parts and parts * grade_by(self._rules, case)

    def fit(self, case: Case, rng: Random, daring: float, most: int) -> Case:
        """A copy in which counts are at most `most`, and everything else agrees with them."""
        for _ in range(3):  # restoring a rule may change a count
            fitted: Case = []
            for line, rows in zip(self.layout.lines, case, strict=True):
                fitted.append(self._rows(line, rows, fitted, rng, daring, most))
            case = fitted
            counts = [self.layout.values(case, place) for place in self.counted]
            for _ in range(2):
                mend_by(self._rules, case, rng, daring)
            if counts == [self.layout.values(case, place) for place in self.counted]:
                break
        return case

    def _rows(
        self, line: Line, rows: list[Row], case: Case, rng: Random, daring: float, most: int
    ) -> list[Row]:
        at = len(case)

        def token(row: Row, index: int) -> Any:
            place = (at, min(index, line.head))
            domain = self.domains[place]
            value = domain.mend(row[index] if index < len(row) else domain.fresh(rng), rng, daring)
            if place in self.counted and isinstance(domain, Numbers) and value > most:
                value = domain.mend(max(rng.randint(1, most), domain.low or 0), rng, daring)
            return "".join(value.split()) or domain.samples[0] if isinstance(value, str) else value

        def fitted(row: Row) -> Row:
            head = [token(row, index) for index in range(line.head)]
            width = self._widths[at].get(head[0]) if self._widths[at] else None
            width = width or line.width(case, head + row[line.head :]) or int(line.tail == "any")
            width = min(width, _MOST_TOKENS // max(times, 1) + line.head)
            return head + [token(row, index) for index in range(line.head, width)]

        times = 1 if line.times is None else max(len(rows), 1)
        times = min(line.times.of(case), _MOST_TOKENS) if isinstance(line.times, Count) else times
        return [fitted(rows[index] if index < len(rows) else []) for index in range(times)]

    def _convert(self, case: Case) -> Case:
        for place, kind in self._kinds.items():
            for row, at in self.layout.cells(case, place):
                row[at] = kind(row[at])
        return case

    def _kind_of(self, place: Place) -> type:
        tokens = [token for case in self.cases for token in self.layout.values(case, place)]
        if any(count.place == place for count in self.layout.counts()):
            return int
        if not all(
            re.fullmatch(r"-?(0|[1-9]\d{0,18})(\.\d+)?", token, re.ASCII) for token in tokens
        ):
            return str
        if any("." in token for token in tokens):
            return float
        alone = self.layout.lines[place[0]].head == 1 and max(map(len, tokens), default=0) > 2
        spelled = re.search(
            r"\b(string|characters|digits)\b", section(self.prose, "input", "constraints")
        )
        return str if alone and spelled and self._looks_spelled(place) else int

    def _looks_spelled(self, place: Place) -> bool:
        """Whether digits are a string: all 0 and 1, or as long as an earlier number says."""
        return all(
            set(token) <= set("01")
            or any(str(len(token)) in rows[0] for rows in case[: place[0]] if rows)
            for case in self.cases
            for token in self.layout.values(case, place)
        )

    def _widths_by_tag(self, at: int) -> dict[Any, int]:
        """In a list of commands, the first token says how many follow."""
        line = self.layout.lines[at]
        if not (line.tail == "any" and line.head and line.times):
            return {}
        pairs = dict.fromkeys((row[0], len(row)) for case in self.cases for row in case[at])
        return dict(list(pairs)) if len(pairs) == len(dict(list(pairs))) else {}

    def _domain(self, place: Place, samples: Sequence[Any], facts: Facts, hints: Hints) -> Domain:
        kind, repeats = self._kinds[place], self.layout.repeats(place)
        options = list(dict.fromkeys(samples))
        if self._widths[place[0]] and place[1] == 0:
            return Choices(options)
        if kind is not str:
            return Numbers(samples, facts, hints, whole=kind is int, inside=repeats)
        words = set(re.findall(r"\w+|\S", section(self.prose, "input")))
        if (
            repeats
            and len(options) < len(samples)
            and words.issuperset(options)
            and self.layout.lines[place[0]].head > 1
        ):
            return Choices(options)
        return Texts(samples, facts, hints, inside=repeats)
