"""A real Neo4j server on loopback, fetched with Maven and started by a short Java launcher."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import neo4j
import platformdirs
from filelock import FileLock

CACHE = platformdirs.user_cache_path("citeweave-tests", appauthor=False, ensure_exists=True)
PASSWORD = "only-for-tests"
_HERE = Path(__file__).parent / "neo4j"


class UnavailableError(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _class_path(folder):
    if missing := [tool for tool in ("java", "mvn") if not shutil.which(tool)]:
        raise UnavailableError(f"Neo4j needs JDK 17 and Maven; not found: {', '.join(missing)}")
    listing = folder / "classpath.txt"
    goal = ["dependency:build-classpath", f"-Dmdep.outputFile={listing}"]
    with FileLock(CACHE / "maven.lock"):  # Two first downloads at once can damage each other.
        maven = subprocess.run(
            ["mvn", "-q", "-B", "-f", _HERE / "pom.xml", *goal], capture_output=True, text=True
        )
    if maven.returncode:
        raise UnavailableError(f"Maven could not fetch Neo4j: {maven.stdout[-600:]}")
    return listing.read_text()


@contextmanager
def running(folder):
    """Yields the server's URL, login included."""
    port = free_port()
    java = ["java", "-Xmx2g", "-XX:+UseSerialGC", "-cp", _class_path(folder)]
    log = folder / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*java, _HERE / "Launcher.java", folder / "home", str(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as server,
    ):
        try:
            if not any(line.strip() == "ready" for line in server.stdout):
                raise UnavailableError(f"Neo4j did not start: {log.read_text()[-600:]}")
            address = f"127.0.0.1:{port}"
            with neo4j.GraphDatabase.driver(f"bolt://{address}", auth=("neo4j", "neo4j")) as driver:
                driver.execute_query(
                    "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new",
                    new=PASSWORD,
                    database_="system",
                )
            yield f"bolt://neo4j:{PASSWORD}@{address}"
        finally:
            server.kill()


def run(url, query):
    address = f"bolt://{url.rpartition('@')[2]}"
    with (
        neo4j.GraphDatabase.driver(address, auth=("neo4j", PASSWORD)) as driver,
        driver.session() as session,
    ):
        return session.run(query).values()


def wipe(url):
    run(url, "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
