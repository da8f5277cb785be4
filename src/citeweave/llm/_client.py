"""One exchange with a server, through ChatOpenAI. This module is slow to import."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import openai
import openai.resources.chat  # Otherwise loaded by the first call, on its clock.
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from citeweave.llm._faults import CHECK_ADDRESS, FaultError, RejectedError
from citeweave.llm._langchain import Collector, as_functions, as_response_format, to_langchain
from citeweave.llm._records import Reply, Request
from citeweave.llm._settings import Endpoint

_CONNECT_SECONDS = 10
_MOST_BYTES = 16_000_000


class _Chat(ChatOpenAI):
    """Keeps tool calls as they were sent. LangChain raises on some that can be repaired."""

    def _create_chat_result(
        self, response: Any, generation_info: dict[str, Any] | None = None
    ) -> ChatResult:
        if not isinstance(response, openai.BaseModel):
            raise FaultError(f"sent no usable reply (it is not a JSON object). {CHECK_ADDRESS}")
        whole = response.model_dump(warnings=False)
        messages = [choice["message"] for choice in whole.get("choices") or ()]
        for message in messages:
            message["role"] = "assistant"  # The simplest servers leave it out.
        calls = [call for message in messages for call in message.pop("tool_calls", None) or ()]
        result = super()._create_chat_result(whole, generation_info)
        result.generations[0].message.additional_kwargs["calls"] = [
            {"id": call.get("id"), "name": None, **call["function"]} for call in calls
        ]
        return result


async def post(
    endpoint: Endpoint,
    model: str,
    request: Request,
    optional: dict[str, Any],
    on_piece: Callable[[str], None] | None,
) -> Reply:
    streaming = "stream" in optional
    # `extra_body` goes as written. LangChain would rename the length limit, and parse the reply to
    # a schema itself, losing the text that a repair needs.
    body = {name: value for name, value in optional.items() if name != "stream"}
    if request.tools:
        body["tools"] = as_functions(request.tools)
    if request.schema:
        body["response_format"] = as_response_format(request.schema)
    messages, collector = to_langchain(request.messages), Collector(request, on_piece)
    async with openai.DefaultAsyncHttpxClient(
        **endpoint.http_options, event_hooks={"response": [partial(_inspect, streaming)]}
    ) as http:
        chat = _Chat(
            model=model,
            base_url=endpoint.url,
            api_key=SecretStr(endpoint.key or "none"),
            http_async_client=http,
            client=object(),  # Or each call would build a synchronous client, and never use it.
            openai_proxy=None,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            stream_chunk_timeout=None,
            max_retries=0,
            use_responses_api=False,
            stream_usage=False,
            cache=False,
            extra_body=body,
        )
        if streaming:
            async for chunk in chat.astream(messages):
                collector.add(chunk)
            return collector.reply(needs_an_end=True)
        whole = await chat.ainvoke(messages)
    collector.add(whole)
    return replace(collector.reply(), calls=whole.additional_kwargs["calls"])


async def _inspect(streaming: bool, response: Any) -> None:
    """Sees a response before the openai client does, and limits how much of it is read."""
    kind = response.headers.get("content-type", "")
    if response.is_success and "html" in kind:
        raise FaultError(f"answered with a web page. {CHECK_ADDRESS}")
    if response.is_success and streaming and "event-stream" not in kind:
        raise RejectedError("cannot stream.")
    read = response.aiter_bytes

    async def limited(*args: Any, **kwargs: Any) -> AsyncIterator[bytes]:
        size = 0
        async for block in read(*args, **kwargs):
            size += len(block)
            if size > _MOST_BYTES:
                raise FaultError(f"sent a reply without end. {CHECK_ADDRESS}")
            yield block

    response.aiter_bytes = limited
