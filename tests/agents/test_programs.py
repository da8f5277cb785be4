import pytest

from citeweave.agents.programs import program_in

CODE = "def double(x):\n    return 2 * x\n"


@pytest.mark.parametrize(
    "reply",
    [
        CODE,
        f"Sure.\n```python\n{CODE}```\nCall it:\n```python\ndouble(2)\n```",
        f"```\n{CODE}```",
        f"```Python\n{CODE}",
        f"```bash\npip install something-with-a-long-name\n```\n```py\n{CODE}```",
        f"```python\ndef double(x):\n    return x + 2\n```\nThat is wrong.\n```python\n{CODE}```",
        "1. The code:\n   ```python\n   def double(x):\n       return 2 * x\n   ```",
    ],
)
def test_the_program_is_found(reply):
    assert program_in(reply) == CODE


@pytest.mark.parametrize("reply", ["The answer is 4.", "```python\n```", '```json\n{"a": 1}\n```'])
def test_a_reply_without_one_is_refused(reply):
    with pytest.raises(ValueError, match="no program"):
        program_in(reply)
