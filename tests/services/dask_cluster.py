"""A real Dask scheduler and worker processes, on loopback and with no dashboard."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.services.neo4j_server import free_port

_ROOT = Path(__file__).parents[2]
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class DaskCluster:
    def __init__(self, folder):
        self._folder = folder
        self._port = free_port()
        self._processes = []
        self.address = f"tcp://127.0.0.1:{self._port}"
        self.workers = []

    def __enter__(self):
        self.start_scheduler()
        return self

    def __exit__(self, *exception):
        for process in self._processes:
            process.kill()
            process.wait()

    def start_scheduler(self):
        self.scheduler = self._start("dask_scheduler", "--port", str(self._port))
        self.client().close()

    def client(self):
        from distributed import Client

        return Client(self.address, timeout=120, set_as_default=False)

    def have_workers(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        options = ["--nthreads", "1", "--memory-limit", "0", "--local-directory", self._folder]
        options += ["--death-timeout", "60", "--no-nanny"]
        while len(self.workers) < count:
            self.workers.append(self._start("dask_worker", self.address, *options))
        with self.client() as client:
            client.wait_for_workers(count, timeout=120)

    def kill_worker(self):
        worker = self.workers.pop()
        worker.kill()
        worker.wait()

    def on_scheduler(self, function):
        with self.client() as client:
            return client.run_on_scheduler(function)

    def on_workers(self, function):
        with self.client() as client:
            return list(client.run(function).values())

    def _start(self, program, *arguments):
        with (self._folder / f"{program}-{len(self._processes)}.log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *_LOOPBACK],
                cwd=self._folder,
                env=os.environ | {"PYTHONPATH": str(_ROOT)},  # For the tests' own tasks.
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process


@pytest.fixture(scope="module")
def _dask(tmp_path_factory):
    with DaskCluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


@pytest.fixture
def dask_cluster(_dask):
    """Has two workers, however many the last test killed."""
    _dask.have_workers(2)
    return _dask
