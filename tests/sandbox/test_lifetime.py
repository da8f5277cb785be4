"""Nothing outlives a run, however it ends."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from citeweave.core.errors import InputError, StoppedError
from citeweave.sandbox import Limits
from tests.sandbox.running import RUNS_SOURCE, eventually, processes_in

LINGERING = """
import os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if not os.fork():
    try: os.setsid()
    except OSError: pass
    if os.fork(): os._exit(0)
    open("started", "w").close()
    time.sleep(60)
while not os.path.exists("started"): time.sleep(0.01)
"""
WAITING = LINGERING + "time.sleep(60)"
FEW = Limits(processes=3)


def has_started(folder):
    return any(folder.glob("*/scratch/started"))


def is_clear(folder):
    return not processes_in(folder) and not any(folder.iterdir())


def test_a_daemon_is_gone_before_the_results_are_read(limited, temporary):
    with limited.run(LINGERING, limits=FEW) as outcome:
        assert (outcome.status, outcome.has("started")) == ("ok", True)
        assert [process.cmdline()[3] for process in processes_in(temporary)] == ["janitor"]
    assert is_clear(temporary)


def test_a_stop_ends_everything(limited, run, temporary):
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, limited, WAITING, inputs={}, limits=FEW, stop=stop)
        eventually(lambda: has_started(temporary))
        stop.set()
        with pytest.raises(StoppedError):
            running.result()
    assert is_clear(temporary)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("kind", ["cold", "warm"])
def test_nothing_outlives_the_parent(isolated, temporary, kind, ending):
    using = {
        "cold": f"with Sandbox().run({WAITING!r}, limits={FEW}): pass",
        "warm": f"with Sandbox().warm({RUNS_SOURCE!r}) as w: w.run({WAITING!r}, limits={FEW})",
    }
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from citeweave.sandbox import *\n{using[kind]}"
    )
    settings = {**os.environ, "TMPDIR": str(temporary), "CITEWEAVE_SANDBOX": isolated.isolation}
    with subprocess.Popen([sys.executable, "-c", script], env=settings, process_group=0) as parent:
        try:
            eventually(lambda: has_started(temporary))
            assert len(processes_in(temporary)) >= 4
        finally:
            os.killpg(parent.pid, ending)  # As a terminal does.
    eventually(lambda: is_clear(temporary))


def test_a_tangled_scratch_folder_is_removed_and_its_links_are_not_followed(
    isolated, temporary, tmp_path
):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept" / "file").touch()
    script = (
        f"import os\nos.symlink({str(tmp_path / 'kept')!r}, 'link')\n"
        "for _ in range(1200): os.mkdir('deep'); os.chdir('deep')"
    )
    with isolated.run(script) as outcome:
        assert outcome.status == "output"
    assert is_clear(temporary)
    assert (tmp_path / "kept" / "file").exists()


def test_threads_can_share_a_sandbox(isolated):
    def echo(number):
        with isolated.run("print(input())", stdin=b"%d" % number) as outcome:
            return int(outcome.stdout)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(echo, range(8))) == list(range(8))


def test_a_worker_outlives_the_thread_that_started_it(isolated, temporary):
    with ExitStack() as stack:
        with ThreadPoolExecutor(1) as pool:
            worker = pool.submit(stack.enter_context, isolated.warm(RUNS_SOURCE)).result()
        before = processes_in(temporary)
        assert worker.run("import time; time.sleep(0.1); values = [1]").values == [1]
        assert processes_in(temporary) == before


def test_no_descriptor_is_leaked(isolated, run):
    run(isolated, "")
    before = psutil.Process().num_fds()
    for source in ("", "1 / 0", "import os; os.abort()"):
        run(isolated, source, stdin=b"x" * 2**20)
    assert psutil.Process().num_fds() <= before


@pytest.mark.parametrize("names", [["../up"], ["/root"], [""], ["a", "a/b"], ["a", "./a"], ["\0"]])
def test_a_bad_name_for_an_input_is_refused(unisolated, temporary, names):
    with pytest.raises(InputError), unisolated.run("", inputs=dict.fromkeys(names, b"")):
        pass
    assert is_clear(temporary)


def test_a_missing_input_is_named(unisolated, tmp_path):
    inputs = {"a": tmp_path / "absent"}
    with pytest.raises(InputError, match="absent"), unisolated.run("", inputs=inputs):
        pass
