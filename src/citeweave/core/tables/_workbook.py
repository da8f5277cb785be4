"""The visible sheets of an Excel workbook."""

import re
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

from citeweave.core.errors import InputError
from citeweave.core.files import workbook
from citeweave.core.tables._cells import CODE, marked
from citeweave.core.tables._table import Grid, check_size
from citeweave.core.text import clean, counted

# A read-only sheet does not tell of these, so they are found in its XML.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_HIDDEN = re.compile(rb'<(?:\w+:)?(?:row|col) [^<>]*hidden="(?:1|true)"')
_FORMULA = re.compile(
    rb"<(?:\w+:)?c( [^<>]*)>\s*<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</(?:\w+:)?f>)"
    rb"\s*(?:<(?:\w+:)?v\b[^<>/]*>([^<]*))?"
)
_HAS_FORMULA = re.compile(rb"[<:]f[ >]")


def read_sheets(data: bytes, place: str, warnings: list[str]) -> Iterator[tuple[str, Grid]]:
    """Each sheet that holds anything, with its title."""
    book = workbook.open_workbook(data)
    for sheet in book.worksheets:
        title = clean(sheet.title)
        if sheet.sheet_state != "visible":
            warnings.append(f"In {place}, the hidden sheet {title} was not read.")
            continue
        grid = Grid(f"{place}, sheet {title}", [], [])
        with workbook.damage_named(), sheet._get_source() as source:
            xml = source.read()
        _check_formulas(xml, grid)
        rows = _rows(sheet, grid.place)
        _fill_merged(xml, rows, grid)
        if b"hidden=" in xml and _HIDDEN.search(xml):
            grid.notes.append("hidden rows and columns were read like the rest")
        grid.rows, grid.lines = list(rows), range(1, len(rows) + 1)
        if any(map(any, rows)):
            yield title, grid


def _rows(sheet: Any, place: str) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state a wrong size
    source = islice(sheet.iter_rows(), workbook.MAX_ROWS)
    rows: list[list[str]] = []
    cells = 0
    while True:
        with workbook.damage_named():
            batch = [[_text(cell) for cell in row] for row in islice(source, 100)]
        if not batch:
            return rows
        check_size(place, cells := cells + sum(map(len, batch)))
        for row in batch:
            while row and not row[-1]:
                row.pop()
        rows += batch


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):
        code = str(value).zfill(len(cell.number_format))
        return marked(code) if CODE.fullmatch(code) else code
    return repr(value) if type(value) is float else workbook.cell_text(value)


def _check_formulas(xml: bytes, grid: Grid) -> None:
    if not _HAS_FORMULA.search(xml):
        return
    remedy = "open the workbook in a spreadsheet and save it, so that its formulas are worked out"
    values = set()
    for found in _FORMULA.finditer(xml):
        attributes, value = found.groups()
        if not value and not (b't="str"' in attributes and value is not None):
            cell = re.search(rb'r="(\w+)"', attributes)
            where = f"cell {cell[1].decode()}" if cell else "a cell"
            raise InputError(f"{grid.place}: {where} has a formula but no saved value; {remedy}.")
        values.add(value)
    if values == {b"0"}:
        grid.notes.append(f"every formula has the saved value 0; if that is wrong, {remedy}")


def _fill_merged(xml: bytes, rows: list[list[str]], grid: Grid) -> None:
    """Repeat a merged cell over its range, unless it is alone in its row, as a title is."""
    from openpyxl.utils.cell import range_boundaries

    filled, cells = [], 0
    for found in _MERGED.finditer(xml) if b"mergeCell" in xml else ():
        with workbook.damage_named():
            left, top, right, bottom = (n or 1 for n in range_boundaries(found[1].decode()))
        first = rows[top - 1] if top <= len(rows) else []
        if left > len(first) or not first[left - 1] or (right > left and sum(map(bool, first)) < 2):
            continue
        check_size(grid.place, cells := cells + right * (min(bottom, len(rows)) - top + 1))
        for row in rows[top - 1 : bottom]:
            row += [""] * (right - len(row))
            row[left - 1 : right] = [first[left - 1]] * (right - left + 1)
        filled.append(found[1].decode())
    if filled:
        grid.notes.append(
            f"the value of a merged cell was repeated over it ({counted(len(filled), 'range')}, "
            f"first {filled[0]})"
        )
