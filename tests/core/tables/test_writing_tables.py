import csv
import random

import pandas as pd

from citeweave.core.tables import read_tables, write_table

TEXTS = [
    *("=1+1", "-x", "@a", "007", "12", "1,5", "5%", "NA", "#N/A", "TRUE", "Total", "Note: x", "kg"),
    *(
        "",
        " a ",
        "'",
        "'s",
        "dogs'",
        "a;b",
        'say "x"',
        "a\nb",
        "01/02/2024",
        "é",
        "A1",
        "A2",
        "a b",
    ),
]
FLOATS = [0.1 + 0.2, -1e-300, 2019.0, 1.234, 1e22, float("inf"), -3.0]
HEADINGS = ["name", "0", "1", "2019", "=x", "A3", "unit cost", "a,b", "a;b", "kg"]


def drawn(seed):
    draw = random.Random(seed)
    rows = draw.randint(1, 5)
    frame = {}
    for name in draw.sample(HEADINGS, draw.randint(1, 3)):
        pool = draw.choice([TEXTS, TEXTS, FLOATS, [-5, 0, 2**62 + 1], [True, False]])
        gaps = [None] * 3 if pool in (TEXTS, FLOATS) else []
        frame[name] = draw.sample([draw.choice(pool), *draw.choices(pool + gaps, k=rows - 1)], rows)
    return pd.DataFrame(frame)


def test_what_is_written_is_read_back_the_same(tmp_path):
    path = tmp_path / "t.csv"
    for seed in range(400):
        write_table(frame := drawn(seed), path)
        (table,) = read_tables([path]).tables.values()
        assert table.frame.equals(frame), (seed, path.read_text("utf-8"), table.notes)


def test_only_text_that_a_spreadsheet_would_run_is_marked(tmp_path):
    write_table(pd.DataFrame({"name": ["=A1", "007"], "x": [-1.5, 2]}), tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    assert rows == [["name", "x"], ["'=A1", "-1.5"], ["007", "2.0"]]
