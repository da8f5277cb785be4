"""What the solver, the attacker and the arbiter ask, and what they make of untidy replies."""

import pytest

from citeweave.agents.arbiter import Arbiter
from citeweave.agents.attacker import Attacker
from citeweave.agents.solver import Solver
from citeweave.coding.task import Parameter, Task

FUNCTION = Task("t", "Join them.", "function", "join", [Parameter("items"), Parameter("glue")])
STDIN = Task("t", "Add them.", "stdin")
JOIN = "def join(items, glue):\n    return glue.join(items)\n"


def saying(reply):
    return lambda prompt, max_tokens: reply


@pytest.mark.parametrize(
    "reply",
    [
        JOIN,
        f"Sure!\n```python\n{JOIN}```\nDone.",
        f"```python\n{JOIN}",
        f"```python\n{JOIN}\nassert join([], '') == 'wrong'\nx = join(\n[], '')\nprint(x)\n```",
        f"```python\n{JOIN}```\nTests:\n```python\n{'assert join([], str()) == str()' * 9}\n```",
    ],
)
def test_the_solver_keeps_the_program_and_no_demonstration(reply):
    assert Solver(FUNCTION, saying(reply)).write() == JOIN


def test_what_a_function_needs_is_kept_and_a_script_is_left_whole():
    program = f"{JOIN}GLUE = str(1)\njoin = cache(join)\n"
    assert Solver(FUNCTION, saying(f"```\n{program}```")).write() == program
    assert Solver(STDIN, saying("```python\nprint(input())\n```")).write() == "print(input())\n"
    assert Solver(STDIN, saying("I cannot.")).write() is None


def test_thoughts_are_read_from_a_list_and_a_finished_program_is_not_wasted():
    reply = f"Ways:\n1. **Loop** over it.\n   - a detail\n2) Use join.\n```python\n{JOIN}```"
    assert Solver(FUNCTION, saying(reply)).think([], None) == (["Loop over it.", "Use join."], JOIN)
    cut_off = f"Use a loop.\n```python\n{JOIN}"
    assert Solver(FUNCTION, saying(cut_off)).think([], None) == (["Use a loop."], None)


def test_the_attacker_reads_only_calls_with_literal_arguments():
    reply = (
        "def join(items, glue):\n1. `join(['a)', 'b'], ')')` gives a\n"
        "assert join(\n[], glue='') == ''\njoin(open('x'), '')\njoin([1])\nrejoin([], 'z')"
    )
    assert Attacker(FUNCTION, saying(reply), []).inputs([]) == [(["a)", "b"], ")"), ([], "")]


def test_the_attacker_reads_blocks_of_standard_input():
    reply = "```\n1 2\n```\n```python\nprint(3)\n```\n```text\n2\n0 0\n```\n```\n9"
    assert Attacker(STDIN, saying(reply), []).inputs([]) == ["1 2\n", "2\n0 0\n"]


@pytest.mark.parametrize(
    ("reply", "kind", "output"),
    [
        ("Answer: B", "output", "None"),
        ("A list is joined.\n**Answer:** (A)", "output", "'a'"),
        ("The answer is A. No, wait.\nAnswer: option B.", "output", "None"),
        ("B) None", "output", "None"),
        ("Answer: `None`", "output", "None"),
        ("Answer: 'a'", "output", "'a'"),
        ("Answer: NONE", "none", None),
        ("Answer: NONE, `'b'`", "none", "'b'"),
        ("Answer: None of them. The right output is ['b'].", "none", "['b']"),
        ("Answer: invalid, as it is empty", "invalid", None),
        ("Answer: C", "unclear", None),
        ("A list is joined.", "unclear", None),
        ("Answer: A or B", "unclear", None),
        ("", "unclear", None),
    ],
)
def test_the_arbiter_is_understood_or_else_not_guessed_at(reply, kind, output):
    opinion = Arbiter(FUNCTION, saying(reply)).judge("['a'], ''", ["'a'", "None"])
    assert (opinion.kind, opinion.output) == (kind, output)


@pytest.mark.parametrize(
    ("words", "output"),
    [(", it should be 3 4", "3 4"), (" `no way`", "no way"), (" of these", None)],
)
def test_the_arbiters_talk_is_not_taken_for_a_scripts_output(words, output):
    assert Arbiter(STDIN, saying(f"Answer: NONE{words}")).judge("1\n", ["2\n"]).output == output
