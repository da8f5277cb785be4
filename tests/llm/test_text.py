from typing import TypedDict

import pytest
from langgraph.config import get_stream_writer
from langgraph.graph import START, StateGraph

from citeweave.core.errors import ModelError
from tests.services.chat_server import Fault, Say, event
from tests.support.chat import text


@pytest.fixture
def stranger(chat_server):
    """A server that says nothing about its model."""
    chat_server.pages.clear()
    return chat_server


def test_streaming_gives_all_the_text_so_far(chat_server):
    shown = []
    assert text(chat_server.script("It is Paris.").model(), on_text=shown.append) == "It is Paris."
    assert shown == ["It is", "It is Pari", "It is Paris."]


@pytest.mark.parametrize(
    "reply",
    [
        "<think>Rome? No.</think>\n\nIt is Paris.",
        "  <thinking>Rome? No.</thinking>It is Paris.",
        "[THINK]Rome? No.[/THINK]It is Paris.",
        "Rome? No, not Rome.\n</think>\nIt is Paris.",
        "It is Paris.<think>Or Rome",
        Say("It is Paris.", reasoning="Rome? No."),
    ],
)
def test_reasoning_is_never_shown(stranger, reply):
    model, shown = stranger.script(reply).model(), []
    assert [text(model, on_text=shown.append) for _ in range(2)] == ["It is Paris."] * 2
    assert all("It is Paris.".startswith(each) for each in shown)
    assert len(shown) > 2


def test_a_model_streams_once_it_is_known_not_to_reason_unmarked(stranger):
    model, first, second = stranger.script("It is Paris.").model(), [], []
    text(model, on_text=first.append)
    text(model, on_text=second.append)
    assert (len(first), len(second)) == (1, 3)


def test_what_may_be_unfinished_reasoning_is_not_an_answer(stranger):
    stranger.script(Say("Perhaps Rome. Or else", finish="length"), "No.</think>Paris.")
    assert text(stranger.model()) == "Paris."


@pytest.mark.parametrize(
    "spent", [Say("<think>Rome. Or", finish="length"), Say(reasoning="Rome?", finish="length")]
)
def test_a_reasoning_model_gets_more_room(chat_server, spent):
    assert text(chat_server.script(spent, "Paris.").model(), max_tokens=50) == "Paris."
    first, second = chat_server.requests
    assert (second["messages"], second["max_tokens"]) == (first["messages"], 50 + 4096)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("One [a]. Two [b]. Three is", "One [a]. Two [b]."),
        ("One. [a][b] Two is 3.", "One. [a][b]"),
        ("One. Two. [b", "One."),
        ("One. As Li et al. showed", "One."),
        ("- one\n- tw", "- one"),
        ("一。二", "一。"),
    ],
)
def test_a_cut_reply_keeps_its_finished_sentences(chat_server, written, kept):
    assert text(chat_server.script(Say(written, finish="length")).model()) == kept


def test_a_stream_that_breaks_off_counts_as_cut(chat_server):
    body = event({"role": "assistant", "content": "It is Paris. It is not"})
    chat_server.script(Fault(200, body=body, content_type="text/event-stream"))
    assert text(chat_server.model(), on_text=lambda _: None) == "It is Paris."


@pytest.mark.parametrize(
    ("reply", "told"), [(" \n", "empty"), (Say("and on and on", finish="length"), "cut off")]
)
def test_an_unusable_reply_is_asked_for_once_more(chat_server, reply, told):
    with pytest.raises(ModelError, match=f"two tries.*{told}"):
        text(chat_server.script(reply).model())
    assert len(chat_server.requests) == 2


def test_the_model_is_told_what_the_check_said(chat_server):
    def not_rome(reply):
        if "Rome" in reply:
            raise ValueError("Rome is in Italy.")

    assert text(chat_server.script("Rome.", "Paris.").model(), check=not_rome) == "Paris."
    *_, said, told = chat_server.requests[1]["messages"]
    assert said == {"role": "assistant", "content": "Rome."}
    assert "Rome is in Italy." in told["content"]


def test_lone_surrogates_pass_in_neither_direction(chat_server):
    chat_server.script("Pa\ud835 \U0001d465")
    assert (
        text(chat_server.model(), [{"role": "user", "content": "x\udc00"}]) == "Pa\ufffd \U0001d465"
    )
    assert chat_server.requests[0]["messages"][0]["content"] == "x\ufffd"


def test_a_graph_streams_only_what_its_node_sends(chat_server):
    class State(TypedDict):
        reply: str

    def node(_):
        return {"reply": text(model, on_text=lambda so_far: get_stream_writer()(len(so_far)))}

    model = chat_server.script("Unchecked.").model()
    graph = StateGraph(State).add_node("node", node).add_edge(START, "node").compile()
    seen = list(graph.stream({"reply": ""}, stream_mode=["messages", "custom"]))
    assert seen == [("custom", 5), ("custom", 10)]
