"""Descriptions of tools, for the terminal, JSON and the reference page."""

import json
import shlex
from collections.abc import Iterable
from typing import Any, Self

from pydantic import Field

from citeweave.core.markdown import Displayable, escape, notes
from citeweave.tools._registry import Registry
from citeweave.tools._schema import Schema, in_words
from citeweave.tools._tool import Tool


class ToolSummary(Displayable):
    name: str
    group: str
    summary: str
    read_only: bool
    extra: str | None

    @classmethod
    def of(cls, tool: Tool[..., Any]) -> Self:
        return cls(**{name: getattr(tool, name) for name in cls.model_fields})

    def to_markdown(self) -> str:
        marks = ["Makes changes."] * (not self.read_only)
        marks += [f"Needs the `{self.extra}` extra."] * bool(self.extra)
        return " ".join([f"- `{self.name}` ({self.group}): {self.summary}", *marks])


class ToolDetails(ToolSummary):
    description: str
    parameters: dict[str, Any]
    returns: dict[str, Any]
    examples: list[dict[str, Any]]
    install: str | None
    source: str | None

    def to_markdown(self) -> str:
        facts = [
            f"Group: {self.group}. Returns: {escape(_result_in_words(self.returns))}.",
            "It changes nothing." if self.read_only else "It makes changes.",
            self.install and f"It needs the {self.extra} extra: in a clone, `{self.install}`.",
        ]
        parts = [
            f"### `{self.name}`",
            self.description,
            " ".join(filter(None, facts)),
            self.source and f"Source: {escape(self.source)}",
            _argument_table(self.parameters),
            self.examples and "\n".join(["```sh", *map(self._command, self.examples), "```"]),
        ]
        return "\n\n".join(part for part in parts if part)

    def _command(self, arguments: dict[str, Any]) -> str:
        option = ["--args", json.dumps(arguments, ensure_ascii=False)] * bool(arguments)
        return shlex.join(["citeweave", "tool", "run", self.name, *option])


class ToolList(Displayable):
    tools: list[ToolDetails | ToolSummary]
    warnings: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, tools: Iterable[Tool[..., Any]], warnings: list[str]) -> Self:
        return cls(tools=[ToolSummary.of(tool) for tool in tools], warnings=warnings)

    def to_markdown(self) -> str:
        listed = "\n".join(tool.to_markdown() for tool in self.tools)
        nothing = "No tool fits those words. Try others, or see `citeweave tool list`."
        return "\n\n".join([listed or nothing, *notes(self.warnings)])


def reference_page(registry: Registry) -> str:
    parts = [
        "# Tool reference",
        "`python scripts/tool_reference.py` writes this page from the tools' declarations. "
        "[Tools](tools.md) says how to run them and how to add your own. The literature examples "
        "name papers of the sample, so add `--library sample` to try them.",
    ]
    for group in registry.groups:
        tools = registry.in_groups(group).values()
        parts += [f"## {group.capitalize()}", " · ".join(f"[{t.name}](#{t.name})" for t in tools)]
        parts += [ToolDetails.of(tool).to_markdown() for tool in tools]
    return "\n\n".join(parts) + "\n"


def _result_in_words(schema: Schema) -> str:
    return str(schema.get("title") or in_words(schema))


def _argument_table(parameters: Schema) -> str:
    rows = ["| Argument | Takes | Default | Meaning |", "|---|---|---|---|"]
    for name, schema in parameters["properties"].items():
        default = json.dumps(schema["default"]) if "default" in schema else ""
        cells = [
            f"`{name}`",
            escape(in_words(schema)),
            "required" if name in parameters.get("required", []) else escape(default),
            " ".join(schema.get("description", "").split()).replace("|", r"\|"),
        ]
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows) if parameters["properties"] else "It takes no arguments."
