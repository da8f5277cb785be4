"""Text divided by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from citeweave.core.errors import InputError
from citeweave.core.files.decoding import decode, is_binary
from citeweave.core.tables._numbers import is_number
from citeweave.core.tables._table import MAX_FILE_BYTES, Grid, Row, check_size

# In a tie the earlier wins: a comma is the likeliest to be part of a value.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(?:<[?!]|<(?:html|table)|%PDF|\{\s*"|\[\s*[\[{]|\{\\rtf)', re.I)
_OPENING = 1 << 18
_SAMPLE_ROWS = 60


def read_delimited(data: bytes, place: str) -> Grid:
    text, notes = decode(data)
    if is_binary(text[:16_384]) or _OTHER_FORMAT.match(text) or data.startswith(b"\x1f\x8b"):
        raise InputError(f"{place} is not a table of text or a workbook. Save it as CSV or .xlsx.")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = _separator(text[:_OPENING])
    if separator == " ":
        text = re.sub(r"(?m) +(?=\r?$)", "", text)
        notes.append("spaces were taken to divide the columns")
    check_size(place, text.count(separator) + max(text.count("\n"), text.count("\r")))
    grid = Grid(place, [], [], separator, not text.endswith(("\n", "\r")), notes)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    try:
        _fill(grid, text)
    except InputError:
        # Padding after a quoted cell is harmless, and tabs need no quotation marks at all.
        unpadded = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text)
        is_bare = separator == "\t" and unpadded == text
        _fill(grid, unpadded, quotes=not is_bare)
        if is_bare:
            notes.append("quotation marks were taken as part of the text")
    return grid


def _fill(grid: Grid, text: str, *, quotes: bool = True) -> None:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=grid.separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    rows: list[Row] = []
    lines, line = [], 1
    try:
        for row in reader:
            rows.append(tuple(row))  # which the garbage collector then leaves alone
            lines.append(line)
            if reader.line_num > line + 1 and _holds_rows(row, grid.separator):
                raise csv.Error
            line = reader.line_num + 1
    except csv.Error:
        raise grid.error(
            line, "a quotation mark is not closed; close it, or double it if it is part of the text"
        ) from None
    grid.rows, grid.lines = rows, lines


def _holds_rows(row: list[str], separator: str) -> bool:
    """Whether two stray quotation marks have made one cell of the rows between them."""
    inner = [line for cell in row for line in cell.splitlines()[1:-1]]
    cut = [line.split(separator) for line in inner]
    return bool(cut) and all(len(c) == len(row) > 1 and any(map(is_number, c)) for c in cut)


def _separator(opening: str) -> str:
    """The one that divides the most rows alike."""
    samples = {separator: list(_sample(opening, separator)) for separator in _SEPARATORS}
    best = max(_SEPARATORS, key=lambda separator: _agreement(samples[separator]))
    share, rows = _agreement(samples[best]), samples[best]
    if best == "," and share:
        # Under a heading of its own, a column of 1,5 and 2,25 is one column.
        is_single = len(rows[0]) == 1 and " " not in rows[0][0] and not is_number(rows[0][0])
        is_single &= all(len(row) < 3 and is_number(",".join(row)) for row in rows[1:])
        return ";" if is_single else ","
    if share >= 0.5 and (len(rows[0]) > 1 or " " in rows[0][0] or _has_gap(opening)):
        return best
    if share and len(rows[0]) > 1:
        return best
    spaced = [line.split() for line in opening.splitlines()[:_SAMPLE_ROWS] if line.strip()]
    is_even = len(spaced) > 1 and len({len(row) for row in spaced}) == 1 and len(spaced[0]) > 1
    has_numbers = all(is_number(row[-1]) for row in spaced[1:])
    return " " if is_even and has_numbers and '"' not in opening else ","


def _has_gap(opening: str) -> bool:
    return any(not line.strip(_SEPARATORS + " ") for line in opening.splitlines()[1:5])


def _sample(opening: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True
    )
    try:
        yield from islice((row for row in reader if "".join(row).strip()), _SAMPLE_ROWS)
    except csv.Error:
        return


def _agreement(rows: list[list[str]]) -> float:
    """The share of rows that are divided at all, and then of those that are divided alike."""
    # A quotation mark inside a cell shows that the wrong separator has cut a quoted one.
    sizes = Counter(len(row) for row in rows if len(row) > 1 and not _is_torn(row))
    if not sizes:
        return 0.0
    return (sizes.total() + sizes.most_common(1)[0][1]) / (2 * len(rows))


def _is_torn(row: list[str]) -> bool:
    return any(re.search(r'[,;\t|]"[^"]*$', cell) for cell in row)
