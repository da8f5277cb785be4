import io
import json
import os
from contextlib import suppress
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeweave.sandbox import Limits, Outcome, ResultError, _reading


@pytest.fixture
def left(tmp_path):
    """The outcome of a program that left whatever is in the test's folder."""
    return Outcome("ok", "", 0, "", "", 0, 0, tmp_path)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def header(kind, shape):
    file = io.BytesIO()
    facts = {"descr": kind, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, facts)
    return file.getvalue()


def test_a_script_ends_as_python_would(limited):
    script = (
        "import atexit, os, sys\nos.mkdir('out'); file = open('out/a.json', 'w')\n"
        "file.write('[1]'); atexit.register(print, __name__); sys.exit(4)"
    )
    with limited.run(script) as outcome:
        assert (outcome.status, outcome.exit_code, outcome.stdout) == ("error", 4, "__main__\n")
        assert outcome.json("out/a.json") == [1]


def test_a_traceback_shows_only_the_script(isolated):
    with isolated.run("print('before')\ncosts = {}\ncosts['flour']") as outcome:
        assert outcome.reason == "The program failed: KeyError: 'flour'."
        assert outcome.stderr.splitlines()[1:3] == [
            '  File "__main__.py", line 3, in <module>',
            "    costs['flour']",
        ]


def test_what_a_script_printed_survives_its_killing(isolated):
    with isolated.run(
        "print('so far')\nwhile True: pass", limits=Limits(cpu_seconds=0.1)
    ) as outcome:
        assert (outcome.status, outcome.stdout) == ("cpu", "so far\n")


def test_scientific_libraries_work_under_the_default_limits(isolated):
    script = """
import asyncio, mimetypes, shutil, sqlite3, tempfile
mimetypes.init()
import highspy, numpy as np, pandas as pd, pyomo.environ as pyo, scipy.linalg
shutil.copy2("costs.csv", "copy.csv")
costs = pd.read_csv("copy.csv")
model = pyo.ConcreteModel()
model.x = pyo.Var(costs.item, bounds=(1, 2))
model.cost = pyo.Objective(expr=sum(row.cost * model.x[row.item] for row in costs.itertuples()))
pyo.SolverFactory("highs").solve(model)
asyncio.run(asyncio.sleep(0))
pd.Timestamp("2020-01-01", tz="Europe/Paris")
np.save("x.npy", scipy.linalg.solve(2 * np.eye(300), np.full(300, pyo.value(model.cost))))
"""
    with isolated.run(script, inputs={"costs.csv": b"item,cost\na,3\nb,5\n"}) as outcome:
        assert (outcome.status, outcome.stderr) == ("ok", "")
        assert outcome.array("x.npy").tolist() == [4] * 300


@pytest.mark.skipif(not find_spec("sklearn"), reason="scikit-learn is not installed")
def test_scikit_learn_works_though_it_looks_for_system_files(isolated):
    script = "from sklearn.cluster import KMeans; print(KMeans(1).fit([[1], [3]]).inertia_)"
    with isolated.run(script) as outcome:
        assert (outcome.stdout, outcome.stderr) == ("2.0\n", "")


def test_a_pool_of_processes_works_when_allowed(isolated, run):
    script = (
        "from multiprocessing import get_context\n"
        "with get_context('fork').Pool(2) as pool: print(pool.map(abs, [-1, -2]))"
    )
    ending = run(isolated, script, limits=Limits(processes=3))
    assert (ending.status, ending.stdout) == ("ok", "[1, 2]\n"), ending.stderr


def test_hashes_are_the_same_in_every_run(isolated, run):
    assert len({run(isolated, "print(hash('a'))", inputs={}).stdout for _ in range(2)}) == 1


@pytest.mark.parametrize(
    "array",
    [
        np.arange(6.0).reshape(2, 3).T,
        np.array(["a", "é"]),
        np.array([], dtype=str),
        np.empty((0, 4)),
        np.array(True),
    ],
)
def test_arrays_come_back_the_same(left, tmp_path, array):
    np.save(tmp_path / "a.npy", array)
    np.testing.assert_array_equal(left.array("a.npy"), array, strict=True)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"PK\x03\x04",
        npy(np.array([{}], dtype=object)),
        npy(np.zeros(2, dtype=[("a", "f8")])),
        npy(np.arange(9))[:-1],
        npy(np.arange(9)) + b"x",
        header("<f8", (10**15,)),
        header("<f8", (10**15, 0)),
        header("<U0", (10**9,)),
        header("<f8", (-1, -1)) + bytes(8),
        b"\x93NUMPY\x02\x00\xff\xff\xff\xff",
        b"\x93NUMPY\x01\x00\xe8\x03" + b"(" * 1000,
    ],
    ids=lambda content: str(len(content)),
)
def test_a_malformed_array_is_refused(left, tmp_path, content):
    (tmp_path / "a.npy").write_bytes(content)
    with pytest.raises(ResultError, match="not a usable"):
        left.array("a.npy")


@pytest.mark.parametrize(
    "content", [b"", b"{", b"\xff", b"[" * 101 + b"]" * 101, b"9" * 9999], ids=len
)
def test_malformed_json_is_refused(left, tmp_path, content):
    (tmp_path / "a.json").write_bytes(content)
    with pytest.raises(ResultError, match=r"a\.json"):
        left.json("a.json")


def test_a_huge_file_is_refused_unread(left, tmp_path):
    (tmp_path / "a.json").touch()
    os.truncate(tmp_path / "a.json", _reading.MOST_JSON_BYTES + 1)
    with pytest.raises(ResultError, match="larger than"):
        left.json("a.json")


@given(st.lists(st.text('[]{}"\\x')), st.integers(95, 105))
def test_depth_is_not_confused_by_brackets_in_text(texts, depth):
    value = texts
    for _ in range(depth - 1):
        value = [*texts, value]
    found = None
    with suppress(ResultError):
        found = _reading.parse_json(json.dumps(value).encode(), "It")
    assert found == (value if depth <= _reading.MOST_DEPTH else None)


@pytest.mark.parametrize(
    "name", ["absent", "link", "linked/a.json", "fifo", "fifo/a", "real", "real/../real/a.json"]
)
def test_only_plain_files_are_read(left, tmp_path, name):
    (tmp_path / "real").mkdir()
    (tmp_path / "real/a.json").write_text("1")
    (tmp_path / "link").symlink_to("real/a.json")
    (tmp_path / "linked").symlink_to("real")
    os.mkfifo(tmp_path / "fifo")
    assert left.has("real/a.json")
    assert not left.has(name)
    for read in (left.json, left.array):
        with pytest.raises(ResultError):
            read(name)
