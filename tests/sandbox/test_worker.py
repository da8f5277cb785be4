import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from citeweave.core.errors import SandboxError, StoppedError
from citeweave.sandbox import Limits
from tests.sandbox.running import RUNS_SOURCE, eventually, processes_in

ECHO = "def handle(request):\n    yield from request"


def test_values_come_back_in_order_whatever_their_size(limited):
    values = [1, "é\n\ud800", {"a": [None, 2.5]}, "x" * 600_000]
    with limited.warm(ECHO) as worker:
        replies = worker.run(values)
        assert (replies.status, replies.values) == ("ok", values)
        assert worker.run(values, limits=Limits(output_bytes=1000)).values == values[:3]
    with pytest.raises(SandboxError, match="has ended"):
        worker.run([])


@pytest.mark.parametrize(
    ("ending", "status", "reason"),
    [
        ("while True: pass", "cpu", "more than 0.05 s"),
        ("1 / 0", "error", "ZeroDivisionError"),
        ("os._exit(0)", "error", "before it had finished"),
        ("raise SystemExit(3)", "error", "code 3"),
        ("os.abort()", "error", "signal 6"),
        ("yield {1}", "error", "not JSON serializable"),
        ("os.write(3, b'v{\\n')", "error", "not valid JSON"),
        ("os.write(3, b'f[[], 1]\\n')", "error", "garbled"),
        ("os.write(3, b'v' + b'[' * 9999 + b'\\n')", "error", "nested"),
    ],
)
def test_values_are_kept_when_a_job_then_fails(worker, ending, status, reason):
    source = f"import os\ndef steps():\n    yield 1\n    yield 2\n    {ending}\nvalues = steps()"
    replies = worker.run(source, limits=Limits(cpu_seconds=0.05 if status == "cpu" else 9))
    assert (replies.values, replies.status) == ([1, 2], status)
    assert reason in replies.reason
    assert worker.run("values = [3]").values == [3]


def test_a_job_changes_nothing_for_the_next(isolated):
    harness = "import multiprocessing, sys\nsys.lock = multiprocessing.Lock()\n" + RUNS_SOURCE
    look = (
        "import json, os, sys\nvalues = [sorted(os.listdir()), open('given').read(), os.getcwd(),"
        " json.dumps(1), os.umask(0), sys.lock.acquire(False), sys.stdin.read()]"
    )
    meddle = (
        "import json, os, sys\nsys.lock.acquire(); json.dumps = None; os.umask(0o777)\n"
        "os.remove('given'); os.symlink('/dev/null', 'given'); os.umask(0); os.makedirs('a/b')\n"
        "os.chdir('a'); os.closerange(0, 99)"
    )
    with isolated.warm(harness, inputs={"given": b"kept"}) as worker:
        before = worker.run(look).values
        assert before[:2] == [["given"], "kept"]
        worker.run(meddle, stdin=b"unread")
        assert worker.run(look).values == before


def test_a_job_cannot_find_an_earlier_one_in_its_memory(isolated):
    """The job stands still while the test, from outside, reads all that it could reach."""
    secret = "an-earlier-job-s-secret"

    def memory_of_job(worker, source, ready):
        stop = threading.Event()
        with ThreadPoolExecutor(1) as pool:
            waiting = f"{source}\nimport time; open('{ready}', 'w'); time.sleep(60)"
            pool.submit(worker.run, waiting, stop=stop)
            try:
                eventually(lambda: (worker._interpreter.workspace.scratch / ready).exists())
                (job,) = worker._interpreter.family.members()
                return writable_memory(job.pid)
            finally:
                stop.set()

    with isolated.warm(RUNS_SOURCE) as worker:
        source = f"values = [{secret!r}] * 99; print(values, input())"
        assert worker.run(source, stdin=secret.encode()).status == "ok"
        assert secret.encode() not in memory_of_job(worker, "", "next")
        assert secret.encode() in memory_of_job(worker, f"kept = {secret!r}", "control")


def writable_memory(pid):
    pieces = []
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            if " rw" in line:
                start, end = (int(edge, 16) for edge in line.split()[0].split("-"))
                pieces.append(os.pread(memory.fileno(), end - start, start))
    return b"".join(pieces)


def test_a_job_can_signal_itself_and_its_children_but_not_the_worker(worker):
    source = """
import os, signal, time
values = []
child = os.fork() or time.sleep(20)
for target in (os.getppid(), 0, os.getpid(), child):
    try: os.kill(target, 0); values.append(True)
    except PermissionError: values.append(False)
"""
    assert worker.run(source, limits=Limits(processes=2)).values == [False, False, True, True]


def test_a_job_s_leftover_processes_are_gone_when_it_returns(limited, temporary):
    with limited.warm(RUNS_SOURCE, limits=Limits(processes=5)) as worker:
        before = processes_in(temporary)
        replies = worker.run("import os, time\nfor _ in range(3): os.fork() or time.sleep(60)")
        assert replies.status == "ok"
        assert processes_in(temporary) == before


def test_a_dead_worker_is_replaced(limited, temporary):
    def kill_interpreter():
        pythons = [p for p in processes_in(temporary) if p.cmdline()[0] == sys.executable]
        next(process for process in pythons if process.children()).kill()

    with limited.warm(RUNS_SOURCE) as worker, ThreadPoolExecutor(1) as pool:
        running = pool.submit(worker.run, "import time; open('ready', 'w'); time.sleep(60)")
        eventually(lambda: any(temporary.glob("*/scratch/ready")))
        kill_interpreter()
        assert "interpreter died" in running.result().reason
        assert worker.run("values = [1]").values == [1]
    eventually(lambda: not processes_in(temporary))


def test_a_worker_can_be_used_after_a_stop(worker):
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        worker.run("", stop=stop)
    assert worker.run("values = [1]").values == [1]


def test_a_broken_harness_is_reported(limited, temporary):
    with (
        pytest.raises(SandboxError, match="No module named 'absent'"),
        limited.warm("import absent"),
    ):
        pass
    assert not any(temporary.iterdir())
