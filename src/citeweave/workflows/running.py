"""What the nodes of every workflow share: their services, their events and their budget."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from langgraph.config import get_config, get_stream_writer

from citeweave.agents.grounding import Checker, choose_checker
from citeweave.core.progress import Progress
from citeweave.core.runs import Event
from citeweave.core.settings import data_folder
from citeweave.core.stopping import check_stop
from citeweave.retrieval.corpus import Corpus

if TYPE_CHECKING:
    from citeweave.llm import Budget, ChatModel

WATCHER = "citeweave_watcher"


@dataclass(frozen=True)
class Services:
    """Given to a graph when it is built, so that none of it reaches a checkpoint."""

    corpus: Callable[[], Corpus]
    model: "ChatModel | None" = None
    checker: Callable[[], Checker] = lambda: choose_checker(None)
    notes: tuple[str, ...] = ()
    """Warnings that go with every answer from this library."""


@dataclass(frozen=True)
class Watcher:
    """Whoever started a run. It is passed under `WATCHER` in the graph's configuration."""

    hear: Callable[[Event], None] = lambda event: None
    stop: threading.Event = field(default_factory=threading.Event)
    folder: Path | None = None
    """Where the run may keep files. It need not exist yet."""


def emit(event: Event) -> None:
    """Tell the watcher and LangGraph's `custom` stream, unless the run has been stopped."""
    watcher = current_watcher() or Watcher()
    check_stop(watcher.stop)
    watcher.hear(event)
    get_stream_writer()(event)


def announce(stage: str) -> None:
    emit(Event(kind="stage", text=stage))


def stage_progress() -> Progress:
    """Tells the watcher of each new stage. It may be called from any thread."""
    hear, latest = (current_watcher() or Watcher()).hear, ""

    def progress(stage: str, done: int, total: int | None) -> None:
        nonlocal latest
        if stage != latest:
            hear(Event(kind="stage", text=(latest := stage)))

    return progress


def stop_signal() -> threading.Event:
    return (current_watcher() or Watcher()).stop


def own_folder(token: str) -> Path:
    """Where to keep files when the user named no folder. One run may need several."""
    return ((current_watcher() or Watcher()).folder or data_folder() / "results") / token


def budget(model: "ChatModel", spent: dict[str, int] | None, scale: int = 1) -> "Budget":
    """What is left for this run. A node returns `budget.spent` in its state."""
    return model.budget(spent, stop=stop_signal(), scale=scale)


def current_watcher() -> Watcher | None:
    try:
        watcher: Watcher | None = get_config().get("configurable", {}).get(WATCHER)
    except RuntimeError:  # Not inside a graph.
        return None
    return watcher
