"""The examples found so far, and word of those that could not be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from citeweave.coding.task import Example, Input
from citeweave.coding.values import literal
from citeweave.core.errors import InputError

MOST_EXAMPLES = 1000


@dataclass
class Found:
    examples: dict[str, Example] = field(default_factory=dict)
    """By their text, so that one given twice counts once."""
    warnings: list[str] = field(default_factory=list)
    tolerance: float = 0
    """The loosest that an example allows, as with `round`."""
    unordered: bool = False
    _count: int = 0

    def add(self, input: Input, expected: Any) -> None:
        self.examples[literal((input, expected))] = Example(input, expected)

    @contextmanager
    def reading(self, written: str) -> Iterator[None]:
        """Turns a failure into a warning."""
        try:
            yield
        except InputError as error:
            shown = " ".join(written[:400].split())
            shown = shown if len(shown) <= 80 else shown[:77] + "..."
            self.warnings.append(f"An example is not used: {shown} ({str(error).rstrip('.')}).")
        self._count += 1
        if self._count > MOST_EXAMPLES:
            raise InputError(f"The task has more than {MOST_EXAMPLES:,} examples. Give fewer.")
