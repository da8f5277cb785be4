"""Heeding the user's signal to stop."""

import threading

from citeweave.core.errors import StoppedError


def check_stop(stop: threading.Event | None) -> None:
    if stop is not None and stop.is_set():
        raise StoppedError("The run was stopped.")
