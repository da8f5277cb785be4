"""What the user asked for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from citeweave.core.errors import InputError
from citeweave.core.programs import DEFAULT_CALLS, DEFAULT_SEARCH_SECONDS
from citeweave.core.validation import validated


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    task: Path | None = None
    text: str | None = None
    candidates: list[Path] = Field(default_factory=list)
    search: bool = False
    expect: list[str] = Field(default_factory=list)
    out: Path | None = None
    calls: int = Field(DEFAULT_CALLS, ge=0, le=10**6)
    time_limit: float = Field(DEFAULT_SEARCH_SECONDS, gt=0)
    seed: int = Field(0, ge=0, lt=2**63)

    @property
    def writes(self) -> bool:
        """Whether the chat model is to write programs."""
        return self.search or not self.candidates

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        request = validated(cls, fields)
        if bool(request.task) == bool((request.text or "").strip()):
            raise InputError("Give the task once: in words, or as a file.")
        if request.writes and not request.calls:
            raise InputError("No program can be written with 0 calls. Allow more, or give some.")
        return request
