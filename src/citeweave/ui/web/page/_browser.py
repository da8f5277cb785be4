"""The part of the Library tab that lists, filters and pages its papers."""

from collections.abc import Mapping
from typing import cast

import gradio as gr

from citeweave.core.browsing import BrowseOrder
from citeweave.core.errors import InputError
from citeweave.ui.web._site import Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._frame import Frame, Updates, view, year, year_box

_PAGE = 25
_ORDERS = [
    ("Most cited", "most_cited"),
    ("Newest", "latest"),
    ("Oldest", "earliest"),
    ("Best match", "relevance"),
]


def add_browser(frame: Frame) -> None:
    def show(visit: Visit, *chosen: str, offset: int = 0) -> Updates:
        try:
            return {table: _table(visit, offset, *chosen)}
        except InputError as error:  # Half a year is typed before a whole one: no toast for that.
            return {table: render("problem", problem=str(error))}

    def turn(visit: Visit, data: Mapping[str, str], *chosen: str) -> Updates:
        return show(visit, *chosen, offset=int(data["offset"]))

    with gr.Column(elem_id="browser"):
        with gr.Row(elem_id="filters"):
            filters = [
                gr.Textbox(label="Words", placeholder="Title or abstract", max_lines=1, scale=3),
                gr.Textbox(label="Author", placeholder="Any", max_lines=1, scale=2, min_width=110),
                gr.Textbox(label="Venue", placeholder="Any", max_lines=1, scale=2, min_width=110),
                year_box("From year"),
                year_box("To year"),
            ]
        order = gr.Radio(
            _ORDERS, value="most_cited", label="Order", container=False, elem_classes="segments"
        )
        table = view("papers")
    inputs = [order, *filters]
    changes = [order.change, *(box.change for box in filters)]
    frame.on(changes, show, inputs, [table], only_latest=True)
    frame.on_redraw(show, inputs, [table])
    frame.on_action("browse", turn, inputs, [table])


def _table(visit: Visit, offset: int, order: str, *filters: str) -> str:
    words, author, venue, first, last = (text.strip() for text in filters)
    page = visit.library.browse(
        words,
        order=cast(BrowseOrder, order),
        offset=offset,
        limit=_PAGE,
        author=author or None,
        venue=venue or None,
        year_from=year(first),
        year_to=year(last),
    )
    is_empty = not page.total and not visit.library.info().papers
    return render("papers", page=page, size=_PAGE, is_empty=is_empty)
