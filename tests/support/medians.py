"""A task whose example hides a bug, programs for it, and a scripted model that plays each role."""

import re
import statistics
from ast import literal_eval
from itertools import chain, repeat

from citeweave.coding.contest import Contest

TASK = '''def median(numbers: list[int]) -> float:
    """Return the median of a non-empty list. For an even length, average the middle two.

    >>> median([3, 1, 2])
    2
    >>> median([5])
    5
    """
'''
RIGHT = """def median(numbers):
    s = sorted(numbers)
    return (s[len(s) // 2] + s[(len(s) - 1) // 2]) / 2
"""
UPPER = "def median(numbers):\n    return sorted(numbers)[len(numbers) // 2]\n"
LOWER = "def median(numbers):\n    return sorted(numbers)[(len(numbers) - 1) // 2]\n"
FIRST = "def median(numbers):\n    return numbers[0]\n"


def variant(program, number):
    """The same behaviour from other code."""
    return program.replace(":\n", f":\n    numbers = numbers + [0] * {number} * 0\n", 1)


def attack_only_with(monkeypatch, *lists):
    """Puts a few inputs in place of the thousands that the model-free attacker tries."""

    def attack(self, seconds=None):
        self.propose([(numbers,) for numbers in lists])

    monkeypatch.setattr(Contest, "attack", attack)


def write_candidates(folder, **programs):
    folder.mkdir()
    for name, program in programs.items():
        (folder / f"{name}.py").write_text(program)
    return folder


def prompt_of(request):
    return request["messages"][0]["content"]


def role_of(request):
    marks = {
        "`Answer:`": "arbiter",
        "new test calls": "inputs",
        "kinds of valid input": "strategies",
        "Write no code": "thoughts",
    }
    return next((role for mark, role in marks.items() if mark in prompt_of(request)), "program")


def naming(function):
    """An arbiter that takes `function` for the truth."""

    def arbiter(prompt):
        numbers = literal_eval(re.search(r"What must `median\((.*)\)` return", prompt)[1])
        if not numbers:
            return "Answer: INVALID"
        for letter, output in re.findall(r"^([A-F])\) (.*)", prompt, re.M):
            if literal_eval(output) == function(numbers):
                return f"I worked it out.\nAnswer: {letter}"
        return f"Answer: NONE, {function(numbers)}"

    return arbiter


WISE = naming(statistics.median)
MISLED = naming(statistics.median_high)


def playing(*programs, arbiter=WISE, inputs="median([1, 2, 3])"):
    """The last program is repeated."""
    queue = chain(programs, repeat(programs[-1] if programs else ""))

    def reply(request):
        role = role_of(request)
        if role == "arbiter":
            return arbiter(prompt_of(request))
        if role == "program":
            return f"```python\n{next(queue)}```"
        if role == "inputs":
            return inputs
        size = len(prompt_of(request))
        return "\n".join(f"{n}. One of the {role}, {size}-{n}." for n in (1, 2, 3))

    return reply
