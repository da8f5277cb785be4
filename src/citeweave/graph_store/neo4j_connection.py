"""Reaching a Neo4j server, waiting out a restart, and explaining what goes wrong."""

import os
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from citeweave.core.errors import InputError, LibraryError

Outcome = TypeVar("Outcome")

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_WAIT_FOR_A_RESTART = 60.0
_SECONDS_BETWEEN_TRIES = 0.5
# What a server that is shutting down in good order says to the transactions that it ends.
_TERMINATED = "Neo.ClientError.Transaction.Terminated"


class Connection:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            port = parts.port or 7687
            self._database = parts.path.strip("/") or os.environ.get("NEO4J_DATABASE")
            host = f"[{parts.hostname}]" if ":" in (parts.hostname or "") else parts.hostname
            address = f"{parts.scheme}://{host or 'localhost'}:{port}"
        except ValueError:
            # Neither the URL nor the parser's complaint is repeated: both may hold a password.
            raise InputError(
                "The Neo4j URL is malformed. Write it as bolt://HOST:PORT/DATABASE, "
                "and give the login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        self.location = f"{address}/{self._database}" if self._database else address
        user = unquote(parts.username or "") or os.environ.get("NEO4J_USERNAME", "neo4j")
        password = unquote(parts.password or "") or os.environ.get("NEO4J_PASSWORD")
        self._driver = neo4j.GraphDatabase.driver(
            address,
            auth=(user, password) if password else None,
            connection_timeout=_SECONDS_TO_CONNECT,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        self._has_answered = False
        self._is_closed = False

    @contextmanager
    def session(self, access: str) -> Iterator[neo4j.Session]:
        if self._is_closed:
            raise LibraryError(f"The library at {self.location} is closed. Open it again.")
        session = self._driver.session(
            database=self._database,
            default_access_mode=access,
            # On a cluster, this makes a read wait for our own last write.
            bookmark_manager=self._driver.execute_query_bookmark_manager,
        )
        try:
            yield session
        except KeyboardInterrupt:
            # This drops the connection. Closing it would wait for the statement, or for a lock.
            session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
            raise
        finally:
            with suppress(DriverError, Neo4jError):  # A server that has gone has rolled back.
                session.close()

    def patiently(self, attempt: Callable[[], Outcome]) -> Outcome:
        """Repeat something harmless while a server that has answered before is away."""
        deadline = None
        while True:
            try:
                outcome = attempt()
            except (DriverError, Neo4jError) as error:
                deadline = deadline or time.monotonic() + _SECONDS_TO_WAIT_FOR_A_RESTART
                may_pass = error.is_retryable() or getattr(error, "code", "") == _TERMINATED
                if not (self._has_answered and may_pass) or time.monotonic() > deadline:
                    raise
                time.sleep(_SECONDS_BETWEEN_TRIES)
            else:
                self._has_answered = True
                return outcome

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise LibraryError(
                f"Neo4j at {self.location} refused the login. "
                "Set NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (DriverError, Neo4jError) as error:
            cause = (getattr(error, "message", None) or str(error)).partition("\n")[0]
            raise LibraryError(
                f"Neo4j at {self.location} cannot be used: {cause.rstrip('.:')}. Check the URL and "
                "that the server is running, then run the command again; earlier work is kept."
            ) from error

    def close(self) -> None:
        self._is_closed = True
        self._driver.close()
