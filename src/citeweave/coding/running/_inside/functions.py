"""Calling a candidate's function on each input."""

import json
import random
import time
from typing import Any

from citeweave.coding.running._inside.guarding import (
    MOST_OUTPUT,
    SECONDS_TO_LOAD,
    TOO_MUCH_OUTPUT,
    Reply,
    allow,
    failure,
)
from citeweave.coding.running._inside.loading import Candidate, call
from citeweave.coding.values.wire import TooLargeError, decode, encode

_QUICK_LOAD_SECONDS = 0.02
_SECONDS_TO_ENCODE = 1.0
# Made before any candidate, which may replace what is in these modules.
_dump, _seed, _clock = json.JSONEncoder().encode, random.seed, time.process_time


class Function:
    """Each input meets a new module, unless the source is slow to load."""

    def __init__(self, request: dict[str, Any]) -> None:
        self._seconds: float = request["seconds"]
        self._candidate = Candidate(request["source"], request["preamble"], request["entry_point"])
        self._is_random = "random" in request["source"]
        self._function = self._candidate.load()
        self._is_fresh = True
        self._is_quick = True
        self.output_bytes = 0

    def run(self, input: Any) -> Reply:
        try:
            if self._is_quick and not self._is_fresh:
                self._reload()
            self._is_fresh = False
            if self._is_random:
                _seed(0)
            arguments = decode(input)
            allow(self._seconds)
            value = call(self._function, arguments)
            if type(value) in (list, tuple, set, dict):
                allow(self._seconds + _SECONDS_TO_ENCODE)
            data = encode(value)
            size = len(_dump(data))
        except TooLargeError as error:
            return ["limit", f"Its result {error}"]
        except BaseException as error:
            return failure(error)
        if size > MOST_OUTPUT:
            return TOO_MUCH_OUTPUT
        self.output_bytes += size
        return ["ok", data]

    def _reload(self) -> None:
        allow(self._seconds + SECONDS_TO_LOAD)
        began = _clock()
        self._function = self._candidate.load()
        self._is_quick = _clock() - began < _QUICK_LOAD_SECONDS
