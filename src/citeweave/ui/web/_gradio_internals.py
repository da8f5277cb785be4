"""What the app needs of Gradio that Gradio does not promise. A release without it is refused."""

import gradio as gr

from citeweave.core.errors import CiteweaveError
from citeweave.ui.web._sessions import OTHER_FIELDS, SESSION_FIELD

_TESTED_RELEASE = "6.34"
# The queue's idle loops otherwise wake a thousand times a second, all day.
_SECONDS_ASLEEP = {"sleep_when_free": 0.02, "progress_update_sleep_when_free": 1}


def check_internals(page: gr.Blocks) -> None:
    queue = getattr(page, "_queue", None)
    message = getattr(getattr(gr, "data_classes", None), "PredictBody", None)
    fields = getattr(message, "model_fields", {})
    found = {
        **{f"Queue.{name}": hasattr(queue, name) for name in _SECONDS_ASLEEP},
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


def sent_with(event: gr.EventData) -> dict[str, object]:
    return dict(event._data or {})
