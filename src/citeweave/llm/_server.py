"""A model at an OpenAI-compatible address, reached through LangChain's ChatOpenAI."""

import asyncio
import importlib
import re
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from citeweave.core.secrets import redact
from citeweave.llm._discovery import discover
from citeweave.llm._faults import CHECK_ADDRESS, FaultError, RejectedError, fault_of
from citeweave.llm._langchain import Collector, as_functions, as_response_format, to_langchain
from citeweave.llm._records import Facts, Reply, Request
from citeweave.llm._settings import Endpoint
from citeweave.llm._waiting import POLL_SECONDS

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

_CONNECT_SECONDS = 10
_MOST_BYTES = 16_000_000
_IMPORTING = threading.Lock()


class Server:
    def __init__(self, name: str, endpoint: Endpoint) -> None:
        self.name = name
        self.place = f"at {redact(endpoint.url)}"
        self._endpoint = endpoint
        # OpenAI's reasoning models reject the old name. Ollama ignores the new one in silence.
        self._refused = frozenset({"max_tokens"} if endpoint.is_openai else ())

    def prepare(self) -> None:
        self._endpoint.check()
        with _IMPORTING:
            for module in ("langchain_openai", "openai.resources.chat"):
                importlib.import_module(module)

    def facts(self) -> Facts:
        self._endpoint.check()
        return discover(self._endpoint, self.name)

    def send(
        self, request: Request, on_piece: Callable[[str], None] | None, abandoned: threading.Event
    ) -> Reply:
        """Leaves out each optional parameter that the server names in a rejection."""
        while True:
            optional = self._optional(request, streaming=on_piece is not None)
            try:
                return asyncio.run(_until(abandoned, self._post(request, optional, on_piece)))
            except Exception as error:
                fault = fault_of(error)
            if not isinstance(fault, RejectedError):
                raise fault
            named = re.search(rf"\b({'|'.join(optional)})\b", str(fault)) if optional else None
            if not named:
                raise fault
            self._refused |= {named[1]}

    def _optional(self, request: Request, streaming: bool) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        wanted: dict[str, Any] = {limit: request.max_tokens, "temperature": 0}
        if streaming and "stream" not in self._refused:
            wanted |= {"stream": True, "stream_options": {"include_usage": True}}
        if request.must_call:
            wanted["tool_choice"] = "required"
        return {name: value for name, value in wanted.items() if name not in self._refused}

    async def _post(
        self, request: Request, optional: dict[str, Any], on_piece: Callable[[str], None] | None
    ) -> Reply:
        import openai

        streaming = "stream" in optional
        # `extra_body` goes as written. LangChain would rename the limit, and parse the schema's
        # reply itself, losing the text that a repair needs.
        body = {name: value for name, value in optional.items() if name != "stream"}
        if request.tools:
            body["tools"] = as_functions(request.tools)
        if request.schema:
            body["response_format"] = as_response_format(request.schema)
        guard = _Guard(streaming)
        collector = Collector(request, on_piece)
        async with openai.DefaultAsyncHttpxClient(
            follow_redirects=False,
            trust_env=not self._endpoint.is_loopback,
            event_hooks={"response": [guard.inspect]},
        ) as http:
            chat, messages = self._chat(http, body), to_langchain(request.messages)
            if streaming:
                async for chunk in chat.astream(messages):
                    collector.add(chunk)
            else:
                collector.add(await chat.ainvoke(messages))
        return collector.reply()

    def _chat(self, http: Any, body: dict[str, Any]) -> "ChatOpenAI":
        import openai
        from langchain_openai import ChatOpenAI

        return ChatOpenAI(
            model=self.name,
            base_url=self._endpoint.url,
            api_key=SecretStr(self._endpoint.key or "none"),
            http_async_client=http,
            openai_proxy=None,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            stream_chunk_timeout=None,
            max_retries=0,
            use_responses_api=False,
            stream_usage=False,
            cache=False,
            extra_body=body,
        )


class _Guard:
    """Looks at a response before the openai client does, and limits how much of it is read."""

    def __init__(self, streaming: bool) -> None:
        self._streaming = streaming

    async def inspect(self, response: Any) -> None:
        kind = response.headers.get("content-type", "")
        if response.is_success and "html" in kind:
            raise FaultError(f"answered with a web page. {CHECK_ADDRESS}")
        if response.is_success and self._streaming and "json" in kind:
            raise RejectedError("cannot stream.")
        read = response.aiter_bytes

        async def limited(*args: Any, **kwargs: Any) -> Any:
            size = 0
            async for block in read(*args, **kwargs):
                size += len(block)
                if size > _MOST_BYTES:
                    raise FaultError(f"sent a reply without end. {CHECK_ADDRESS}")
                yield block

        response.aiter_bytes = limited


async def _until(abandoned: threading.Event, posting: Any) -> Reply:
    """Cancelling closes the connection, which is what tells a server to stop generating."""
    task: asyncio.Task[Reply] = asyncio.ensure_future(posting)
    while not task.done():
        if abandoned.is_set():
            task.cancel()
        await asyncio.wait([task], timeout=POLL_SECONDS)
    return task.result()
