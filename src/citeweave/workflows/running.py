"""What the nodes of every workflow share: their services, their events and their budget."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from langgraph.config import get_config, get_stream_writer

from citeweave.core.errors import StoppedError
from citeweave.core.runs import Event
from citeweave.retrieval.corpus import Corpus

if TYPE_CHECKING:
    from citeweave.agents.grounding import Checker
    from citeweave.llm import Budget, ChatModel


@dataclass(frozen=True)
class Services:
    """Given to a graph when it is built, so that none of it reaches a checkpoint."""

    corpus: Callable[[], Corpus]
    model: "ChatModel | None"
    checker: "Callable[[], Checker]"
    notes: tuple[str, ...] = ()
    """Warnings that go with every answer from this library."""


def emit(event: Event) -> None:
    """Send an event to LangGraph's `custom` stream, unless the run has been stopped."""
    if _stop_signal().is_set():
        raise StoppedError("The run was stopped.")
    get_stream_writer()(event)


def budget(model: "ChatModel", spent: dict[str, int] | None, scale: int = 1) -> "Budget":
    """What is left for this run. A node returns `budget.spent` in its state."""
    return model.budget(spent, stop=_stop_signal(), scale=scale)


def _stop_signal() -> threading.Event:
    stop: threading.Event | None = get_config().get("configurable", {}).get("stop")
    return stop or threading.Event()
