"""Checkpoints that hold plain data, and whose loss never costs a run its answer."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from citeweave.workflows.runs._file import damaged, explained

T = TypeVar("T")


class Saver(SqliteSaver):
    """After one write fails it makes no more, so that what is on disk can still be resumed."""

    def __init__(self, connection: sqlite3.Connection, file: Path) -> None:
        # With no modules allowed, loading a checkpoint calls nothing that the file names.
        plain = JsonPlusSerializer(allowed_json_modules=None, allowed_msgpack_modules=None)
        super().__init__(connection, serde=plain)
        self._file = file
        self._has_failed = False

    def get_tuple(self, config: RunnableConfig) -> Any:
        self._tried(self.setup)  # Its tables are made on first use.
        try:
            with explained(self._file):
                return None if self._has_failed else super().get_tuple(config)
        except (ValueError, TypeError, NotImplementedError) as error:
            raise damaged(self._file, "a checkpoint cannot be read") from error

    def put(self, config: RunnableConfig, *args: Any, **kwargs: Any) -> RunnableConfig:
        return self._tried(super().put, config, *args, **kwargs) or config

    def put_writes(self, *args: Any, **kwargs: Any) -> None:
        self._tried(super().put_writes, *args, **kwargs)

    def _tried(self, write: Callable[..., T], *args: Any, **kwargs: Any) -> T | None:
        if not self._has_failed:
            try:
                return write(*args, **kwargs)
            except sqlite3.Error:
                self._has_failed = True
                with self.lock:
                    self.conn.rollback()
        return None
