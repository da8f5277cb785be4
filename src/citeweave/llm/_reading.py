"""Reading replies. Each ValueError is worded for the model, which is then asked again."""

import json
import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from citeweave.core.secrets import redact
from citeweave.llm._records import Message, Reply, ToolSpec, as_json, encodable

T = TypeVar("T", bound=BaseModel)

_MOST_CALLS = 8
_MOST_PROBLEMS = 5
_FENCE = re.compile(r"```(?:json)?(.*?)```", re.S | re.I)
# Up to the last sentence end, with any citations after it, that a new sentence follows.
_FINISHED = re.compile(r".*(?:[.!?][\"”')]*(?: ?\[[^\[\]\n]*\])*(?=\s+[^\sa-z\d\[])|[。\n])", re.S)
_CALL_ID = re.compile(r"[\w.:-]{1,64}", re.A)
_CUT_OFF = "The reply was cut off. Make it shorter."


def read_text(reply: Reply) -> str:
    """A reply that ran out of room keeps its finished sentences."""
    if reply.cut:
        finished = _FINISHED.match(reply.text)
        if not finished:
            raise ValueError(_CUT_OFF)
        return finished[0].strip()
    if not reply.text:
        raise ValueError("The reply was empty.")
    return reply.text


def read_object(reply: Reply) -> dict[str, Any]:
    fenced = None if reply.text.startswith("{") else _FENCE.search(reply.text)
    try:
        return _object(fenced[1] if fenced else reply.text)
    except ValueError as error:
        raise ValueError(_CUT_OFF if reply.cut else f"The reply is {error}.") from None


def read_record(reply: Reply, schema: type[T]) -> T:
    value = _arguments(reply.calls[0]) if reply.calls else read_object(reply)
    try:
        return schema.model_validate_json(as_json(value))
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, each['loc'])) or 'the object'}: {each['msg']}"
            for each in error.errors()[:_MOST_PROBLEMS]
        ]
    raise ValueError(f"The JSON does not fit the schema ({'; '.join(problems)}).")


def read_turn(
    reply: Reply,
    tools: Sequence[ToolSpec],
    earlier: Sequence[Message],
    also_allows: Callable[[str], bool],
) -> Message:
    """An assistant's turn, whose calls are distinct, name allowed tools and have unused ids."""
    if not reply.calls:
        return {"role": "assistant", "content": read_text(reply), "calls": []}
    names = [tool["name"] for tool in tools]
    used = {call["id"] for message in earlier for call in message.get("calls", ())}
    calls: dict[str, dict[str, Any]] = {}
    for call in reply.calls:
        name = call["name"]
        if name not in names and not (isinstance(name, str) and also_allows(name)):
            raise ValueError(f"There is no tool {name!r}. Use one of: {', '.join(names)}.")
        given = call.get("id")
        usable = isinstance(given, str) and _CALL_ID.fullmatch(given) and given not in used
        # Mistral's template accepts only nine letters and digits.
        call_id = given if usable else secrets.token_hex(5)[:9]
        used.add(call_id)
        asked = {"name": name, "arguments": _arguments(call)}
        calls.setdefault(json.dumps(asked, sort_keys=True), {"id": call_id, **asked})
    if len(calls) > _MOST_CALLS:
        raise ValueError(f"Make at most {_MOST_CALLS} tool calls at a time.")
    return {"role": "assistant", "content": reply.text, "calls": list(calls.values())}


def _arguments(call: dict[str, Any]) -> dict[str, Any]:
    given = call.get("arguments") or {}
    try:
        return _object(given if isinstance(given, str) else as_json(given))
    except ValueError as error:
        raise ValueError(f"The arguments of {call['name']} are {error}.") from None


def _object(text: str) -> dict[str, Any]:
    try:
        # Written out and read again, because escapes can hide lone surrogates and keys.
        plain = json.dumps(json.loads(text, strict=False), ensure_ascii=False, allow_nan=False)
        value = json.loads(redact(encodable(plain)))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not valid JSON ({error})") from None
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value
