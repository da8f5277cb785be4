import sys
import tempfile
from contextlib import ExitStack

import pytest

from citeweave.core.errors import SandboxError
from citeweave.sandbox import Sandbox
from tests.conftest import unavailable
from tests.sandbox.running import RUNS_SOURCE

BACKENDS = ["bubblewrap", "landlock"]


def _sandbox(name):
    if sys.platform != "linux":
        pytest.skip("these tests are of the Linux backends")
    with pytest.MonkeyPatch.context() as patch:
        if name == "none":
            patch.delenv("CITEWEAVE_SANDBOX", raising=False)
            patch.setattr("citeweave.sandbox._choosing._faults", dict.fromkeys(BACKENDS, "absent"))
        else:
            patch.setenv("CITEWEAVE_SANDBOX", name)
        try:
            return Sandbox(allow_unisolated=name == "none")
        except SandboxError as error:
            unavailable(str(error))


@pytest.fixture(scope="session", params=BACKENDS)
def isolated(request):
    return _sandbox(request.param)


@pytest.fixture(scope="session")
def unisolated():
    return _sandbox("none")


@pytest.fixture(scope="session", params=[*BACKENDS, "none"])
def limited(request):
    """Limits hold with or without isolation."""
    return _sandbox(request.param)


@pytest.fixture(scope="module")
def _workers():
    with ExitStack() as stack:
        made = {}

        def worker_of(sandbox):
            if sandbox not in made:
                made[sandbox] = stack.enter_context(sandbox.warm(RUNS_SOURCE))
            return made[sandbox]

        yield worker_of


@pytest.fixture
def worker(isolated, _workers):
    return _workers(isolated)


@pytest.fixture(params=["cold", "warm"])
def run(request, _workers):
    """Runs source in a sandbox, once as a script and once as a warm job."""

    def run(sandbox, source, **options):
        if request.param == "cold":
            with sandbox.run(source, **options) as outcome:
                return outcome
        if "inputs" not in options:
            return _workers(sandbox).run(source, **options)
        with sandbox.warm(RUNS_SOURCE, inputs=options.pop("inputs")) as worker:
            return worker.run(source, **options)

    return run


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """Where this test's sandboxes make their folders."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder
