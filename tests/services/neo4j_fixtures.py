import pytest

from tests.services import neo4j_server


@pytest.fixture
def own_neo4j(tmp_path):
    """A server for one test to fill or kill, not yet started."""
    from tests.conftest import unavailable  # It loads this module, so not at the top.

    (tmp_path / "neo4j").mkdir()
    try:
        server = neo4j_server.Server(tmp_path / "neo4j")
    except neo4j_server.UnavailableError as error:
        unavailable(str(error))
    with server:
        yield server
