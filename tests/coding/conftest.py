import pytest

from citeweave.coding.running import Runner
from citeweave.core.errors import SandboxError
from citeweave.sandbox import Sandbox
from tests.conftest import unavailable


@pytest.fixture(scope="session")
def sandbox():
    try:
        return Sandbox()
    except SandboxError as error:
        unavailable(str(error))


@pytest.fixture(scope="session")
def runner(sandbox):
    with Runner(sandbox, workers=2) as runner:
        yield runner
