"""The part of the Library tab that adds papers, from files or from the scholarly services."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import gradio as gr

from citeweave.api import Library
from citeweave.core.errors import InputError
from citeweave.core.questions import checked_text
from citeweave.core.reports import ImportReport
from citeweave.ui.web._conversations import new_id
from citeweave.ui.web._jobs import Job
from citeweave.ui.web._libraries import OWN
from citeweave.ui.web._site import Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._frame import Frame, Updates, view

_JOB = "import"


class Uploaded(ImportReport):
    files: list[str]


class Importer:
    """Whichever library is open, papers go to the visitor's own, which is then shown."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        with gr.Column(elem_id="adding"):
            view("drop", render("drop"))
            self._report = view("report")
            with gr.Column(elem_id="fetch"):
                topic = gr.Textbox(label="Or fetch a topic or a DOI", max_lines=1)
                with gr.Row():
                    limit = gr.Number(100, label="At most", precision=0, min_width=80)
                    start = gr.Button("Fetch", min_width=80)
                neighbours = gr.Checkbox(True, label="Follow references and citers")
        outputs = [self._report, frame.library, frame.conversation, frame.revision]
        frame.on_action("files", self._add, [], outputs)
        frame.on([start.click, topic.submit], self._fetch, [topic, limit, neighbours], outputs)
        frame.on_action("complete", self._complete, [], outputs)
        frame.on_action("arrive", self._rejoin, [], outputs)
        frame.on_action("halt", self._halt)

    def _add(self, visit: Visit, data: Mapping[str, str]) -> Iterator[Updates]:
        tickets = data["tickets"].split()
        try:
            yield from self._run(visit, lambda library: add_uploads(visit, library, tickets))
        except InputError:
            visit.site.uploads.discard(visit.owner, tickets)
            raise

    def _fetch(self, visit: Visit, text: str, limit: int, neighbours: bool) -> Iterator[Updates]:
        query = checked_text(text, "topic")
        yield from self._run(
            visit, lambda own: own.fetch(query, limit=limit, depth=int(neighbours))
        )

    def _complete(self, visit: Visit, data: Mapping[str, str]) -> Iterator[Updates]:
        yield from self._run(visit, Library.fetch_missing)

    def _rejoin(self, visit: Visit, data: Mapping[str, str]) -> Iterator[Updates]:
        if job := visit.site.jobs.find(visit.owner, _JOB):
            yield from self._follow(visit, job)

    def _halt(self, visit: Visit, data: Mapping[str, str]) -> Updates:
        visit.site.jobs.stop(visit.owner, _JOB)
        return {}

    def _run(self, visit: Visit, work: Callable[[Library], ImportReport]) -> Iterator[Updates]:
        own = replace(visit, library_key=OWN).library
        yield from self._follow(
            visit, visit.site.jobs.start(visit.owner, _JOB, lambda _: work(own))
        )

    def _follow(self, visit: Visit, job: Job) -> Iterator[Updates]:
        frame = self._frame
        yield {self._report: render("progress", job=job, stop="halt")}
        for has_changed in job.watch():
            yield {self._report: render("progress", job=job, stop="halt")} if has_changed else {}
        has_added = bool(job.result and job.result.read)
        left = visit.library_key if has_added and visit.library_key != OWN else None
        yield {
            self._report: render("report", report=job.result, problem=job.problem, left=left),
            **({frame.library: OWN, frame.conversation: new_id()} if left else {}),
            **frame.redraw(),
        }


def add_uploads(visit: Visit, library: Library, tickets: list[str]) -> ImportReport:
    """The report names each file as its owner knows it."""
    if not tickets:
        raise InputError("No files came. Choose some.")
    location = visit.site.libraries.location(OWN, visit.visitor)
    with visit.site.uploads.staged(visit.owner, tickets, location) as files:
        report = library.add(files)
    for skip in report.skipped:
        skip.place = skip.place.replace(f"{files[0].parent}{os.sep}", "")
    return Uploaded(**dict(report), files=[file.name for file in files])
