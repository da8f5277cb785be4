"""What comes back from the sandbox."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from citeweave.sandbox._limits import Status
from citeweave.sandbox._reading import ResultError, opened, read_array, read_json

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Ending:
    status: Status
    reason: str
    """A sentence, unless the status is ok."""
    exit_code: int
    """Negative for a signal."""
    stdout: str
    stderr: str
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Replies(Ending):
    """How a warm job ended."""

    values: list[Any]
    """All that it yielded, even if it then failed or was killed."""


@dataclass(frozen=True)
class Outcome(Ending):
    """How a script ended. Its files can be read until the `with` block ends."""

    _scratch: Path = field(repr=False)

    def has(self, name: str) -> bool:
        try:
            with opened(self._scratch, name):
                return True
        except ResultError:
            return False

    def json(self, name: str) -> Any:
        with opened(self._scratch, name) as file:
            return read_json(file, name)

    def array(self, name: str) -> "NDArray[Any]":
        with opened(self._scratch, name) as file:
            return read_array(file, name)
