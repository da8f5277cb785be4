"""The numbers that a sentence states, and those that a parameter holds."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from citeweave.optimization.auditing._sizes import numbers_in
from citeweave.optimization.linear import Floats
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Parameter

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_MULTIPLES = {"twice": 2.0, "half": 0.5}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9}
_NUMBER = re.compile(
    r"(?<![\w.#])(?<![a-z]-)(?<!_\{)(?:"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d{1,2})?|\.\d+)"
    r"(?:/(?P<divisor>[1-9]\d?)\b)?(?![\d_]|st\b|nd\b|rd\b|th\b|-?d\b|\.\d)"
    rf"|(?P<word>(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_SMALL[1:10])})|{'|'.join(_WORDS)}"
    r"|twice|half)\b(?!-)"
    rf")(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?(?P<percent> ?\\?%| per ?cent)?",
    re.IGNORECASE,
)
_NOT_QUANTITIES = re.compile(
    r"^(?:Table \w+: )?\W*\d{1,3}[.)]\s|\(\d{1,2}\)|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d+"
    r"|\d\d?:\d\d|\d\d? ?[ap]\.?m\b|\(e\.g\.[^)]*\)|\b(?:for example|e\.g\.|for instance).*"
    r"|\b(?:in|of|for|by|year|since|until) (?:19|20)\d\d(?=[,.;:]| the\b| and\b|$)"
    r"|\b(?:tables?|figures?|fig\.|sections?|steps?|rules?|constraints?|columns?|rows?|no\.|ids?"
    r"|(?<!per )(?<!each )(?<!a )(?:weeks?|days?|months?|years?|quarters?|periods?|stages?|phases?"
    r"|shifts?|types?|grades?|levels?|products?|machines?|plants?|factory|factories|warehouses?"
    r"|projects?|jobs?|tasks?|items?|nodes?|sites?|options?|lines?|zones?|regions?|process"
    r"|customers?|suppliers?|stations?|routes?|groups?|class|city|depots?)"
    r"|numbered(?: from)?|indexed(?: from)?|label+ed) "
    r"[a-z]?\d{1,3}(?:(?:[-–.]|, | and | or | to | through |, and )\d{1,3})*"
    r"(?![\d%]|[,.]\d| (?:units|hours|tons|tonnes|kg|minutes)\b)",
    re.IGNORECASE,
)
_NAMED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+ \d{1,2}\b(?![,.]\d|%)")
_LIMIT = re.compile(
    r"(?:at (?:most|least)|(?:more|less|fewer) than|up to|exceed(?:s|ing)?|exactly|limited to"
    r"|(?:maximum|minimum|limit|budget|capacity) (?:of|is)|only)\W{1,3}$",
    re.IGNORECASE,
)


class Quantity(NamedTuple):
    text: str
    value: float
    readings: list[float]
    """The forms that a program might give it: 5% as 5, 0.05, 0.95 or 1.05."""
    is_limit: bool


def quantities(sentence: str) -> Iterator[Quantity]:
    masked = sentence
    for labels in (_NOT_QUANTITIES, _NAMED):
        masked = labels.sub(lambda label: "_" * len(label[0]), masked)
    for found in _NUMBER.finditer(masked):
        if found["digits"]:
            bare = float(found["digits"].replace(",", "")) / int(found["divisor"] or 1)
        else:
            words = re.split("[- ]", found["word"].casefold())
            bare = sum(_MULTIPLES.get(word) or _WORDS.get(word, 0) for word in words)
        value = bare * _SCALES.get((found["scale"] or "").lower(), 1)
        value /= 100 if found["percent"] else 1
        readings = [bare, value, value / 1e3, value / 1e6, value * 1e3, value * 1e6]
        if 0 < value < 1 or found["percent"]:
            readings += [1 - value, 1 + value, 100 * value, 100 - 100 * value]
        if value:
            readings += [1 / value, value * 60, value / 60]
        is_limit = bool(_LIMIT.search(masked[max(0, found.start() - 30) : found.start()]))
        yield Quantity(found[0], value, readings, is_limit)


def table_values(frame: pd.DataFrame) -> Floats:
    return frame.select_dtypes("number").to_numpy(dtype=float).ravel()


def values_of(stated: Parameter, problem: Problem, parameters: Mapping[str, Any]) -> Floats:
    if table := problem.tables.get(stated.table or ""):
        columns = [name for name in stated.columns if name in table.frame]
        return table_values(table.frame[columns] if columns else table.frame)
    return np.array(list(numbers_in(parameters.get(stated.name))))


def are_among(values: Floats, known: Floats) -> NDArray[np.bool_]:
    """To about seven digits."""
    with np.errstate(over="ignore"):
        return np.isin(values.astype(np.float32), known.astype(np.float32))
