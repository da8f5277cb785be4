import time
from contextlib import suppress

import psutil

RUNS_SOURCE = """
def handle(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    yield from names.get("values", ())
"""


def processes_in(folder):
    """Live processes whose command names the folder, as each part of a sandbox's does."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if any(str(folder) in word for word in process.cmdline()):
                found.append(process)
    return found


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
