import pytest

from citeweave.coding.reading import read_task
from citeweave.coding.task import Example

FORMAT = "Add them.\n\n{0}\nThe first line contains n.\n\n{1}\nPrint the sum.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        FORMAT.format("-----Input-----", "-----Output-----")
        + "-----Examples-----\nInput\n2\n1 2\n\nOutput\n3\nInput\n1\n#.\n\nOutput\nNo\n\n\n"
        "-----Note-----\nIn the first, f(1) = 3.",
        FORMAT.format("Input", "Output")
        + "Examples\ninputCopy\n2\n1 2\noutputCopy\n3\ninput\nCopy\n1\n#.\n"
        "output\nCopy\nNo\nNote\nEasy.",
        FORMAT.format("## Input", "## Output")
        + "### Sample Input 1\n\n```\n2\n1 2\n```\n\n### Sample Output 1\n\n```text\n3\n```\nSo.\n"
        "### Sample Input 2\n```\n1\n#.\n```\n### Sample Output 2\n```\nNo\n```",
        FORMAT.format("Input:", "Output:")
        + "Example 1:\nInput:\n    2\n    1 2\nOutput:\n    3\n\nThat is the sum.\n\n"
        "Example 2\n\n**Input**\n\n    1\n    #.\n\n**Output**\n\n    No\n",
        "Read standard input.\n\nSample input\n------------\n2\n1 2\n\n"
        "Sample output\n------------\n3\n\n"
        "Sample input\n------------\n1\n#.\n\nSample output\n------------\nNo",
        "Read stdin.\n```\nInput:\n2\n1 2\nOutput:\n3\n```\n```\nInput:\n1\n#.\n"
        "Expected output: No\n```",
        '"""Add them.\n\nInput\n2\n1 2\nOutput\n3\n\nInput\n1\n#.\nOutput\nNo\n'
        '"""\ndef main():\n    pass\n',
        "Given\n\n    2  \n    1 2\n\nit prints\n\n    3\n\nand for the input\n"
        "```\n1\n#.\n```\nthe output is\n```\nNo\n```",
        "Add them.\n\n| Input | Output |\n|--|--|\n| 2<br>1 2 | 3 |\n| 1<br>#. | No |\n",
        "Add them.\n\nInput\n2\n1 2\n\nOutput\n3\n\nInput\n1\n#.\n\nOutput\nNo\n"
        "\nConstraints\nn < 9\n",
    ],
)
def test_blocks_are_read_and_descriptions_are_not(text):
    task = read_task(text)
    assert (task.kind, task.warnings) == ("stdin", [])
    assert task.examples == [Example("2\n1 2\n", "3\n"), Example("1\n#.\n", "No\n")]


def test_an_example_may_be_made_of_words_and_blank_lines():
    task = read_task(
        "Use standard input.\n\nInput\nA line of words.\n\nOutput\nPrint them.\n\n"
        "Examples\n\nInput\nthe first line\n\nb\n\nOutput\nline first the\n\n2\n"
    )
    assert task.examples == [Example("the first line\n\nb\n", "line first the\n\n2\n")]


def test_candidates_settle_the_kind():
    text = "Double it.\n\nInput: 2\nOutput: 4"
    assert read_task(text, {"a": "def f(x): return 2 * x\nprint(f(int(input())))"}).kind == "stdin"
    assert read_task(text, {"a": "def f(x): return 2 * x"}).kind == "function"


def test_warnings_and_allowances():
    task = read_task(
        "Read standard input. You may print each letter in any case. If there are several, "
        "print any of them.\n\nSample Input 1\n4\n"
    )
    assert task.comparison.ignore_case
    for words, warning in zip(("No output", "no example", "several"), task.warnings, strict=True):
        assert words in warning
