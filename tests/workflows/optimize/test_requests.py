import json

import pytest

import citeweave
from tests.support.bakery import WORDS

LP = "Maximize\n gain: 3 x + 2 y\nSubject To\n room: x + y <= 4\nBounds\n x <= 3\nEnd\n"


@pytest.fixture
def flat(tmp_path):
    (tmp_path / "small model.lp").write_text(LP)
    return tmp_path / "small model.lp"


def test_a_flat_model_needs_no_chat_model_and_no_papers(offline, flat):
    optimum = offline.optimize(str(flat))
    assert (optimum.status, optimum.objective, optimum.verified) == ("optimal", 11, True)
    assert optimum.solution == {"x": 3, "y": 1}


def test_the_tool_the_stream_and_the_graph_agree(offline, flat):
    events = list(stream := offline.stream_optimize(flat))
    state = offline.optimize_graph().invoke({"problem": str(flat)})
    by_tool = offline.run_tool("optimize", {"problem": str(flat)})

    assert [event.kind for event in events[-2:]] == ["stage", "answer"]
    assert stream.result().objective == state["answer"]["objective"] == by_tool.objective == 11
    json.dumps(state, allow_nan=False)


def test_text_is_never_taken_for_a_path(offline, flat):
    with pytest.raises(citeweave.ModelError, match="needs a chat model"):
        offline.optimize(text=str(flat))


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({}, "Give the problem once"),
        ({"problem": " "}, "Give the problem once"),
        ({"problem": "my plan.txt"}, "no file or folder"),
        ({"problem": WORDS, "candidates": 0}, "`candidates` cannot be 0"),
        ({"problem": WORDS, "time_limit": float("nan")}, "`time_limit` cannot be nan"),
        ({"problem": WORDS, "changes": {"a": 1}}, "Only a saved model"),
        ({"problem": WORDS, "data": "no-such-folder"}, "no-such-folder"),
    ],
)
def test_a_wrong_request_is_refused_before_the_model_is_asked(
    planner, chat_server, arguments, says
):
    with pytest.raises(citeweave.InputError, match=says):
        planner.optimize(**arguments)
    assert chat_server.requests == []


def test_a_flat_model_has_nothing_to_change(offline, flat):
    with pytest.raises(citeweave.InputError, match="describe-model"):
        offline.optimize(flat, changes={"room": 5})


def test_a_folder_of_the_users_own_is_not_written_to(offline, flat, tables):
    before = set(tables.iterdir())
    with pytest.raises(citeweave.InputError):
        offline.optimize(flat, out=tables)
    assert set(tables.iterdir()) == before
