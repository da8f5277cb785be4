import threading

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_openai import ChatOpenAI

from citeweave.core.errors import InputError, ModelError
from citeweave.llm import ChatModel, ModelSettings, configured_model
from tests.services.chat_server import Fault, call
from tests.support.chat import act, asked, city, text


def test_a_model_without_tools_is_prompted():
    replies = ['{"name": "Paris"}', '{"tool": "search", "arguments": {"text": "x"}}', "Yes."]
    model, shown = configured_model(FakeListChatModel(responses=replies)), []
    assert city(model) == "Paris"
    assert asked(act(model)) == [("search", {"text": "x"})]
    assert text(model, on_text=shown.append) == "Yes."
    assert (model.mode, shown) == ("prompted", ["Y", "Ye", "Yes", "Yes."])


def test_a_model_with_tools_uses_them_and_its_key_is_hidden(chat_server):
    key = "sk-held-by-the-object"
    model = configured_model(ChatOpenAI(model="m", base_url=chat_server.url, api_key=key))
    chat_server.script(call("reply", name="Paris"), call("search", text="x"), Fault(400, key))
    assert (model.name, city(model)) == ("m", "Paris")
    assert asked(act(model)) == [("search", {"text": "x"})]
    with pytest.raises(ModelError, match=r"400: \[hidden\]"):
        text(model)


def test_a_model_that_blocks_is_abandoned():
    release = threading.Event()

    class Stuck(FakeListChatModel):
        def _call(self, *_, **__):
            release.wait()
            return "Late."

    with pytest.raises(ModelError, match="did not finish"):
        text(ChatModel(Stuck(responses=[]), ModelSettings(timeout=0.1)))
    release.set()


def test_anything_else_is_refused():
    with pytest.raises(InputError, match="not int"):
        configured_model(7)
