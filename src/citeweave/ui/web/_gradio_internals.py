"""What the app needs of Gradio that Gradio does not promise. A release without it is refused."""

from collections import OrderedDict
from typing import Any

import gradio as gr

from citeweave.core.errors import CiteweaveError
from citeweave.ui.web._sessions import OTHER_FIELDS, SESSION_FIELD

_TESTED_RELEASE = "6.34"
# The queue's idle loops otherwise wake a thousand times a second, all day.
_SECONDS_ASLEEP = {"sleep_when_free": 0.02, "progress_update_sleep_when_free": 1}
_KEPT_BY_PAGE = ("pending_messages_per_session", "pending_event_ids_session")
_PAGES_KEPT = 500


def check_internals(page: gr.Blocks) -> None:
    queue = getattr(page, "_queue", None)
    message = getattr(getattr(gr, "data_classes", None), "PredictBody", None)
    fields = getattr(message, "model_fields", {})
    found = {
        **{f"Queue.{name}": hasattr(queue, name) for name in (*_SECONDS_ASLEEP, *_KEPT_BY_PAGE)},
        **{f"PredictBody.{name}": name in fields for name in (SESSION_FIELD, *OTHER_FIELDS)},
        "EventData._data": "_data" in vars(gr.EventData(None, {})),
    }
    if missing := [name for name, is_there in found.items() if not is_there]:
        raise CiteweaveError(
            f"Gradio {gr.__version__} lacks {', '.join(missing)}. Its queue has changed, so the "
            "web app cannot be sure to keep users apart. Update Citeweave, or run "
            f"`pip install gradio~={_TESTED_RELEASE}.0`."
        )


def slow_idle_loops(page: gr.Blocks) -> None:
    for name, seconds in _SECONDS_ASLEEP.items():
        setattr(page._queue, name, seconds)


def forget_closed_pages(page: gr.Blocks) -> None:
    """Gradio keeps one record for every page ever opened, and drops another even while in use."""
    for name in _KEPT_BY_PAGE:
        setattr(page._queue, name, _LatestUsed())


class _LatestUsed(OrderedDict[str, Any]):
    def __getitem__(self, session: str) -> Any:
        self.move_to_end(session)
        return super().__getitem__(session)

    def __setitem__(self, session: str, value: Any) -> None:
        super().__setitem__(session, value)
        if len(self) > _PAGES_KEPT:
            self.popitem(last=False)


def sent_with(event: gr.EventData) -> dict[str, object]:
    return dict(event._data or {})
