"""What a candidate did with one input, read from replies that it could have forged."""

import signal
from dataclasses import dataclass
from typing import Any, Literal

from citeweave.coding.values import wire
from citeweave.sandbox import Replies


@dataclass(frozen=True)
class Behaviour:
    status: Literal["ok", "error", "timeout", "limit", "skipped"]
    """`limit` is for memory, output or processes. `skipped` inputs follow several time-outs."""
    value: Any = None
    """What it returned or printed, if the status is ok."""
    error: str = ""


def from_reply(reply: Any, seconds: float, *, is_text: bool) -> Behaviour:
    match reply:
        case ["ok", data] if isinstance(data, str) or not is_text:
            try:
                return Behaviour("ok", wire.decode(data))
            except ValueError:
                pass
        case ["error" | "limit" as status, str(words)]:
            return Behaviour(status, error=words[:500])
        case ["timeout"]:
            return _timeout(seconds)
    return Behaviour("error", error="It garbled its reply")


def from_ending(replies: Replies, seconds: float) -> Behaviour:
    """For the input that was running when a job died."""
    if replies.status in ("cpu", "time") or -replies.exit_code in (signal.SIGPROF, signal.SIGALRM):
        return _timeout(seconds)
    words = (replies.reason or "It gave no reply").replace("The program", "It", 1).rstrip(".")
    return Behaviour("error" if replies.status in ("ok", "error") else "limit", error=words)


def _timeout(seconds: float) -> Behaviour:
    return Behaviour("timeout", error=f"It took more than {seconds:g} s")
