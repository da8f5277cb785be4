"""The web app on a loopback port, and a person who uses it without a browser."""

import json
import threading
import time
from contextlib import contextmanager
from html.parser import HTMLParser

import httpx
import uvicorn

from citeweave.ui.web._identity import Logins
from citeweave.ui.web._server import _listen
from tests.services.browser import PATIENCE_SECONDS
from tests.support.papers import paper

HOSTILE = (
    "<img src=x onerror=alert(1)> **b** [2](http://a.invalid) ![i](http://a.invalid/i) "
    "$x^2$ $$y$$ ```mermaid {{x}} ${x} =SUM(A1)"
)
CONVERSATION = "0123456789abcdef"


def hostile_papers():
    sentence = f"We could not replicate [1], which said {HOSTILE}."
    cites = {"text": f"First words. {sentence}", "citations": [{"reference": 0, "marker": "[1]"}]}
    fields = {"abstract": f"Lichens grow. {HOSTILE}", "authors": [HOSTILE], "venue": HOSTILE}
    return [
        paper("old", [], 1990, title=f"Lichens {HOSTILE}", **fields),
        paper("new", ["old"], 2000, title=f"Mosses {HOSTILE}", paragraphs=[cites], **fields),
    ]


@contextmanager
def serving(location, users=None):
    """Gives the address and the Site."""
    from citeweave.ui.web._app import web_app

    logins = users and Logins(users)
    with _listen("127.0.0.1", 0) as port, web_app(str(location), {"127.0.0.1"}, logins) as parts:
        app, site = parts
        config = uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([port],), daemon=True)
        thread.start()
        try:
            while thread.is_alive() and not server.started:
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port.getsockname()[1]}", site
        finally:
            site.jobs.stop_all()
            server.should_exit = True
            thread.join()


class Person(httpx.Client):
    """Sends what the page would, and gets back the text of all that would change in it."""

    def __init__(self, address, library="sample", login=None):
        super().__init__(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False)
        self.library = library
        if login:
            assert self.post("/sign-in", data=login).status_code == 303
        self.get("/").raise_for_status()
        self.handlers = self.get("/config").json()["dependencies"]

    def message(self, action, *inputs, **data):
        (handler,) = (each for each in self.handlers if each["targets"][0][1] == action)
        values = [self.library, *inputs]
        return {"fn_index": handler["id"], "data": values, "event_data": data, "session_hash": "s"}

    def join(self, message):
        return self.post("/gradio_api/queue/join", json=message)

    def listen(self):
        lines = self.get("/gradio_api/queue/data", params={"session_hash": "s"}).text.splitlines()
        return " ".join(_texts([json.loads(line[6:]) for line in lines if line]))

    def act(self, action, *inputs, **data):
        self.join(self.message(action, *inputs, **data)).raise_for_status()
        return self.listen()

    def ask(self, question, conversation=CONVERSATION):
        return self.act("example", conversation, question=question)

    def upload(self, name, content):
        reply = self.post("/upload", params={"name": name}, content=content)
        return reply.raise_for_status().text

    def add(self, name, content):
        return self.act("files", tickets=self.upload(name, content))


def _texts(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif isinstance(value, str):
        yield value


class Parsed(HTMLParser):
    """`tags` holds each element's name and attributes, and `text` what a reader would see."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [found[attribute] for _, found in self.tags if found.get(attribute)]
