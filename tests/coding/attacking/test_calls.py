import random
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from citeweave.coding.attacking import input_space
from citeweave.coding.task import Example, Parameter, Task


def space_of(signature, words, *calls, sources=()):
    parameters = [Parameter(*part.split(": ")) for part in signature.split("; ")]
    examples = [Example(call, None) for call in calls]
    return input_space(Task("f", words, "function", "f", parameters, examples=examples), sources)


def inputs_of(space, seed=0):
    rng = Random(seed)
    made = space.edges(rng) + space.draw(30, rng)
    return made + [space.mutate(rng.choice(made), rng) for _ in range(150)] + space.large(rng)


PROMISES = [
    ("n", "Given a positive integer n, return its root.", [(9,)], lambda n: n > 0),
    ("n", "Constraints: 3 ≤ N ≤ 10^4.", [(9,)], lambda n: 3 <= n <= 10**4),
    ("x; base", "Convert x. The base is less than 10.", [(30, 2)], lambda x, base: base < 10),
    ("n", "n is an integer between 5 and 50.", [(9,)], lambda n: 5 <= n <= 50),
    ("xs", "Return the mean of a non-empty list.", [([1, 2],)], len),
    ("xs", "Takes a list of at least two numbers.", [([1, 2, 5],)], lambda xs: len(xs) > 1),
    (
        "xs; target",
        "Given a sorted list of distinct integers xs and a target, return its index.",
        [([1, 4, 9], 4)],
        lambda xs, _: xs == sorted(set(xs)),
    ),
    (
        "nums; k",
        "1 <= k <= nums.length <= 50\n-5 <= nums[i] < 10",
        [([3, 1, 2], 2)],
        lambda nums, k: 1 <= k <= len(nums) <= 50 and all(-5 <= n < 10 for n in nums),
    ),
    ("a; b", "Takes two lists of the same length.", [([1], [2])], lambda a, b: len(a) == len(b)),
    ("s", "s consists of lowercase letters.", [("hi",)], lambda s: all("a" <= c <= "z" for c in s)),
    ("s", "Return the depth.", [("(())()",), ("()",)], lambda s: s.count("(") == s.count(")")),
    ("s", "Invert it.", [("0110",), ("101",)], lambda s: set(s) <= set("01")),
    ("s", "Reduce it.", [("2/4",), ("10/3",)], lambda s: all(map(str.isdigit, s.split("/", 1)))),
    (
        "s",
        "Sort the words 'red', 'green' and 'blue'.",
        [("blue red",)],
        lambda s: set(s.split()) <= {"red", "green", "blue"},
    ),
    ("grid", "Sum it.", [([[1, 2, 3, 4], [5, 6, 7, 8]],)], lambda g: len(set(map(len, g))) < 2),
    (
        "spans",
        "Merge them.",
        [([[1, 3], [2, 6], [8, 9]],)],
        lambda spans: all(start <= end for start, end in spans),
    ),
    (
        "table: dict[str, list[int]]; mode: Literal['a', 'b'] | None",
        "Flatten it.",
        [],
        lambda t, mode: mode in ("a", "b", None) and all(type(v) is list for v in t.values()),
    ),
]


@pytest.mark.parametrize(("signature", "words", "calls", "is_valid"), PROMISES)
def test_inputs_that_may_count_keep_the_task_s_promises(signature, words, calls, is_valid):
    space = space_of(signature, words, *calls)
    testable = {repr(call): call for call in inputs_of(space) if space.grade(call) >= 0.5}
    assert [call for call in testable.values() if not is_valid(*call)] == []
    assert len(testable) > 20


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("Return the sorted list of its distinct items.", ([2, 2, 1],)),
        ("Count the positive numbers in xs.", ([-1, 0],)),
        ("If xs is not empty, return its last item.", ([],)),
        ("Sum the items that are less than 10.", ([11],)),
        ("Takes a list of negative or positive integers.", ([-4],)),
    ],
)
def test_words_about_the_result_do_not_limit_the_input(words, call):
    assert space_of("xs", words, ([1, 2, 3],)).grade(call) >= 0.5


def test_validity_falls_with_distance_from_the_examples():
    space = space_of("n: int", "Return the nth term.", (5,), (8,))
    assert 1 == space.grade((6,)) > space.grade((0,)) > 0.5 > space.grade((-1,)) > 0
    assert space.grade(("6",)) == space.grade((6, 6)) == space.grade("6") == 0


def test_an_example_outranks_our_reading_of_the_words():
    assert space_of("xs", "Given positive integers.", ([-1, 2],)).grade(([-3],)) == 1


def test_constants_in_the_code_are_tried_with_their_neighbours():
    space = space_of("n: int", "", (1,), sources=["def f(n): return n > 7919 or n == 2**20"])
    assert {(7918,), (7919,), (7920,), (2**20,)} <= set(space.edges(Random(0)))


def test_inputs_follow_from_the_seed_alone_and_leave_no_trace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = random.getstate()

    def made(seed):
        return inputs_of(space_of("s: set[str]; x: float", "", ({"a", "b"}, 1.5)), seed)

    with ThreadPoolExecutor(3) as threads:
        first, second, other = threads.map(made, [1, 1, 2])
    assert first == second != other
    assert random.getstate() == before
    assert list(tmp_path.iterdir()) == []
