"""Chat servers for tests: a scripted one for logic, and a real one for the protocol."""

from contextlib import ExitStack

import pytest

from citeweave.llm import ChatModel, ModelSettings
from tests.services import llama_server
from tests.services.chat_server import ChatServer

_PATIENCE_SECONDS = 600


@pytest.fixture
def chat_server():
    server = ChatServer()
    yield server
    server.close()


@pytest.fixture(scope="session")
def real_env(tmp_path_factory):
    """The variables that choose SmolLM2-135M on a real llama-server."""
    from tests.conftest import unavailable  # It loads this module, so not at the top.

    with ExitStack() as stack:
        try:
            url = stack.enter_context(llama_server.running(tmp_path_factory.mktemp("llama")))
        except llama_server.UnavailableError as error:
            unavailable(str(error))
        yield {
            "CITEWEAVE_MODEL": llama_server.model_name("135M"),
            "OPENAI_BASE_URL": url,
            "CITEWEAVE_MODEL_TIMEOUT": str(_PATIENCE_SECONDS),
        }


@pytest.fixture(scope="session")
def real_model(real_env):
    settings = ModelSettings(timeout=_PATIENCE_SECONDS)
    return ChatModel(real_env["CITEWEAVE_MODEL"], settings, base_url=real_env["OPENAI_BASE_URL"])
