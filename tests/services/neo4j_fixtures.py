import pytest

from tests.services import neo4j_server


@pytest.fixture
def own_neo4j(_neo4j_server, tmp_path):
    """A server to fill or kill, not yet started. Like the shared one, it needs Java and Maven."""
    (tmp_path / "neo4j").mkdir()
    with neo4j_server.Server(tmp_path / "neo4j") as server:
        yield server
