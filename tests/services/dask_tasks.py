"""Tasks for the tests of a cluster. Workers import them by name."""

import os
import signal
import time

from citeweave.core.errors import InputError


def slow_square(number):
    time.sleep(0.1 if number % 3 == 0 else 0.01)
    return number * number, os.getpid()


def echo(part):
    return part


def refuse(part):
    raise InputError(f"{part} cannot be used.")


def die(part):
    os.kill(os.getpid(), signal.SIGKILL)
