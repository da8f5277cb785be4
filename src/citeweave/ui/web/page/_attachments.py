"""The files that wait above the chat's box, to go with the next message."""

from collections.abc import Mapping
from pathlib import Path

import gradio as gr

from citeweave.core.errors import InputError
from citeweave.ui.web._site import Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._frame import Frame, Updates, hidden, view
from citeweave.workflows.ask.attachments import Attachment


class Attachments:
    def __init__(self, frame: Frame) -> None:
        with gr.Column(elem_id="attachments"):
            view("attaching", render("attaching"))
            self._shown = view("attached")
        self.tickets = hidden()
        self.outputs = [self.tickets, self._shown]
        frame.on_action("attach", self._attach, [self.tickets], self.outputs)
        frame.on_action("detach", self._detach, [self.tickets], self.outputs)

    def files(self, visit: Visit, tickets: str) -> list[Path]:
        files = [visit.site.uploads.file(visit.owner, ticket) for ticket in tickets.split()]
        # `ask` would import them into whichever library is open, which may be everyone's.
        if any(Attachment.of(file).kind == "papers" for file in files):
            raise InputError("Papers cannot go with a message. Add them in the Library tab.")
        return files

    def cleared(self) -> Updates:
        return {self.tickets: "", self._shown: ""}

    def _attach(self, visit: Visit, data: Mapping[str, str], tickets: str) -> Updates:
        return self._showing(visit, [*tickets.split(), *data["tickets"].split()])

    def _detach(self, visit: Visit, data: Mapping[str, str], tickets: str) -> Updates:
        visit.site.uploads.discard(visit.owner, [data["ticket"]])
        return self._showing(visit, tickets.split())

    def _showing(self, visit: Visit, tickets: list[str]) -> Updates:
        """A file that is chosen again takes the place of the one before."""
        waiting = visit.site.uploads.waiting(visit.owner, tickets)
        named = {file.name: ticket for ticket, file in waiting.items()}
        visit.site.uploads.discard(visit.owner, list(waiting.keys() - named.values()))
        return {
            self.tickets: " ".join(named.values()),
            self._shown: render("attached", named=named),
        }
