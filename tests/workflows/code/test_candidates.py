import re

import pytest

import citeweave
from tests.support.medians import (
    LOWER,
    RIGHT,
    TASK,
    UPPER,
    attack_only_with,
    playing,
    prompt_of,
    role_of,
    variant,
    write_candidates,
)


@pytest.fixture(autouse=True)
def _few_inputs(monkeypatch):
    attack_only_with(monkeypatch, [1, 4], [9, 2, 5, 7], [8, 8, 1], [-3, 6])


@pytest.fixture
def pair(tmp_path):
    return write_candidates(tmp_path / "pair", hasty=UPPER, sound=RIGHT)


def stem(name):
    return name.removesuffix(".py")


def test_with_no_model_a_dispute_is_shown_and_the_user_settles_it(offline, pair):
    found = offline.code(TASK, pair)
    assert (found.calls, found.model) == (0, None)
    dispute = found.disputes[0]
    right = next(one for one in dispute.rivals if stem(one.candidates[0]) == "sound")

    settled = offline.code(TASK, pair, expect=f"{dispute.input} => {right.output}")
    assert (stem(settled.chosen), settled.disputes) == ("sound", [])
    assert (settled.tests[0].input, settled.tests[0].basis) == (dispute.input, "user")


def test_a_model_only_arbitrates_and_is_blind_to_the_vote(coder, chat_server, tmp_path):
    hasty = {f"hasty{n}": variant(UPPER, n) for n in range(3)}
    chat_server.script(playing())
    found = coder.code(TASK, write_candidates(tmp_path / "many", **hasty, sound=RIGHT))

    assert (stem(found.chosen), found.model) == ("sound", "scripted")
    assert {role_of(request) for request in chat_server.requests} == {"arbiter"}
    prompts = list(map(prompt_of, chat_server.requests))
    assert not re.search("hasty|sound|sorted", "".join(prompts))
    first, second = (re.findall(r"^[AB]\) (.*)", prompt, re.M) for prompt in prompts[:2])
    assert first == second[::-1] != second


def test_one_opinion_is_enough_when_most_programs_are_with_it(coder, chat_server, tmp_path):
    sound = {f"sound{n}": variant(RIGHT, n) for n in range(3)}
    chat_server.script(playing())
    found = coder.code(TASK, write_candidates(tmp_path / "many", hasty=UPPER, **sound))
    assert (found.calls, found.tests[0].basis) == (1, "arbiter")


@pytest.mark.parametrize("reply", ["Answer: A", "Who knows?", "Answer: NONE"])
def test_an_arbiter_that_cannot_tell_leaves_it_to_the_user(coder, chat_server, pair, reply):
    chat_server.script(reply)
    found = coder.code(TASK, pair)
    assert found.disputes
    assert "arbiter" not in {test.basis for test in found.tests}
    assert 1 <= found.calls <= 8
    assert any("no program is right" in one for one in found.warnings) == ("NONE" in reply)


def test_the_arbiter_can_find_every_program_wrong(coder, chat_server, tmp_path):
    chat_server.script(playing())
    found = coder.code(TASK, write_candidates(tmp_path / "both", low=LOWER, high=UPPER))
    assert sorted(map(stem, found.tests[0].defeated)) == ["high", "low"]


def test_a_rejected_input_counts_against_nobody(coder, offline, chat_server, pair):
    disputed = offline.code(TASK, pair).disputes[0].input
    chat_server.script("Answer: INVALID")
    found = coder.code(TASK, pair)
    assert disputed not in [one.input for one in [*found.disputes, *found.tests]]
    assert found.calls <= 8


def test_a_search_can_join_the_users_programs(coder, chat_server, tmp_path):
    chat_server.script(playing(RIGHT))
    mine = write_candidates(tmp_path / "mine", hasty=UPPER)
    assert coder.code(TASK, mine, calls=0).calls == 0
    found = coder.code(TASK, mine, search=True, calls=4)
    assert found.chosen == "attempt-1"
    assert list(map(stem, found.tests[0].defeated)) == ["hasty"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"expect": "[1, 2]"}, "INPUT => OUTPUT"),
        ({"expect": "[1], [2] => 3"}, "do not fit"),
        ({"calls": -1}, "`calls` cannot be -1"),
        ({"time_limit": float("nan")}, "`time_limit` cannot be"),
        ({"text": "Twice."}, "Give the task once"),
        ({"search": True, "calls": 0}, "0 calls"),
    ],
)
def test_bad_requests_are_refused(offline, pair, options, message):
    with pytest.raises(citeweave.InputError, match=re.escape(message)):
        offline.code(TASK, pair, **options)


def test_words_alone_need_a_model(offline):
    with pytest.raises(citeweave.ModelError, match="--candidates"):
        offline.code(TASK)


def test_results_never_replace_the_candidates(coder, chat_server, tmp_path):
    chat_server.script(playing(RIGHT))
    coder.code(TASK, calls=1, out=tmp_path / "out")
    with pytest.raises(citeweave.InputError, match="would replace the candidates"):
        coder.code(TASK, tmp_path / "out" / "candidates", out=tmp_path / "out")


def test_candidates_are_still_compared_when_the_server_is_dead(coder, chat_server, pair):
    chat_server.close()
    found = coder.code(TASK, pair)
    assert found.disputes
    assert "without an arbiter" in found.warnings[0]
