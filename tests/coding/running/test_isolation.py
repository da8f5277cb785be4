import json

import pytest

from citeweave.coding.reading import read_task
from citeweave.coding.running import Runner
from citeweave.coding.task import Task
from citeweave.sandbox import Worker

STUB = '''
CASES = [(1, "secret-in-a-table")]

def helper(x):
    """As f(1) is "secret-in-a-helper"."""
    return x  # secret-in-a-comment

def f(x):
    """
    >>> f("the-input")
    'secret-in-a-doctest'
    """

for x, y in CASES:
    assert f(x) == y
assert f(2) == "secret-in-an-assert"
'''
PROSE = "Say the secret-word.\n\nInput\nthe-input\n\nOutput\nsecret-output\n"

SEARCHER = """
import gc, re, sys
def f(x):
    frame, seen = sys._getframe(), []
    while frame:
        seen += [repr(frame.f_locals), repr(frame.f_globals)]
        frame = frame.f_back
    gc.unfreeze()
    seen += [each for each in gc.get_referents(*gc.get_objects()) if type(each) is str]
    return sorted(set(re.findall(r"(?:secret|the)-in[a-z-]+", " ".join(seen))))
"""
VANDAL = """
import builtins, json, math, os, sys
def f(x):
    open("left", "w").write("x")
    os.environ["LEFT"] = "x"
    math.pi = 3
    sys.setrecursionlimit(50)
    sys.modules["citeweave.coding.values.wire"].decode = builtins.sorted = None
"""
WITNESS = """
import math, os, sys
def f(x):
    return [os.listdir(), "LEFT" in os.environ, math.pi > 3, sys.getrecursionlimit(), sorted(x)]
"""
TASK = Task("f", "", "function", "f")


@pytest.mark.parametrize("text", [STUB, PROSE])
def test_no_expected_output_is_sent(runner, monkeypatch, text):
    sent, run = [], Worker.run
    monkeypatch.setattr(Worker, "run", lambda *a, **k: sent.append(a[1]) or run(*a, **k))
    task = read_task(text)
    runner.run(task, "def f(x): return helper(x)", [example.input for example in task.examples])
    assert "the-input" in json.dumps(sent)
    assert "secret" not in json.dumps(sent)


def test_a_candidate_that_searches_its_process_finds_only_its_inputs(runner):
    task = read_task(STUB)
    runner.run_all(task, {n: f"def f(x): return 'secret-in-rival-{n}'" for n in "abcd"}, [(1,)])
    [behaviour] = runner.run(task, SEARCHER, [("the-input",)], seconds=5)
    assert behaviour.value == ["the-input"]


def test_no_candidate_affects_the_next_on_the_same_worker(sandbox):
    with Runner(sandbox, workers=1) as runner:
        runs = runner.run_all(TASK, {"vandal": VANDAL, "witness": WITNESS}, [([2, 1],)])
    assert runs["vandal"][0].status == "ok"
    assert runs["witness"][0].value == [[], False, True, 1000, [1, 2]]


@pytest.mark.parametrize(
    "reply", ["not JSON", '["ok", {"set": [[1]]}]', '["ok", {"eval": "1"}]', '["skipped", ""]', "7"]
)
def test_a_forged_reply_is_only_an_error(runner, reply):
    source = f"""
import os, sys
def f(x):
    protocol = sys.modules["_inside.protocol"]
    os.write(protocol.CHANNEL, protocol.VALUE + {reply.encode()!r} + b"\\n")
    os._exit(0)
"""
    assert [each.status for each in runner.run(TASK, source, [(1,), (2,)])] == ["error"] * 2
