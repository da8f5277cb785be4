import ast
import math
import threading

import pytest

from citeweave.coding.running import Runner, trials_in
from citeweave.coding.task import Task
from citeweave.coding.values import Opaque, literal
from citeweave.core.errors import InputError, SandboxError, StoppedError

TASK = Task("double_it", "Double it.", "function", "double_it")
DOUBLE = "def double_it(x):\n    return 2 * x\n"


def values(runner, source, *inputs, task=TASK):
    behaviours = runner.run(task, source, [(each,) for each in inputs])
    return [each.value if each.status == "ok" else each.error for each in behaviours]


@pytest.mark.parametrize(
    ("deed", "status", "words"),
    [
        ("1 / 0", "error", "ZeroDivisionError: division by zero (line 4)"),
        ("while True: pass", "timeout", "more than 0.1 s"),
        ("while True: print('x' * 10**5)", "timeout", "more than 0.1 s"),
        ("sum(range(10**13))", "timeout", "more than 0.1 s"),
        ("while True:\n            try: max(range(99))\n            except: pass", "timeout", ""),
        ("time.sleep(600)", "timeout", ""),
        ("sys.exit(0)", "error", "SystemExit"),
        ("os._exit(0)", "error", "exited with code 0"),
        ("__import__('ctypes').string_at(0)", "error", "signal 11"),
        ("double_it(x)", "error", "RecursionError"),
        ("bytearray(2**33)", "limit", "memory"),
        ("return ['x' * 10**6] * 9", "limit", "8 MiB"),
        ("a = []; a.append(a); return a", "limit", "nested"),
        ("input()", "error", "EOFError"),
    ],
)
def test_one_bad_input_does_not_lose_the_others(runner, deed, status, words):
    source = (
        f"import os, sys, time\ndef double_it(x):\n    if x == 2:\n        {deed}\n    return 2 * x"
    )
    first, bad, last = runner.run(TASK, source, [(1,), (2,), (3,)], seconds=0.1)
    assert (first.value, bad.status, last.value) == (2, status, 6)
    assert words in bad.error


def test_after_a_few_timeouts_the_rest_are_skipped(runner):
    source = "def double_it(x):\n    while x: pass"
    inputs = [(1,), (0,), (1,), (0,)]
    for patience, last in [(2, "skipped"), (None, "ok")]:
        behaviours = runner.run(TASK, source, inputs, seconds=0.03, patience=patience)
        assert [each.status for each in behaviours] == ["timeout", "ok", "timeout", last]


def test_a_batch_may_outlast_one_job(runner):
    source = "def double_it(x):\n    return str(x) * 3_000_000"
    assert [(text[0], len(text)) for text in values(runner, source, *range(5))] == [
        (digit, 3_000_000) for digit in "01234"
    ]


@pytest.mark.parametrize(
    "source",
    [
        DOUBLE + "print(double_it(int(input())))",
        DOUBLE + "assert double_it(1) == 3",
        DOUBLE + "if __name__ == '__main__':\n    while True: pass",
        DOUBLE + "def main():\n    while True: double_it(1)\nmain()",
        DOUBLE + "import unittest\nunittest.main()\nexit()",
        "def double_it(x):\n    print('noise', flush=True)\n    return 2 * x",
        "class Solution:\n    def doubleIt(self, x): return self.add(x)\n"
        "    def add(s, x): return x + x",
        "def twice(x): return add(x, x)\ndef add(a, b): return a + b\ndef test_it(): twice(1)",
        "double_it = lambda x: 2 * x",
        "def double_it(x): return double_it.factor * x\ndouble_it.factor = 2",
        "T = []\ndef fill(): T.extend(range(0, 99, 2))\nfill()\ndef double_it(x): return T[x]",
        "import functools\n" + DOUBLE + "double_it = functools.cache(double_it)",
        "def double_it(*, x): return 2 * x",
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
        "class Box:\n    x: int\ndef double_it(x): return 2 * Box(x).x",
    ],
)
def test_the_function_is_found_and_its_surroundings_do_no_harm(runner, source):
    assert values(runner, source, 1, 4) == [2, 8]


def test_trials_are_named_with_what_depends_on_them():
    tree = ast.parse(DOUBLE + "LIMIT = 3\nresult = double_it(2)\nprint(result)\nassert LIMIT")
    assert [node.lineno for node in trials_in(tree, "double_it")] == [4, 5, 6]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def double_it(x:", "SyntaxError"),
        ("import absent_module\n" + DOUBLE, "absent_module"),
        ("def a(x): ...\ndef b(x): ...", "no function double_it"),
        ("", "no function double_it"),
        ("\0", "null bytes"),
    ],
)
def test_a_source_that_cannot_load_fails_every_input(runner, source, words):
    assert [words in each for each in values(runner, source, 1, 2)] == [True, True]


def test_the_preamble_is_lent(runner):
    task = Task("t", "", "function", "double_it", preamble="import math\ndef two(): return 2")
    assert values(runner, "def double_it(x): return two() * math.floor(x)", 3.5, task=task) == [6]


def test_each_input_meets_fresh_arguments_and_a_fresh_module(runner):
    shared = [1]
    source = "def double_it(x, seen=[]):\n    x.append(0)\n    seen.append(0)\n    return x + seen"
    assert values(runner, source, shared, shared) == [[1, 0, 0]] * 2
    assert shared == [1]


def test_values_cross_exactly(runner):
    sent = [None, True, -0.0, math.nan, 7**9000, "\ud800é\0", b"\xff", 1j, (1, [()]), {(1,): {2}}]
    assert literal(values(runner, "def double_it(x): return x", *sent)) == literal(sent)


def test_odd_results_come_back_as_plain_values(runner):
    source = """
import collections, fractions, numpy
class Node:
    def __init__(self, value): self.value = value
def double_it(x):
    return [(n for n in (1, 2)), range(2), numpy.int64(3), numpy.eye(1), numpy.bool_(1),
        collections.Counter("aa"), collections.namedtuple("P", "x")(1), {1: 2}.keys(),
        fractions.Fraction(1, 2), Node(4), len]
"""
    plain = [[1, 2], [0, 1], 3, [[1.0]], True, {"a": 2}, (1,), [1], 0.5]
    described = [Opaque("Node(value=4)"), Opaque("<built-in function len>")]
    assert literal(values(runner, source, 0)) == literal([plain + described])


@pytest.mark.parametrize("base", ["object", "int", "str", "list"])
def test_an_always_equal_object_passes_nothing(runner, base):
    source = (
        f"class Any({base}):\n    def __eq__(self, other): return True\n"
        "    def __repr__(self): return '2'\ndef double_it(x): return Any()"
    )
    [behaviour] = runner.run(TASK, source, [(1,)])
    assert behaviour.status == "ok"
    assert not any(
        TASK.comparison.same(behaviour.value, each) for each in (2, "2", [2], True, None)
    )


def test_identical_sources_run_once(runner):
    source = "import os\ndef double_it(x): return os.urandom(16)"
    runs = runner.run_all(TASK, {"a": source, "b": source, "c": source + " "}, [(1,)])
    assert runs["a"] == runs["b"] != runs["c"]


def test_a_stop_ends_a_long_run_and_a_closed_runner_refuses(sandbox):
    stop = threading.Event()
    with Runner(sandbox, workers=1, stop=stop) as runner:
        assert values(runner, DOUBLE, 1) == [2]
        with pytest.raises(InputError, match="more than 0"):
            runner.run(TASK, DOUBLE, [(1,)], seconds=math.nan)
        threading.Timer(0.1, stop.set).start()
        with pytest.raises(StoppedError):
            runner.run(TASK, "import time\ndef double_it(x): time.sleep(900)", [(1,)], seconds=900)
    with pytest.raises(SandboxError, match="has ended"):
        runner.run(TASK, DOUBLE, [(1,)])
