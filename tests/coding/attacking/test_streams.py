from random import Random

import pytest

from citeweave.coding.attacking import input_space, size
from citeweave.coding.task import Example, Task
from tests.support.contest_formats import FORMATS


@pytest.mark.parametrize("name", FORMATS)
def test_inputs_that_may_count_obey_the_statement(name):
    task, is_valid = FORMATS[name]
    space, rng = input_space(task), Random(0)
    made = space.edges(rng) + space.draw(20, rng)
    made += [space.mutate(rng.choice(made), rng) for _ in range(100)]
    made += [*space.large(rng), *space.smaller(task.examples[0].input)]
    testable = {text for text in made if space.grade(text) >= 0.5}
    assert [text for text in testable if not is_valid(text)] == []
    assert len(testable) > 40
    assert min(map(size, testable)) < size(task.examples[0].input)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("counted_row", "3 1\n1 2\n"),
        ("counted_row", "2 3\n1 2\n"),
        ("counted_row", "1 1\n1000000001\n"),
        ("counted_row", "1 1\nx\n"),
        ("cases_of_words", "2\n2\nab\n"),
        ("cases_of_words", "1\n2\naB\n"),
        ("grid", "2 2\n..\n#\n"),
        ("tree", "4\n1 2\n2 1\n3 4\n"),
        ("permutation", "3\n1 1 2\n"),
        ("queries", "2 1\n5 5\n2 1\n"),
        ("commands", "1\npush\n"),
        ("increasing", "3\n1 2 3\n"),
        ("two_numbers", ""),
        ("two_numbers", (3, 10)),
    ],
)
def test_inputs_against_the_statement_are_ruled_out(name, text):
    assert input_space(FORMATS[name][0]).grade(text) == 0


def test_a_format_that_is_not_understood_is_said_to_be_and_never_counts():
    examples = [Example("7\nab 1\n3 3 3\nq\n", ""), Example("2 2\nzz\n", "")]
    space, rng = input_space(Task("odd", "Read it.", "stdin", examples=examples)), Random(0)
    made = {space.mutate(examples[0].input, rng) for _ in range(30)} - {examples[0].input}
    assert made
    assert all(space.grade(text) < 0.5 for text in made)
    assert "not clear" in space.warnings[0]
