"""Tools by name."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from citeweave.core.errors import InputError
from citeweave.core.questions import MAX_CHARACTERS
from citeweave.tools._search import Index
from citeweave.tools._tool import Tool
from citeweave.tools._validation import did_you_mean


class UnknownToolError(InputError, KeyError):
    """A KeyError too, so that a registry behaves as any mapping does."""

    __str__ = InputError.__str__


class Registry(Mapping[str, Tool[..., Any]]):
    """Tools in order of group and name. `problems` says why any others could not be loaded."""

    def __init__(self, tools: Iterable[Tool[..., Any]], problems: Iterable[str] = ()) -> None:
        self.problems = list(problems)
        self._tools: dict[str, Tool[..., Any]] = {}
        for tool in sorted(tools, key=lambda tool: (tool.group, tool.name)):
            if (first := self._tools.setdefault(tool.name, tool)) is not tool:
                raise ValueError(
                    f"{first.function.__module__} and {tool.function.__module__} both declare a "
                    f"tool called `{tool.name}`. Rename one."
                )

    def __getitem__(self, name: str) -> Tool[..., Any]:
        if name not in self._tools:
            missing = f"There is no tool called {name!r:.80}.{did_you_mean(str(name), self)}"
            remedy = "Search the tools by what you want done."
            raise UnknownToolError(" ".join([missing, remedy, *self.problems]))
        return self._tools[name]

    def __contains__(self, name: object) -> bool:
        return name in self._tools

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)

    def __repr__(self) -> str:
        return f"Registry({len(self)} tools in {', '.join(self.groups)})"

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(tool.group for tool in self.values()))

    def in_groups(self, *groups: str) -> "Registry":
        for group in groups:
            if group not in self.groups:
                known = ", ".join(self.groups)
                raise InputError(f"There is no group {group!r}. Choose one of: {known}.")
        return Registry((tool for tool in self.values() if tool.group in groups), self.problems)

    def read_only(self) -> "Registry":
        """The tools that change nothing."""
        return Registry((tool for tool in self.values() if tool.read_only), self.problems)

    def search(self, text: str, top: int = 5) -> list[Tool[..., Any]]:
        """The tools that best fit a request in plain words; none, if no word fits."""
        return [self[name] for name in self._index.ranked(text[:MAX_CHARACTERS])[:top]]

    @cached_property
    def _index(self) -> Index:
        return Index(self.values())
