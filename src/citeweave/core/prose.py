"""Cited prose as data, so that each format can escape it and number its citations itself."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self

from pydantic import BaseModel, Field

from citeweave.core.markdown import escape_inline, message


class Sentence(BaseModel):
    parts: list[str | int]
    """Plain text with its spaces, and citations as positions from 1 in a list of papers."""
    basis: Literal["computed", "quoted", "model"] = "computed"
    """Worded by code from the library's facts, built round a paper's own words, or by a model."""
    flag: str | None = None
    """Why the sources do not bear it out. Every view must show this."""
    support: list[str] = Field(default_factory=list)
    """The sources' words that it rests on."""

    @property
    def cited(self) -> list[int]:
        return list(dict.fromkeys(part for part in self.parts if isinstance(part, int)))

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        parts = [numbers[part] if isinstance(part, int) else part for part in self.parts]
        return self.model_copy(update={"parts": parts})

    def to_markdown(self) -> str:
        text = "".join(
            f"[{part}]" if isinstance(part, int) else escape_inline(part) for part in self.parts
        )
        # Straight after a citation, these would make it a link or a link's definition.
        text = text.replace("](", "]\\(").replace("]:", "]\\:").strip()
        return f"{text} **⚠ Not verified: {message(self.flag)}**" if self.flag else text


Prose = list[list[Sentence]]
"""Paragraphs of sentences."""


def to_markdown(paragraphs: Iterable[Iterable[Sentence]]) -> str:
    written = (" ".join(sentence.to_markdown() for sentence in one) for one in paragraphs)
    return "\n\n".join(filter(None, written))
