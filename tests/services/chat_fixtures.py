"""Chat servers for tests: a scripted one for logic, and a real one for the protocol."""

import pytest

from tests.services.chat_server import ChatServer


@pytest.fixture
def chat_server():
    server = ChatServer()
    yield server
    server.close()
