import pytest

import citeweave

STUB = 'def half(n: int) -> int:\n    """Half of n.\n\n    >>> half(4)\n    2\n    """\n'


@pytest.fixture
def library(tmp_path):
    with citeweave.open(tmp_path / "library", model="none") as opened:
        yield opened


def test_attached_programs_are_compared_and_the_user_settles_it(library, tmp_path):
    files = {
        "half.py": STUB,
        "down.py": "def half(n):\n    return n // 2\n",
        "up.py": "def half(n):\n    return (n + 1) // 2\n",
    }
    for name, source in files.items():
        (tmp_path / name).write_text(source)

    first = library.ask("Which is right?", files=[tmp_path / name for name in files])
    assert sorted(one.name for one in first.candidates) == ["down.py", "up.py"]
    assert first.disputes
    assert "To decide in this conversation" in first.answer

    second = library.ask("1 => 1", conversation=first.run_id)
    assert second.chosen == "up.py"
    assert (second.tests[0].basis, second.tests[0].defeated) == ("user", ["down.py"])


def test_words_without_a_model_get_what_is_needed(library):
    reply = library.ask("Write a Python function half(n) such that half(4) == 2")
    assert "needs a chat model" in reply.answer
