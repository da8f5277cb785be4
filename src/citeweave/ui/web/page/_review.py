"""The Review tab: a form that starts a review in a new conversation."""

from collections.abc import Iterator

import gradio as gr

from citeweave.core.questions import checked_text
from citeweave.core.reviews import DEFAULT_CITATIONS
from citeweave.tools.literature import FilterArguments
from citeweave.ui.web._conversations import Conversation, Turn, new_id
from citeweave.ui.web._site import Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._chat import Chat
from citeweave.ui.web.page._frame import Frame, Updates, view, year, year_box
from citeweave.workflows.review import checked_request


def add_review_form(frame: Frame, chat: Chat) -> None:
    def write(visit: Visit, text: str, count: int, first: str, last: str) -> Iterator[Updates]:
        topic = checked_text(text, "topic")
        years = FilterArguments(year_from=year(first), year_to=year(last))
        # Now, while the form is still in view.
        checked_request({"topic": topic, "citations": count or 0, "filters": years})
        conversation = Conversation(visit, new_id())
        job = conversation.start(
            Turn(topic, "review"),
            lambda: visit.library.stream_review(
                topic, citations=count, conversation=conversation.name, **years
            ),
        )
        updates = chat.show(visit, conversation.id, job)
        # Sent as one, so that the page cannot lose the switch to an update right behind it.
        yield {**next(updates, {}), frame.tabs: gr.Tabs(selected="chat")}
        yield from updates

    with gr.Column(elem_id="review"):
        view("review-help", render("review_help"))
        topic = gr.Textbox(label="Topic", placeholder="For example: coral bleaching", max_lines=1)
        with gr.Row():
            citations = gr.Number(
                DEFAULT_CITATIONS, label="Papers to cite", precision=0, min_width=110
            )
            years = [year_box("From year"), year_box("To year")]
        start = gr.Button("Write the review", variant="primary")
    outputs = [*chat.outputs, frame.tabs]
    frame.on([start.click, topic.submit], write, [topic, citations, *years], outputs)
