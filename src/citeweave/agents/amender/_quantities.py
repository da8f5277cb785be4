"""The numbers of a saved model that can be changed, and the words that each goes by."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from citeweave.core.text import words

if TYPE_CHECKING:
    import pandas as pd

    from citeweave.optimization.keeping import Source

_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)")
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")
_SHORT_FORMS = {"max": "maximum", "min": "minimum", "qty": "quantity", "num": "number"}
_NO_NAME = re.compile(r"value|amount|quantity|qty|number|column_\d+|[\W\d_]+", re.IGNORECASE)
_DEEPEST = 3


class Entry(NamedTuple):
    labels: tuple[str, ...]
    value: float


@dataclass(frozen=True)
class Quantity:
    """A parameter, or a column of a table."""

    name: str
    """As `changes` takes it: `budget` or `plants.capacity`."""
    meaning: str
    own_words: frozenset[str]
    other_words: frozenset[str]
    """Its table's name and headings, which alone would not pick it out."""
    labels: Sequence[tuple[str, ...]]
    values: Sequence[float]
    is_nameless: bool = False
    """Whether its heading, such as `value` or a date, leaves its table or rows to name it."""

    def key(self, row: int) -> str:
        """One of its values as `changes` takes it."""
        labels = self.labels[row]
        if not labels and len(self.values) == 1:
            return self.name
        is_plain = labels and not re.search(r"""[,\]'"#]""", "".join(labels))
        if "." not in self.name or (is_plain and self.labels.count(labels) == 1):
            return f"{self.name}[{','.join(labels)}]"
        return f"{self.name}[#{row + 1}]"


@lru_cache(maxsize=2**16)
def terms(text: str) -> tuple[str, ...]:
    """
    >>> terms("maxUnit_costs of Week3")
    ('maximum', 'unit', 'cost', 'of', 'week', '3')
    """
    singular = (re.sub("ies$", "y", word) for word in words(_HUMPS.sub(" ", text)))
    return tuple(_SHORT_FORMS.get(word) or _PLURAL.sub("", word) for word in singular)


def quantities_of(source: "Source") -> list[Quantity]:
    stated = source.specification.parameters if source.specification else []
    found = []
    for name, value in source.parameters.items():
        meaning = next((one.meaning for one in stated if one.name == name), "")
        if entries := list(_entries(value)):
            labels, values = zip(*entries, strict=True)
            own = frozenset(terms(f"{name} {meaning}"))
            found.append(Quantity(name, meaning, own, frozenset(), labels, values))
    for table_name, table in source.problem.tables.items():
        frame = table.frame
        naming = _naming_columns(frame)
        rows = list(zip(*(map(str, frame[column]) for column in naming), strict=True))
        rows = rows or [()] * len(frame)
        others = frozenset(terms(" ".join([table_name, *map(str, naming)])))
        for column in frame.select_dtypes("number").columns.difference(naming, sort=False):
            held = [p for p in stated if p.table == table_name and column in p.columns]
            said = " ".join([str(column), *(f"{one.name} {one.meaning}" for one in held)])
            meaning = held[0].meaning if held else ""
            cells = frame[column].astype(float).tolist()
            name, own = f"{table_name}.{column}", frozenset(terms(said))
            is_nameless = bool(_NO_NAME.fullmatch(str(column)))
            own |= frozenset(terms(table_name) if is_nameless else ())
            found += [Quantity(name, meaning, own, others, rows, cells, is_nameless)] * bool(cells)
    return found


def _entries(value: Any, labels: tuple[str, ...] = ()) -> Iterator[Entry]:
    if type(value) in (int, float):
        yield Entry(labels, value)
    elif isinstance(value, dict | list) and len(labels) < _DEEPEST:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _entries(inner, (*labels, str(key)))


def _naming_columns(frame: "pd.DataFrame") -> list[str]:
    """The columns of text, and as many opening ones of whole numbers as it takes to name a row."""
    naming = {column for column in frame if frame[column].dtype.kind not in "iufb"}
    for column in frame.columns[:-1]:
        is_named = not frame.duplicated(list(naming)).any() if naming else len(frame) <= 1
        if is_named or frame[column].dtype.kind in "fb":
            break
        naming.add(column)
    return [column for column in frame.columns if column in naming]
