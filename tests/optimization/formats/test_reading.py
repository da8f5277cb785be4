import bz2
import gzip
import lzma

import pytest

from citeweave.core.errors import InputError
from citeweave.optimization.formats import _files, is_model_file, read_model
from citeweave.optimization.solving import row_condition, solve
from tests.support.linear_models import INF

MPS = """\
* Café
NAME plan
OBJSENSE
    MAX
ROWS
 N profit
 N spare
 L hours
 G least
 E mix
COLUMNS
 M 'MARKER' 'INTORG'
 x profit 3 hours 1
 x mix 1 spare 9
 M 'MARKER' 'INTEND'
 y profit 2 hours 1D0
 y least 1e-14 $ a remark
RHS
 rhs hours 10 profit -7
 rhs mix 4
RANGES
 rng mix -1
BOUNDS
 UP bnd x 8
 MI bnd y
ENDATA
"""
LP = """\
\\* Café *\\
Maximize
 profit: 3x + y
   + y + 7
Subject To
 hours: x + y + 1 =< 11 \\ a remark
 least: 1e-14 y >= 0
 mix: 3 <= x <= 4
Bounds
 8 >= x
 y free
General
 x
Semi-Continuous
End
"""
BOTH = pytest.mark.parametrize("text", [MPS, LP], ids=["mps", "lp"])


@pytest.fixture
def read(tmp_path):
    def read(content, name="model.mps"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_model(tmp_path / name)

    return read


def formulas(model):
    return [row_condition(model, row).formula for row in range(len(model.rows))]


def bounds(model):
    return list(zip(model.variables.lower, model.variables.upper, strict=True))


@BOTH
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n ", "\n").rstrip().encode(),
        lambda text: text.replace(" ", "\t").replace("\n", " \n\n").encode(),
        lambda text: gzip.compress(text.encode()),
        lambda text: bz2.compress(text.encode()),
        lambda text: lzma.compress(text.encode()),
    ],
)
@pytest.mark.parametrize("name", ["模型 é.MPS", "model.lp.gz", "model.txt"])
def test_a_model_however_it_was_saved(read, tmp_path, text, save, name):
    model = read(save(text), name)
    assert is_model_file(tmp_path / name)
    assert (model.sense, model.cost.tolist(), model.offset) == ("maximize", [3, 2], 7)
    assert formulas(model) == ["x + y <= 10", "1e-14 y >= 0", "3 <= x <= 4"]
    assert (bounds(model), model.integer.tolist()) == ([(0, 8), (-INF, INF)], [True, False])


def test_fixed_columns_allow_spaces_in_names_and_no_set_name(read):
    model = read(
        "NAME          MY PLAN\nROWS\n N  THE COST\n G  ROW 1\nCOLUMNS\n"
        "    COL A     THE COST           1.5   ROW 1                2\n"
        "RHS\n              ROW 1                4\n"
        "BOUNDS\n UP           COL A                9\nENDATA\n"
    )
    assert (model.name, formulas(model), bounds(model)) == ("MY PLAN", ["2 COL A >= 4"], [(0, 9)])


def test_in_fixed_columns_a_blank_name_continues_the_column(read):
    model = read(
        "NAME\nROWS\n N  COST      $ in pounds\n G  A\n L  B\nCOLUMNS\n"
        "    X         COST               1.5\n"
        "              A                    2   B                    3\n"
        "    Y         A                    1\n"
        "              B                   .5   $ an estimate\n"
        "RHS\n    SIDES     A                    4\n              B                    9   $ tons\n"
        "ENDATA\n"
    )
    assert formulas(model) == ["2 X + Y >= 4", "3 X + 0.5 Y <= 9"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", (0, 1)),
        (" LO b x 2", (2, INF)),
        (" UP b x -2", (-INF, -2)),
        (" UP b x -2\n LO b x 0", (0, -2)),
        (" UP x 1e30", (0, INF)),
        (" BV b x 1", (0, 1)),
        (" FR x", (-INF, INF)),
        (" FX b x 3", (3, 3)),
    ],
)
def test_the_bounds_of_a_marked_column(read, lines, expected):
    assert bounds(read(MPS.replace(" UP bnd x 8\n MI bnd y", lines)))[0] == expected


def test_the_reading_of_a_negative_upper_bound_is_reported(read):
    assert not read(MPS).notes
    model = read(MPS.replace("x 8", "x -2"))
    assert "'x' has a negative upper bound" in solve(model).notes[-1]


def test_an_integer_taken_for_binary_is_reported(read):
    assert "'x' is an integer with no bounds" in read(MPS.replace(" UP bnd x 8\n", "")).notes[0]


def test_a_bound_before_free_is_kept_as_cbc_intends(read):
    model = read(LP.replace("y free", "y <= -2\n y Free"))
    assert bounds(model)[1] == (-INF, -2)
    assert "'y' has an upper bound and is then called free" in model.notes[0]


def test_a_name_may_end_like_a_division(read):
    model = read(LP.replace("y", "sales_12/2024"))
    assert formulas(model)[0] == "x + sales_12/2024 <= 10"
    assert "'sales_12/2024' was read as a name" in model.notes[0]


def test_what_glpk_writes_its_own_way(read):
    assert read(LP.replace(" + 7", "\n\\* constant term = -7.5 *\\")).offset == -7.5
    facts = [
        "Problem: p",
        "Class: MIP",
        "Rows: 5",
        "Columns: 2",
        "Non-zeros: 7",
        "Format: Free MPS",
    ]
    text = "".join(f"* {fact}\n" for fact in facts) + MPS
    assert (read(text).offset, read(text).notes) == (-7, ())
    assert "does not record the sense" in read(text.replace("OBJSENSE\n    MAX\n", "")).notes[0]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (LP, " least:", "Lazy Constraints 2\n least:"),
        (LP, " least:", "User Cuts\n least:"),
        (MPS, " G least", "LAZYCONS 2\n G least"),
        (MPS, " G least", "USERCUTS\n G least"),
        (MPS, " N spare", " N spare $ of no use"),
        (MPS, "bnd x 8", "bnd x 8 $ at most"),
    ],
    ids=lambda value: value[:9],
)
def test_lazy_rows_cuts_and_remarks_leave_the_model_as_it_is(read, text, old, new):
    plain, other = read(text), read(text.replace(old, new))
    assert (formulas(other), bounds(other)) == (formulas(plain), bounds(plain))


def test_ranges_on_each_kind_of_row(read):
    model = read(MPS.replace(" rng mix -1", " rng mix 1 hours -2\n rng least -3"))
    assert formulas(model) == ["8 <= x + y <= 10", "0 <= 1e-14 y <= 3", "4 <= x <= 5"]


@pytest.mark.parametrize("start", ["OBJSENSE MAXIMIZE\n", "*SENSE:Maximize\n"])
def test_other_ways_to_maximise(read, start):
    assert read(start + MPS.replace("OBJSENSE\n    MAX\n", "")).sense == "maximize"


def test_lp_names_that_look_like_something_else(read):
    model = read(
        "min inflow + 2 e1 - 3 x[a,b-c]\nst\n min: inflow + end >= 1 c: 2 * e1 < 4\n c: -e1 > -3\n"
        " inflow\n - x[a,b-c] = -1e1\nbounds\n end <= 4\n -inf <= e1 <= +Infinity\nend"
    )
    assert formulas(model) == [
        "inflow + end >= 1",
        "2 e1 <= 4",
        "-e1 >= -3",
        "inflow - x[a,b-c] = -10",
    ]
    assert [group.name for group in model.rows.groups] == ["min", "c", "c_2", "R4"]
    assert bounds(model)[1::2] == [(-INF, INF), (0, 4)]


@BOTH
def test_a_file_cut_short_anywhere_is_refused(read, text):
    for length in range(len(text) - 1):
        with pytest.raises(InputError):
            read(text[:length])
    with pytest.raises(InputError, match="cut short"):
        read(text[:-25])
    with pytest.raises(InputError, match="cut short"):
        read(gzip.compress(text.encode())[:-12])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x mix 1", "x mixx 1", "line 14: The row 'mixx' is not declared"),
        ("rhs mix", "rhs mixx", "'mixx' is not declared"),
        ("bnd x", "bnd z", "column 'z' is not declared"),
        ("hours 10", "hours 1,5", "'1,5' is not a number"),
        ("profit 3", "profit nan", "'nan' is not a number"),
        ("profit 3", "profit 1e999", "infinite coefficient"),
        ("x mix 1", "x hours 1", "two coefficients in 'hours'"),
        ("rhs mix", "rhs hours", "two values"),
        ("rhs mix", "other mix", "two sets"),
        (" MI bnd y", " UP bnd x 9", "two UP bounds"),
        (" G least", " G hours", "declared twice"),
        ("RANGES", "RANGS", "Cannot read 'RANGS'"),
        ("MAX", "MOST", "MIN or MAX"),
        ("ENDATA", "ENDATA\nROWS", "after ENDATA"),
        ("ENDATA", "QUADOBJ\n x x 1\nENDATA", "quadratic objective"),
        ("ENDATA", "ENDATA\nNAME q\nQMATRIX\n x x 1\nENDATA", "quadratic objective"),
        ("ENDATA", "QCMATRIX hours\n x x 1\nENDATA", "quadratic constraints"),
        ("ENDATA", "CSECTION cone 0 QUAD\n x\nENDATA", "conic"),
        ("ENDATA", "SOS\n S1 SOS s 1\n x 1\nENDATA", "SOS"),
        ("'INTORG'", "'SOSORG'", "SOS"),
        ("ENDATA", "INDICATORS\n IF hours x 1\nENDATA", "indicator"),
        ("UP bnd", "SC bnd", "semi-continuous"),
    ],
)
def test_faults_in_mps_are_named(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(MPS.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x + y + 1", "x y", "line 6: Cannot read 'y =< 11'"),
        ("x + y + 1", "x + y +", "Cannot read"),
        ("x + y + 1", "1,5 x", "Cannot read"),
        ("x + y + 1", "x/2", "Cannot read"),
        ("x + y + 1", "2 (x + y)", "Cannot read"),
        (">= 0", ">= 2 x", "ending in a number"),
        (">= 0", ">= 2 + 3", "ending in a number"),
        (">= 0", "", "ending in a number"),
        ("x <= 4", "x >= 4", "point the same way"),
        ("Subject To", "Subjct To", "Cannot read"),
        ("Bounds", "Bonds", "Cannot read"),
        ("y free", "y fre", "a bound"),
        ("General\n x", "General\n x, y", "spaces between"),
        ("General\n x", "Generl\n x", "a bound"),
        ("End", "End\n x <= 1", "nothing after End"),
        ("+ 7", "+ [ x ^ 2 ] / 2", "quadratic objective"),
        ("x + y + 1", "x + [ x * y ]", "quadratic constraints"),
        ("x + y + 1", "x * y", "quadratic constraints"),
        ("least:", "least: x = 1 ->", "indicator"),
        ("End", " y\nEnd", "semi-continuous"),
        ("End", "SOS\n s1: S1:: x:1 y:2\nEnd", "SOS"),
        ("End", "General Constraints\n g: y = ABS ( x )\nEnd", "General Constraints"),
        ("Maximize", "Maximize multi-objectives", "several objectives"),
        (LP, "max: 3x + 2y;\nc1: x + y <= 4;\n", "lp_solve"),
    ],
)
def test_faults_in_lp_are_named(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(LP.replace(old, new), "model.lp")


def test_what_is_no_model(read, tmp_path, monkeypatch):
    for content, message in [("", "empty"), (b"PK\3\4\0\0", "not text"), ("a,b\n", "no section")]:
        with pytest.raises(InputError, match=message):
            read(content)
    for path in [tmp_path, tmp_path / "missing.lp"]:
        with pytest.raises(InputError, match=path.name):
            read_model(path)
    monkeypatch.setattr(_files, "MOST_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        read(gzip.compress(MPS.encode()))


def test_a_problem_in_words_is_not_a_model_file(tmp_path):
    (tmp_path / "words.txt").write_text("Maximize the profit\nsubject to\n the hours.\nEnd\n")
    assert not is_model_file(tmp_path / "words.txt")
    assert not is_model_file(tmp_path)
    assert not is_model_file("Maximize the profit. " * 100)
