"""The protocol, against llama-server. Its model is too small for much to be asked of it."""

import threading
from pathlib import Path
from typing import Literal

import pytest
from pydantic import BaseModel

from citeweave.api.health import diagnose
from citeweave.core.errors import ModelError, StoppedError
from citeweave.llm import ChatModel
from tests.services import llama_server
from tests.support.chat import act, asked, text

CAPITAL = [{"role": "user", "content": "What is the capital of France?"}]
FIND = [{"role": "user", "content": "Use the search tool to find papers on sleep. Be brief."}]


def searched(topic):
    made = {"id": topic, "name": "search", "arguments": {"text": topic}}
    return [
        {"role": "user", "content": f"Search for {topic}."},
        {"role": "assistant", "content": "", "calls": [made]},
        {"role": "tool", "call_id": topic, "content": "Done."},
    ]


# Unless a schema forces it, this model calls a tool only by copying earlier turns.
THIRD_SEARCH = [*searched("bees"), *searched("coral"), searched("sleep")[0]]


def shape(turn):
    """The words that it chooses differ between processors."""
    name, arguments = asked(turn)[0]
    return name, list(arguments)


class Capital(BaseModel):
    city: Literal["Paris", "Rome"]


@pytest.fixture
def model_with(real_model, real_env):
    def make(**changes):
        settings = real_model.settings.model_copy(update=changes)
        return ChatModel(real_model.name, settings, base_url=real_env["OPENAI_BASE_URL"])

    return make


def test_the_server_describes_itself(real_model):
    assert (real_model.context_tokens, real_model.mode) == (llama_server.CONTEXT, "schema")


def test_text_whole_and_streamed(real_model):
    shown, whole, streamed = [], real_model.budget(), real_model.budget()
    assert "Paris" in real_model.text(CAPITAL, whole, max_tokens=16)
    assert "Paris" in real_model.text(CAPITAL, streamed, max_tokens=16, on_text=shown.append)
    assert len(shown) > 3
    # The prompt is the same, but the server's cache can change the reply.
    assert abs(whole.spent["tokens"] - streamed.spent["tokens"]) < 16 < whole.spent["tokens"]


def test_a_schema_is_enforced(real_model):
    assert isinstance(real_model.structured(CAPITAL, Capital, real_model.budget()), Capital)


def test_a_tool_call_by_schema(real_model):
    assert shape(act(real_model, FIND)) == ("search", ["text"])


@pytest.mark.parametrize("mode", ["schema", "prompted"])
def test_a_call_after_earlier_ones(model_with, mode):
    assert shape(act(model_with(mode=mode), THIRD_SEARCH)) == ("search", ["text"])


def test_a_native_call_with_a_template_that_has_tools(real_model, tmp_path):
    template = Path(llama_server.__file__).with_name("tool_calls.jinja")
    with llama_server.running(tmp_path, template=template) as url:
        model = ChatModel(real_model.name, real_model.settings, base_url=url)
        assert shape(act(model, THIRD_SEARCH)) == ("search", ["text"])
        assert model.mode == "tools"


def test_an_oversized_prompt_is_refused_and_teaches_the_window(model_with):
    model = model_with(context=100_000)
    with pytest.raises(ModelError, match="too long"):
        text(model, [{"role": "user", "content": "word " * 9000}])
    assert model.context_tokens == llama_server.CONTEXT


def test_stopping_frees_the_server(real_model):
    stop, story = threading.Event(), [{"role": "user", "content": "Count to a thousand."}]
    with pytest.raises(StoppedError):
        real_model.text(story, real_model.budget(stop=stop), on_text=lambda _: stop.set())
    assert "Paris" in text(real_model, CAPITAL, max_tokens=16)


def test_doctor(real_model):
    found = [
        check for check in diagnose("sample", model=real_model).checks if check.name == "model"
    ]
    assert "fail" not in [check.status for check in found]
    assert "8,192 tokens" in found[-1].detail
