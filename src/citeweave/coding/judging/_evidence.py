"""What the user, an arbiter and a model's tests have said about inputs."""

from dataclasses import dataclass, field
from typing import Any

from citeweave.coding.values import literal, parse_literal


@dataclass
class Evidence:
    """Everything is filed under the input's key."""

    user: dict[str, Any] = field(default_factory=dict)
    arbiter: dict[str, list[Any]] = field(default_factory=dict)
    """Every label that was given, oldest first."""
    suggested: dict[str, list[Any]] = field(default_factory=dict)
    dismissed: list[str] = field(default_factory=list)
    """Inputs that the task does not allow."""

    def labelled(self, key: str) -> bool:
        return key in self.user or key in self.arbiter

    def mentions(self, key: str) -> bool:
        return self.labelled(key) or key in self.suggested

    def to_state(self) -> dict[str, str]:
        return {name: literal(value) for name, value in vars(self).items()}

    @classmethod
    def from_state(cls, state: dict[str, str]) -> "Evidence":
        return cls(**{name: parse_literal(text) for name, text in state.items()})
