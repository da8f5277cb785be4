"""The limits of one run."""

import threading
from collections import Counter

from citeweave.core.errors import ModelError
from citeweave.core.stopping import check_stop

_MOST_FAILURES = 2


class Budget:
    """Counts a run's replies and tokens, and remembers a model that has stopped answering.

    Get one from `ChatModel.budget`. Several threads may share it.
    """

    def __init__(
        self, steps: int, tokens: int, spent: dict[str, int] | None, stop: threading.Event | None
    ) -> None:
        self.stop = stop or threading.Event()
        self._steps, self._tokens = steps, tokens
        self._spent = Counter({"steps": 0, "tokens": 0} | (spent or {}))
        self._lock = threading.Lock()

    @property
    def spent(self) -> dict[str, int]:
        """Plain data, from which a later step of the run can make its budget."""
        with self._lock:
            return dict(self._spent)

    def admit(self, tokens: int) -> None:
        """Count a step whose prompt has about this many tokens, or refuse it."""
        check_stop(self.stop)
        with self._lock:
            if reason := self._refusal(tokens):
                raise ModelError(reason)
            self._spent["steps"] += 1

    def answered(self, tokens: int) -> None:
        with self._lock:
            self._spent["tokens"] += tokens
            self._spent.pop("failures", None)

    def failed(self, *, timed_out: bool) -> None:
        with self._lock:
            self._spent["timeouts" if timed_out else "failures"] += 1

    def _refusal(self, tokens: int) -> str | None:
        if self._spent["timeouts"]:
            return (
                "The chat model timed out earlier in this run, so it was not asked again. "
                "Check the server, or raise CITEWEAVE_MODEL_TIMEOUT."
            )
        if self._spent["failures"] >= _MOST_FAILURES:
            return (
                "The chat model kept failing earlier in this run, so it was not asked again. "
                "Run `citeweave doctor`."
            )
        if self._spent["steps"] >= self._steps:
            return (
                f"The run has used its {self._steps:,} calls to the chat model. "
                "Raise CITEWEAVE_MODEL_STEPS to allow more."
            )
        if self._spent["tokens"] + tokens > self._tokens:
            return (
                f"The run would pass its limit of {self._tokens:,} tokens. "
                "Raise CITEWEAVE_MODEL_TOKENS to allow more."
            )
        return None
