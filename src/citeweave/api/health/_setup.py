"""What a check is given, and what it yields."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from citeweave.api.library import Library
from citeweave.core import settings
from citeweave.core.errors import CiteweaveError
from citeweave.core.reports import LibraryInfo

if TYPE_CHECKING:
    from citeweave.api.base import ModelChoice

SAMPLE = "sample"

Finding = tuple[Literal["ok"], str] | tuple[Literal["warn", "fail"], str, str]
"""A status, what was found and, unless it is ok, how to mend it."""

Findings = Iterator[Finding]


@dataclass(frozen=True)
class Setup:
    location: str
    encoder: str
    model: "ModelChoice"
    is_thorough: bool

    @cached_property
    def info(self) -> LibraryInfo | CiteweaveError:
        """The library is opened once, since a server that is down takes a while to say so."""
        # Opening the sample with an encoder would download that.
        encoder = settings.NO_ENCODER if self.location == SAMPLE else self.encoder
        try:
            with Library(self.location, encoder=encoder) as library:
                return library.info()
        except CiteweaveError as error:
            return error


def finding_of(problem: CiteweaveError | str, status: Literal["warn", "fail"] = "fail") -> Finding:
    """Our messages end with a sentence that gives the remedy."""
    cause, _, remedy = str(problem).rpartition(". ")
    return (status, f"{cause}.", remedy) if cause else (status, remedy, "Correct that, and retry.")


def installing(extra: str) -> str:
    return f'In Citeweave\'s folder run pip install ".[{extra}]".'
