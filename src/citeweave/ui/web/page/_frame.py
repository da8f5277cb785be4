"""What the tabs share, and how their handlers are connected.

The server keeps no state for a page. What is open is held in the page's own fields, and comes with
each request, so a page goes on working after a restart.
"""

import html
import inspect
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import gradio as gr
from gradio.blocks import Block

from citeweave.core.errors import InputError
from citeweave.ui.web._gate import visitor_of
from citeweave.ui.web._gradio_internals import sent_with
from citeweave.ui.web._problems import explain
from citeweave.ui.web._site import Site, Visit

Updates = dict[Block, Any]
Handler = Callable[..., Updates | Iterator[Updates]]


def view(element_id: str, value: str = "") -> gr.HTML:
    """A place for a template's HTML."""
    return gr.HTML(
        value, elem_id=element_id, elem_classes="view", js_on_load=None, apply_default_css=False
    )


def hidden(element_id: str | None = None) -> gr.Textbox:
    return gr.Textbox(visible="hidden", container=False, elem_id=element_id)


def year_box(label: str) -> gr.Textbox:
    return gr.Textbox(label=label, placeholder="Any", max_lines=1, max_length=4, min_width=80)


def year(text: str) -> int | None:
    if text.strip() and not text.strip().isdecimal():
        raise InputError(f"“{text}” is not a year. Give one such as 2015, or leave it empty.")
    return int(text) if text.strip() else None


@dataclass(frozen=True)
class Frame:
    site: Site
    tabs: gr.Tabs
    library: gr.Radio
    conversation: gr.Textbox
    revision: gr.Textbox
    actions: gr.HTML
    """Raises an event when an element with a `data-action` is pressed. See static/actions.js."""

    def redraw(self) -> Updates:
        """For when another library is opened, or papers are added."""
        return {self.revision: secrets.token_hex(4)}

    def on_redraw(
        self, handler: Handler, inputs: Sequence[Block], outputs: Sequence[Block]
    ) -> None:
        # Listeners to one event run in turn, so a streaming one would hold up the rest.
        self._connect(self.in_page(self.revision.change, "() => {}").then, handler, inputs, outputs)

    def on_action(
        self,
        name: str,
        handler: Handler,
        inputs: Sequence[Block] = (),
        outputs: Sequence[Block] = (),
    ) -> None:
        """The handler gets the visit, the element's data attributes, and then the inputs."""
        self._connect(getattr(self.actions, name), handler, inputs, outputs, with_data=True)

    def on(
        self,
        triggers: Sequence[Any],
        handler: Handler,
        inputs: Sequence[Block] = (),
        outputs: Sequence[Block] = (),
        only_latest: bool = False,
    ) -> None:
        """The handler gets the visit and the inputs, and returns or yields updates.

        With `only_latest`, as for typing, a call waits for the one before and displaces any other.
        """
        self._connect(partial(gr.on, triggers), handler, inputs, outputs, only_latest=only_latest)

    def in_page(self, trigger: Any, script: str, inputs: Any = None, outputs: Any = None) -> Any:
        """A handler in JavaScript, for what the server need not know."""
        return trigger(None, inputs, outputs, js=script, api_visibility="private")

    def _connect(
        self,
        listen: Callable[..., object],
        handler: Handler,
        inputs: Sequence[Any],
        outputs: Sequence[Any],
        with_data: bool = False,
        only_latest: bool = False,
    ) -> None:
        nothing = gr.skip() if outputs else None

        def call(request: gr.Request, event: gr.EventData, key: str, *values: Any) -> Any:
            assert request.request
            visitor = visitor_of(request.request)
            visit = Visit(self.site, visitor, key, request.session_hash or "")
            data = [_Attributes(sent_with(event))] if with_data else []
            return handler(visit, *data, *("" if value is None else value for value in values))

        def once(request: gr.Request, event: gr.EventData, *values: Any) -> Any:
            try:
                return call(request, event, *values) or nothing
            except Exception as error:
                _tell(error)
                return nothing

        def stream(request: gr.Request, event: gr.EventData, *values: Any) -> Iterator[Any]:
            try:
                yield from (updates or nothing for updates in call(request, event, *values))
            except Exception as error:
                _tell(error)
            yield nothing  # Gradio sends the last value again, perhaps after newer ones.

        listen(
            stream if inspect.isgeneratorfunction(handler) else once,
            [self.library, *inputs],
            list(outputs),
            api_visibility="private",
            show_progress="hidden",
            trigger_mode="always_last" if only_latest else "multiple",
        )


class _Attributes(dict[str, str]):
    """Whatever the page sent, each is text, and a missing one is empty."""

    def __init__(self, sent: Mapping[str, object]) -> None:
        super().__init__({name: str(value) for name, value in sent.items()})

    def __missing__(self, name: str) -> str:
        return ""


def _tell(error: Exception) -> None:
    gr.Warning(html.escape(explain(error)))  # A toast takes HTML.
