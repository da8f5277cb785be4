from datetime import datetime

import openpyxl
import pytest

from citeweave.core.errors import InputError
from citeweave.core.tables import read_tables


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def test_each_visible_sheet_is_a_table_whatever_the_extension(tmp_path):
    book = workbook(
        Plants=[["Our plants"], ["region", "code", "cost"], ["N", 7, 0.1], [None, 12, 1e-7]],
        Days=[["day", "open"], [datetime(2024, 1, 31), True]],
        Old=[["a"], [1]],
        Blank=[],
    )
    plants = book["Plants"]
    plants.merge_cells("A1:C1")
    plants.merge_cells("A3:A4")
    plants["B3"].number_format = plants["B4"].number_format = "000"
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "book.csv")
    found = read_tables([tmp_path])
    assert {name: table.frame.to_dict("list") for name, table in found.tables.items()} == {
        "Plants": {"region": ["N", "N"], "code": ["007", "012"], "cost": [0.1, 1e-7]},
        "Days": {"day": ["2024-01-31"], "open": [True]},
    }
    for word in ("hidden sheet Old", "merged cell", "title"):
        assert word in " ".join(found.warnings)


def test_a_formula_that_was_never_worked_out_is_refused(tmp_path):
    workbook(Costs=[["a", "b"], [1, "=A2*2"]]).save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="sheet Costs: cell B2 has a formula but no saved value"):
        read_tables([tmp_path])


def test_a_cut_workbook_is_refused(tmp_path):
    path = tmp_path / "book.xlsx"
    workbook(Costs=[["a"], [1]]).save(path)
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match=r"book\.xlsx.*cut short"):
        read_tables([path])
