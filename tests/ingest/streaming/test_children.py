import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from citeweave.ingest.streaming import parsing
from citeweave.ingest.streaming.children import Children
from citeweave.ingest.streaming.units import WholeFile
from citeweave.ingest.streaming.wanted import Wanted


class Fatal(bytes):
    """Ends any other process that is sent it."""

    def __reduce__(self):
        again = f"__import__('sys').modules['{__name__}'].Fatal()"
        end = "__import__('os')._exit(1)"
        return eval, (f"{again} if __import__('os').getpid() == {os.getpid()} else {end}",)


def test_results_come_in_order_and_what_a_task_prints_is_not_one():
    with Children() as children:
        assert list(children.map(abs, range(0, -50, -1), None)) == list(range(50))
        assert list(children.map(print, ["noise"], None)) == [None]


def test_a_crash_costs_only_its_file():
    fatal = WholeFile("b", "b", Fatal())
    files = [WholeFile(name, name, b'{"title": "%s"}' % name.encode()) for name in "ac"]
    jobs = [([files[0], fatal, files[1]], Wanted()), (files, Wanted())]
    with Children() as children:
        first, second = parsing._in(children, iter(jobs))
    assert [item.head.title for item in first.items] == ["a", "c"]
    assert [(skip.place, "crashed" in skip.reason) for skip in first.skipped] == [("b", True)]
    assert (second.items, second.skipped) == (first.items, [])


@pytest.mark.parametrize("python", ["", "/absent/python", "false"])
def test_the_work_is_done_here_when_no_child_will_start(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    with Children() as children:
        assert list(children.map(abs, [-1, -2], None)) == [1, 2]


def test_a_busy_child_dies_with_its_parent(tmp_path):
    # The script has no `__main__` guard, and would print twice if a child ran it.
    script = Path(tmp_path / "script.py")
    script.write_text(
        "import time\n"
        "from citeweave.ingest.streaming.children import Children\n"
        "for _ in Children().map(time.sleep, [0, 600], None):\n"
        "    print('begun', flush=True)\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"begun\n"
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert children
    deadline = time.monotonic() + 60
    while any(map(_is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
