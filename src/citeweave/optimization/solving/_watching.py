"""How a search reports itself."""

import math
import time
from collections.abc import Callable

from citeweave.core.progress import Progress
from citeweave.optimization.solving._runner import Attempt

_SECONDS_BETWEEN_REPORTS = 0.6
_SECONDS_BETWEEN_WORDINGS = 5.0
"""A display takes each new wording for a new stage, which it waits a moment to show."""


def relative_gap(objective: float, bound: float | None) -> float | None:
    """As a share of the objective, or of the bound when the objective is zero."""
    if bound is None:
        return None
    distance = abs(objective - bound)
    return distance / (abs(objective) or abs(bound)) if distance > 1e-9 else 0.0


def watcher(progress: Progress, limit: float, stage: str = "") -> Callable[[Attempt], None]:
    """Reports the seconds used, under `stage` or else the best objective and its gap."""
    began = reported = time.monotonic()
    worded, text = -math.inf, stage or "Solving"
    total = math.ceil(limit) if math.isfinite(limit) else None

    def watch(attempt: Attempt) -> None:
        nonlocal reported, worded, text
        now = time.monotonic()
        if now - reported < _SECONDS_BETWEEN_REPORTS:
            return
        if not stage and attempt.objective is not None and now - worded > _SECONDS_BETWEEN_WORDINGS:
            gap = relative_gap(attempt.objective, attempt.bound)
            worded, text = now, f"Solving: best {attempt.objective:,.8g}"
            text += "" if gap is None else f", gap {gap:.2%}"
        reported = now
        progress(text, int(min(now - began, limit)), total)

    return watch
