from dataclasses import replace

import pytest

from citeweave.agents.discoverer import Situation, propose_edit
from citeweave.core.discoveries import Attempt

FAILURE = Attempt(number=1, module="loss", outcome="failed", source="tried = 1", error="It broke.")
SITUATION = Situation(
    prompt="Be bold.",
    brief="Improve it.",
    modules={"loss": "def gradient(): ...", "network": "def forward(): ...\n" + "# wide\n" * 900},
    broken={},
    gain=None,
    attempts=[FAILURE],
    target="loss",
)


@pytest.mark.parametrize(("context", "has_others"), [(16384, True), (1024, False)])
def test_a_small_window_loses_the_other_modules_before_the_error(chat_server, context, has_others):
    model = chat_server.script("No.").model(context=context)
    propose_edit(model, model.budget(), SITUATION)
    request = chat_server.requests[0]["messages"][-1]["content"]
    assert ("def forward" in request) == has_others
    assert all(part in request for part in ("def gradient", "tried = 1", "It broke."))


def test_an_edit_that_could_be_either_module_is_the_one_asked_for(chat_server):
    model = chat_server.script("def forward(): ...\ndef gradient(): ...").model()
    for target in SITUATION.modules:
        assert (
            propose_edit(model, model.budget(), replace(SITUATION, target=target)).module == target
        )
