"""What one section has to say, whoever writes it."""

from dataclasses import dataclass, field

from citeweave.core.prose import Prose, Sentence


@dataclass(frozen=True)
class Brief:
    heading: str
    level: int = 1
    opening: list[Sentence] = field(default_factory=list)
    """Facts that lead into the section."""
    introduces: list[int] = field(default_factory=list)
    """The papers whose contribution this section must state. Each paper has one such section."""
    in_full: bool = False
    closing: list[Sentence] = field(default_factory=list)
    """Facts that follow on from the papers."""
    evidence: Prose = field(default_factory=list)
    """Counts and quotations that close the section."""
    task: str = ""
    sources: list[int] = field(default_factory=list)
    """What a model is given, the most important first. With none, it is not asked."""
