from base64 import b64decode, b64encode
from contextlib import contextmanager
from textwrap import dedent, indent

import pandas as pd
import pytest

from citeweave.optimization.building import BUILD_LIMITS, BuildError, build
from citeweave.optimization.building._building import _HARNESS
from citeweave.sandbox import Outcome, Sandbox

WARM = """
import os
from base64 import b64decode, b64encode
from pathlib import Path
from building.main import build_here

def handle(files):
    for name, content in files.items():
        Path(name).write_bytes(b64decode(content))
    build_here()
    left = [path for path in Path().iterdir() if path.is_file() and path.name not in files]
    yield {path.name: b64encode(path.read_bytes()).decode() for path in left}
"""


class WarmSandbox:
    """The real harness in the real sandbox, without importing Pyomo again for each program."""

    def __init__(self, worker, folders):
        self.worker, self.folders = worker, folders
        self.tamper = lambda folder: None

    @contextmanager
    def run(self, script, *, inputs, limits, stop):
        files = {name: b64encode(it).decode() for name, it in inputs.items() if name != "building"}
        replies = self.worker.run(files)
        assert replies.status == "ok", replies.stderr
        folder = self.folders.mktemp("scratch")
        for name, content in replies.values[0].items():
            (folder / name).write_bytes(b64decode(content))
        self.tamper(folder)
        yield Outcome("ok", "", 0, "", "", 0.0, 0.0, folder)


@pytest.fixture(scope="session")
def worker():
    with Sandbox().warm(WARM, inputs={"building": _HARNESS}, limits=BUILD_LIMITS) as worker:
        yield worker


@pytest.fixture
def warm(worker, tmp_path_factory):
    return WarmSandbox(worker, tmp_path_factory)


@pytest.fixture
def foods():
    columns = {"food": ["oats", "milk"], "cost": [1.5, 2.0], "protein": [3, 4], "code": [7, 8]}
    return {"foods": pd.DataFrame(columns)}


@pytest.fixture
def built(warm):
    """Builds statements about a model `m`, which has a scalar `y` and an objective by default."""

    def build_body(body, tables=None, parameters=None, objective=True):
        ending = "m.goal = pyo.Objective(expr=m.y)\n" * (objective and "Objective" not in body)
        start = "m = pyo.ConcreteModel()\nm.y = pyo.Var()\n"
        lines = indent(f"{start}{dedent(body).strip()}\n{ending}return m\n", "    ")
        program = f"import pyomo.environ as pyo\ndef build(tables, parameters):\n{lines}"
        return build(program, tables or {}, parameters or {}, warm)

    return build_body


@pytest.fixture
def refused(built):
    def error_of(*arguments, **options):
        with pytest.raises(BuildError) as caught:
            built(*arguments, **options)
        return caught.value

    return error_of
