"""An open page of the web app, without a browser: it makes the same HTTP calls."""

import json
import secrets
from collections.abc import Iterator
from typing import Any

import httpx
from gradio_client.utils import apply_diff
from lxml import html

Handler = dict[str, Any]


class Page:
    """Holds each component's value, and calls the handlers that the server's `/config` lists.

    A component goes by its element's id, or else by its label.
    """

    def __init__(self, browser: httpx.Client) -> None:
        self._browser = browser
        self._session = secrets.token_hex(6)
        self.frames: list[str] = []
        """All the text that the last event put on the page, however briefly."""
        browser.get("/").raise_for_status()
        config = browser.get("/config").raise_for_status().json()
        self._handlers: list[Handler] = config["dependencies"]
        props = {each["id"]: each["props"] for each in config["components"]}
        self._ids = {each.get("elem_id") or each.get("label"): id_ for id_, each in props.items()}
        self._values = {id_: each.get("value") for id_, each in props.items()}
        self.act("go", library="", conversation="")
        self.act("arrive")

    def __getitem__(self, name: str) -> html.HtmlElement:
        return html.fragment_fromstring(self._values[self._ids[name]], create_parent=True)

    def enter(self, name: str, text: str) -> None:
        """Type into a box, and press Enter."""
        self._values[self._ids[name]] = text
        self._call(self._listening(self._ids[name], "submit"), {})

    def press(self, button: html.HtmlElement) -> None:
        data = {name[5:]: value for name, value in button.items() if name.startswith("data-")}
        self.act(data.pop("action"), **data)

    def act(self, action: str, **data: str) -> None:
        self._call(self._listening(self._ids["actions"], action), data)

    def _listening(self, component: int, event: str) -> list[Handler]:
        return [each for each in self._handlers if [component, event] in each["targets"]]

    def _call(self, handlers: list[Handler], data: dict[str, str]) -> None:
        """Call the handlers, and then those that they set off, until the page is at rest."""
        self.frames = []
        while handlers:
            before = dict(self._values)
            if joined := {self._join(each, data): each for each in handlers if each["backend_fn"]}:
                self._listen(joined)
            called = {each["id"] for each in handlers}
            handlers = [each for each in self._handlers if each["trigger_after"] in called]
            for component, value in self._values.items():
                if value != before[component]:
                    handlers += self._listening(component, "change")

    def _join(self, handler: Handler, data: dict[str, str]) -> str:
        message = {
            "fn_index": handler["id"],
            "data": [self._values[component] for component in handler["inputs"]],
            "event_data": data,
            "session_hash": self._session,
        }
        reply = self._browser.post("/gradio_api/queue/join", json=message)
        return str(reply.raise_for_status().json()["event_id"])

    def _listen(self, waiting: dict[str, Handler]) -> None:
        streamed: dict[str, list[Any]] = {}
        for message in self._messages():
            kind, event = message["msg"], message.get("event_id")
            if kind == "log" or message.get("success") is False:  # A log is shown as a toast.
                raise AssertionError(f"The page showed an error: {message}")
            if kind not in ("process_generating", "process_completed"):
                continue
            values = message["output"]["data"]
            if kind == "process_generating" and event in streamed:
                values = list(map(apply_diff, streamed[event], values))
            streamed[event] = values
            handler = waiting.pop(event) if kind == "process_completed" else waiting[event]
            for component, value in zip(handler["outputs"], values, strict=False):
                self._show(component, value)
        if waiting:
            raise AssertionError("The stream closed before its handlers had finished.")

    def _messages(self) -> Iterator[dict[str, Any]]:
        query = {"session_hash": self._session}
        with self._browser.stream("GET", "/gradio_api/queue/data", params=query) as stream:
            for line in stream.raise_for_status().iter_lines():
                if line:
                    yield json.loads(line.removeprefix("data: "))

    def _show(self, component: int, value: Any) -> None:
        if isinstance(value, dict) and value.get("__type__") == "update":
            value = value.get("value", self._values[component])
        elif isinstance(value, str):
            self.frames.append(value)
        self._values[component] = value
