import base64
import subprocess
import sys

import pytest

from citeweave.core.errors import InputError, ModelError
from citeweave.llm import ChatModel, ModelSettings, configured_model
from tests.services.chat_server import KEY
from tests.support.chat import text


@pytest.mark.parametrize("name", ["", " ", "none", "None"])
def test_no_model(monkeypatch, name):
    monkeypatch.setenv("CITEWEAVE_MODEL", name)
    assert configured_model() is None


def test_the_environment_gives_name_address_and_key(chat_server, monkeypatch):
    for name, value in chat_server.env.items():
        monkeypatch.setenv(name, f" {value}\n")
    chat_server.script("Paris.")
    assert text(configured_model()) == "Paris."
    assert chat_server.requests[0]["model"] == "scripted"
    assert chat_server.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert configured_model("none") is None


@pytest.mark.parametrize("variable", ["OPENAI_BASE_URL", "OPENAI_API_BASE"])
@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_a_local_server_needs_no_key(chat_server, monkeypatch, variable, ending):
    monkeypatch.setenv(variable, chat_server.url + ending)
    chat_server.script("Paris.")
    # LangChain would choose the Responses API for this name.
    assert text(configured_model("gpt-5-pro")) == "Paris."


def test_the_environments_key_stays_with_its_address(chat_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-service")
    text(ChatModel("m", base_url=chat_server.script("Paris.").url))
    assert "another" not in str(chat_server.headers[0])


def test_a_login_in_the_address_is_sent_but_not_shown(chat_server, caplog):
    caplog.set_level("INFO")
    model = ChatModel("m", base_url=chat_server.script("Hi.").url.replace("//", "//me:sword@fish@"))
    text(model)
    sent = base64.b64decode(chat_server.headers[0]["Authorization"].removeprefix("Basic "))
    assert sent == b"me:sword@fish"
    assert "fish" not in repr(model) + caplog.text


def test_a_name_alone_is_an_error_on_use():
    model = configured_model("some-model")
    assert model.prompt_characters > 0
    with pytest.raises(ModelError, match=r"OPENAI_BASE_URL.*OPENAI_API_KEY"):
        text(model)


@pytest.mark.parametrize(
    "url", ["localhost:1", "/", "http://", "http://[", "http://me:swordfish/x@127.0.0.1/v1"]
)
def test_a_bad_address(url):
    model = ChatModel("m", base_url=url)
    with pytest.raises(ModelError, match="not a plain web address"):
        text(model)
    assert "swordfish" not in repr(model)


def test_a_key_that_no_header_can_hold(chat_server):
    with pytest.raises(ModelError, match="Copy it again"):
        text(ChatModel("m", base_url=chat_server.url, api_key="sk-“pasted”"))


def test_settings_come_from_variables(monkeypatch):
    monkeypatch.setenv("CITEWEAVE_MODEL_MODE", "Prompted")
    monkeypatch.setenv("CITEWEAVE_MODEL_TIMEOUT", "2.5")
    monkeypatch.setenv("CITEWEAVE_MODEL_STEPS", "")
    assert ModelSettings.from_environment() == ModelSettings(mode="prompted", timeout=2.5)


@pytest.mark.parametrize(
    ("name", "value"),
    [("MODE", "json"), ("TIMEOUT", "0"), ("TIMEOUT", "nan"), ("RETRIES", "-1"), ("CONTEXT", "8k")],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CITEWEAVE_MODEL_{name}", value)
    with pytest.raises(InputError, match=f"CITEWEAVE_MODEL_{name} is '{value}'"):
        configured_model("m")


def test_choosing_a_model_loads_no_client():
    code = "import sys, citeweave.llm as llm; llm.configured_model('m'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openai", "langchain_core", "httpx"} & set(loaded)
