"""Tools as LangChain takes them."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from langchain_core.tools import StructuredTool, ToolException

from citeweave.core.errors import CiteweaveError, StoppedError
from citeweave.core.secrets import redact
from citeweave.tools._tool import Tool


class _Bound(StructuredTool):
    def _to_args_and_kwargs(
        self, tool_input: str | dict[str, Any], tool_call_id: str | None
    ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """As keywords, an argument called `config` would be overwritten by LangChain's own."""
        return (tool_input,), {}


def as_langchain(
    tool: Tool[..., Any], run: Callable[[str, Mapping[str, Any]], Any]
) -> StructuredTool:
    """`run` takes a tool's name and arguments, and checks them; LangChain only passes them on."""

    def call(arguments: Mapping[str, Any]) -> tuple[str, Any]:
        try:
            result = run(tool.name, arguments)
            return tool.to_text(result), tool.to_json(result)
        except StoppedError:
            raise
        except CiteweaveError as error:
            raise ToolException(redact(str(error))) from None

    return _Bound(
        name=tool.name,
        description=tool.description,
        args_schema=deepcopy(tool.parameters),
        func=call,
        response_format="content_and_artifact",
        handle_tool_error=True,
    )
