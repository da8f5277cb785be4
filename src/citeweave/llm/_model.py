"""A chat model that gives text, a record or a tool call, or else a ModelError."""

import copy
import json
import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel

from citeweave.core.errors import InputError, ModelError
from citeweave.llm import _modes
from citeweave.llm._budget import Budget
from citeweave.llm._ladder import FOR_CALLS, FOR_RECORDS, Ladder
from citeweave.llm._langchain import GivenModel
from citeweave.llm._line import Line
from citeweave.llm._reading import read_record, read_text, read_turn
from citeweave.llm._records import (
    BYTES_PER_TOKEN,
    Message,
    Mode,
    Reply,
    Request,
    ToolSpec,
    as_json,
    encodable,
)
from citeweave.llm._server import Server
from citeweave.llm._settings import Endpoint, ModelSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

T = TypeVar("T")
Record = TypeVar("Record", bound=BaseModel)

_REPLY_TOKENS = 700
# The rest is for the reply, the wording of a schema, and a repair.
_PROMPT_SHARE = 5 / 8
_LONGEST_ECHO = 600
_VARIED = 0.7


class UnusableReplyError(ModelError):
    """The model answers, but not in the form that was asked for."""


class ChatModel:
    """A model by name at an OpenAI-compatible address, or any LangChain chat model.

    Whatever is not given comes from the environment, except that the environment's key is never
    sent to a `base_url` given here. Several threads may use one model.
    """

    def __init__(
        self,
        model: "str | BaseChatModel",
        settings: ModelSettings | None = None,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
    ) -> None:
        backend = (
            Server(model, Endpoint.chosen(base_url, api_key))
            if isinstance(model, str)
            else GivenModel(model)
        )
        self.name, self.place = backend.name, backend.place
        self.settings = settings or ModelSettings.from_environment()
        self._line = Line(backend, self.settings)
        mode = self.settings.mode
        self._ladder = Ladder(self._line, None if mode == "auto" else mode)
        self._temperature = 0.0

    def __repr__(self) -> str:
        return f"<ChatModel {self.name} {self.place}>"

    @property
    def context_tokens(self) -> int:
        """How much of the context window is used. The first look may ask the server."""
        return self._line.context

    @property
    def prompt_characters(self) -> int:
        """How much prompt safely fits, tools included. Outside ASCII, count bytes of UTF-8."""
        return int(self.context_tokens * _PROMPT_SHARE) * BYTES_PER_TOKEN

    @property
    def mode(self) -> Mode:
        """How tools will be offered next."""
        return self._ladder.usable(FOR_CALLS)[0]

    def sampling(self, temperature: float = _VARIED) -> "ChatModel":
        """The same model, with texts and records that vary from one call to the next."""
        varied = copy.copy(self)
        varied._temperature = temperature
        return varied

    def served_models(self) -> tuple[str, ...] | None:
        """The names that the server accepts, if it says."""
        return self._line.facts().models

    def budget(
        self,
        spent: dict[str, int] | None = None,
        *,
        stop: threading.Event | None = None,
        scale: int = 1,
    ) -> Budget:
        """The limits of one run, multiplied by `scale`, less what it has already spent."""
        return Budget(self.settings.steps * scale, self.settings.tokens * scale, spent, stop)

    def text(
        self,
        messages: Sequence[Message],
        budget: Budget,
        *,
        max_tokens: int = _REPLY_TOKENS,
        on_text: Callable[[str], None] | None = None,
        check: Callable[[str], None] | None = None,
    ) -> str:
        """`on_text` gets all the text so far, and starts afresh if the reply is asked for again."""
        shown = ""

        def show(text: str) -> None:
            nonlocal shown
            if on_text and text and text != shown:
                on_text(shown := text)

        turns = _modes.without_tool_turns(_clean(messages))
        request = Request(turns, max_tokens, temperature=self._temperature)
        stream = show if on_text else None
        reply = self._line.ask(request, budget, stream)
        text = self._read(request, reply, budget, _checked(read_text, check), stream)
        show(text)
        return text

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Record],
        budget: Budget,
        *,
        max_tokens: int = _REPLY_TOKENS,
        check: Callable[[Record], None] | None = None,
    ) -> Record:
        """A valid instance of the schema that passes `check`, which objects with a ValueError."""
        turns, shape = _clean(messages), schema.model_json_schema()
        _, request, reply = self._ladder.descend(
            FOR_RECORDS,
            lambda mode: replace(
                _modes.record_request(mode, turns, shape, max_tokens), temperature=self._temperature
            ),
            budget,
        )
        return self._read(request, reply, budget, _checked(lambda r: read_record(r, schema), check))

    def act(
        self,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec],
        budget: Budget,
        *,
        also_allows: Callable[[str], bool] = lambda _: False,
    ) -> Message:
        """The assistant's next turn. Its `calls` name tools that were offered or are also allowed.

        Their arguments are for each tool to check.
        """
        if not tools:
            return {"role": "assistant", "content": self.text(messages, budget), "calls": []}
        turns = _clean(messages)
        mode, request, reply = self._ladder.descend(
            FOR_CALLS,
            lambda mode: _modes.step_request(mode, turns, tools, _REPLY_TOKENS),
            budget,
        )

        def read(reply: Reply) -> Message:
            return read_turn(_modes.as_native(mode, reply), tools, turns, also_allows)

        return self._read(request, reply, budget, read)

    def _read(
        self,
        request: Request,
        reply: Reply,
        budget: Budget,
        read: Callable[[Reply], T],
        on_text: Callable[[str], None] | None = None,
    ) -> T:
        """Reads the reply, or else one more, which is asked for with the error."""
        try:
            return read(reply)
        except ValueError as error:
            problem = str(error)[:_LONGEST_ECHO]
        echo = reply.text or (as_json(reply.calls) if reply.calls else "(nothing)")
        repair = [
            {"role": "assistant", "content": echo[:_LONGEST_ECHO]},
            {"role": "user", "content": f"That reply cannot be used. {problem}\nTry again."},
        ]
        again = replace(request, messages=[*request.messages, *_clean(repair)])
        reply = self._line.ask(again, budget, on_text)
        try:
            return read(reply)
        except ValueError as error:
            problem = encodable(" ".join(str(error).split())[:_LONGEST_ECHO])
        raise self._line.failure(
            f"gave no usable reply in two tries. It was told: “{problem}” Try a stronger model.",
            UnusableReplyError,
        )


def configured_model(choice: "str | BaseChatModel | ChatModel | None" = None) -> ChatModel | None:
    """The model chosen, or else CITEWEAVE_MODEL. "none" is no model. Nothing is contacted yet."""
    if choice is None:
        choice = os.environ.get("CITEWEAVE_MODEL", "")
    if isinstance(choice, str):
        return None if choice.strip().lower() in ("", "none") else ChatModel(choice.strip())
    return choice if isinstance(choice, ChatModel) else ChatModel(choice)


def _checked(read: Callable[[Reply], T], check: Callable[[T], None] | None) -> Callable[[Reply], T]:
    def read_and_check(reply: Reply) -> T:
        value = read(reply)
        if check:
            check(value)
        return value

    return read_and_check


def _clean(messages: Sequence[Message]) -> list[Message]:
    if not messages:
        raise InputError("A chat model needs at least one message.")
    cleaned: list[Message] = json.loads(encodable(as_json(list(messages))))
    return cleaned
