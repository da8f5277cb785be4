"""Simultaneous users of a real `citeweave ui` on loopback.

Each opens the page, asks a question and two follow-ups, downloads each answer, opens a paper's
evidence, now and then asks for a review, and starts again. Any error, and any answer that is not
the one their own conversation calls for, fails the benchmark.
"""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from unittest import mock

import httpx
import numpy as np
import psutil

import citeweave
from benchmarks.web_visits import LONGEST_PAUSE_SECONDS, User, write_scripts

LEVEL_WITHIN = 0.02
_LEAST_SECONDS_TO_JUDGE = 60
_PATIENCE_SECONDS = 120


def measure(users: int = 20, seconds: float = 300, library: Path | None = None) -> str:
    """On the sample, or on a copy of `library`. No chat model is used."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        folders = dict.fromkeys(("CITEWEAVE_DATA", "CITEWEAVE_CACHE"), str(scratch))
        stack.enter_context(mock.patch.dict(os.environ, folders, CITEWEAVE_MODEL="none"))
        location = str(shutil.copytree(library, scratch / "library")) if library else "sample"
        with citeweave.open(location) as opened:
            papers, scripts = opened.info().papers, write_scripts(opened, users)
        address, server = stack.enter_context(_serving(location, scratch / "errors"))
        options = {"base_url": address, "timeout": _PATIENCE_SECONDS, "trust_env": False}
        people = [
            User(stack.enter_context(httpx.Client(**options)), script, seed)
            for seed, script in enumerate(scripts)
        ]
        megabytes = _let_loose(people, server, seconds)
    return "\n".join(
        [
            f"{users} web users for {seconds:g} s on {papers:,} papers, each pausing for 0 to "
            f"{LONGEST_PAUSE_SECONDS:g} s between actions: no error and no mixed conversation.",
            describe_memory(megabytes),
            "",
            *_latencies(people),
        ]
    )


def describe_memory(megabytes: Sequence[float]) -> str:
    """From a sample each second. The first third is for warming up."""
    peak = f"Server memory: {max(megabytes):,.0f} MB at most"
    if len(megabytes) < _LEAST_SECONDS_TO_JUDGE:
        return f"{peak}; the run was too short to say whether it is level."
    first, middle, last = map(median, np.array_split(megabytes, 3))
    verdict = "level" if last <= middle * (1 + LEVEL_WITHIN) else "NOT level"
    return (
        f"{peak}, and {verdict}: the medians of the run's thirds are {first:,.1f}, {middle:,.1f} "
        f"and {last:,.1f} MB. Level means the last is at most {LEVEL_WITHIN:.0%} above the middle."
    )


@contextmanager
def _serving(location: str, log: Path) -> Iterator[tuple[str, psutil.Process]]:
    options = ["--library", location, "--port", "0", "--no-browser", "--json"]
    command = [sys.executable, "-m", "citeweave", "ui", *options]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as server,
    ):
        try:
            lines = itertools.takewhile(lambda line: line != "}\n", server.stdout)
            yield json.loads("".join(lines) + "}")["url"], psutil.Process(server.pid)
            server.terminate()
            if server.wait(_PATIENCE_SECONDS) or "Traceback" in log.read_text():
                raise AssertionError("The server failed.")
        except Exception as error:
            error.add_note(f"The server said: {log.read_text()}")
            raise
        finally:
            server.kill()


def _let_loose(people: list[User], server: psutil.Process, seconds: float) -> list[float]:
    """Returns the server's resident megabytes, second by second."""
    stop, megabytes = threading.Event(), []
    with ThreadPoolExecutor(len(people)) as pool:
        browsing = [pool.submit(person.browse, stop) for person in people]
        deadline = monotonic() + seconds
        try:
            while monotonic() < deadline and not wait(browsing, 1, FIRST_EXCEPTION).done:
                megabytes.append(server.memory_info().rss / 1e6)
        finally:
            stop.set()
    for each in browsing:
        each.result()
    return megabytes


def _latencies(people: list[User]) -> Iterator[str]:
    yield "| Action | Times | Median | 95th percentile | 99th percentile |"
    yield "|---|---|---|---|---|"
    for action in dict.fromkeys(action for person in people for action in person.seconds):
        seconds = [each for person in people for each in person.seconds[action]]
        cells = " | ".join(f"{each:.2f} s" for each in np.percentile(seconds, [50, 95, 99]))
        yield f"| {action} | {len(seconds):,} | {cells} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.web_users", description=__doc__)
    parser.add_argument("--users", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--library", type=Path, help="a library's folder; default: the sample")
    print(measure(**vars(parser.parse_args())))
