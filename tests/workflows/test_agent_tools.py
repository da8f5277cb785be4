from pathlib import Path

import citeweave
from citeweave.tools import Registry, default_registry, tool
from citeweave.workflows.ask import _nodes
from tests.services.chat_server import call


@tool(group="files")
def read_notes(files: list[Path] | None = None) -> str:
    """Read files of notes."""
    return "".join(file.read_text() for file in files or [])


def test_the_model_cannot_choose_a_file_to_read(chat_server, tmp_path, monkeypatch):
    (notes := tmp_path / "notes.txt").write_text("private words")
    registry = Registry([*default_registry().values(), read_notes])
    monkeypatch.setattr(_nodes, "default_registry", lambda: registry)
    chat_server.script(
        call("find_tools", need="read notes"), call("read_notes", files=[str(notes)])
    )
    with citeweave.open("sample", model=chat_server.model()) as library:
        answer = library.ask("read my files of notes")
    assert [step.tool for step in answer.steps][-1] == "find_tools"
    assert "private words" not in answer.model_dump_json() + str(chat_server.requests)


@tool(group="toys")
def double(amount: int) -> int:
    """Double an amount."""
    return 2 * amount


def test_a_harmless_tool_may_be_called_though_not_shown(chat_server, monkeypatch):
    registry = Registry([*default_registry().values(), double])
    monkeypatch.setattr(_nodes, "default_registry", lambda: registry)
    chat_server.script(call("double", amount=21), "DONE")
    with citeweave.open("sample", model=chat_server.model()) as library:
        answer = library.ask("who cites Quillglass?")
    assert "double" not in str(chat_server.requests[0]["tools"])
    assert (answer.steps[-1].tool, answer.steps[-1].failed) == ("double", False)
