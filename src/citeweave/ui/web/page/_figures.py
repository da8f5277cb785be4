"""The Figures tab."""

from collections.abc import Mapping

import gradio as gr

from citeweave.core.answers import Answer
from citeweave.core.errors import CiteweaveError, PaperLookupError
from citeweave.ui.web import _plots as plots
from citeweave.ui.web._conversations import Conversation, own_answer
from citeweave.ui.web._problems import explain
from citeweave.ui.web._site import Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._frame import Frame, Updates, hidden, view


def add_figures(frame: Frame, tab: gr.Tab) -> None:
    def draw(visit: Visit, kind: str, subject: str, conversation: str) -> Updates:
        if not subject:  # The tab has not been opened yet.
            return {}
        try:
            plot = plot_of(visit, kind, subject, conversation)
        except CiteweaveError as error:
            near = error.candidates if isinstance(error, PaperLookupError) else []
            problem = error.reason if isinstance(error, PaperLookupError) else explain(error)
            shown = render("caption", plot=None, problem=problem, candidates=near)
            return {caption: shown, figure: None}
        shown = render("caption", plot=plot, kind=kind, is_chosen=subject != "latest")
        return {caption: shown, figure: plot and plot.figure}

    def choose(visit: Visit, data: Mapping[str, str]) -> Updates:
        chosen = next((f"{key} {data[key]}" for key in ("paper", "source") if data[key]), "latest")
        return {subject: chosen, name: "", frame.tabs: gr.Tabs(selected="figures")}

    with gr.Column(elem_id="figures"):
        with gr.Row(elem_id="figure-controls"):
            kind = gr.Radio(
                [(title, key) for key, title in plots.KINDS.items()],
                value="map",
                label="Figure",
                container=False,
                elem_classes="segments",
            )
            name = gr.Textbox(
                label="Paper",
                placeholder="For one paper: type its title or DOI, and press Enter",
                container=False,
                max_lines=1,
            )
        caption = view("caption")
        figure = gr.Plot(show_label=False, container=False, elem_id="figure")
    subject = hidden()
    inputs, outputs = [kind, subject, frame.conversation], [caption, figure]
    frame.on([tab.select, kind.change, subject.change], draw, inputs, outputs, only_latest=True)
    frame.on_redraw(draw, inputs, outputs)
    frame.on_action("figures", choose, [], [subject, name, frame.tabs])
    frame.in_page(tab.select, "(now) => now || 'latest'", subject, subject)
    frame.in_page(frame.conversation.change, "(now) => now && 'latest'", subject, subject)
    frame.in_page(name.submit, "(name) => name.trim() ? `paper ${name}` : 'latest'", name, subject)


def plot_of(visit: Visit, kind: str, subject: str, conversation: str) -> plots.Plot | None:
    """`subject` is `paper NAME`, `source ID` or `latest`. An empty library has no figure."""
    library, (what, _, which) = visit.library, subject.partition(" ")
    if not library.info().papers:
        return None
    if what == "paper":
        return plots.of_paper(library, kind, which)
    if what == "source":
        return plots.of_answer(
            library, kind, own_answer(visit, which), "The papers of the chosen answer"
        )
    for turn in reversed(Conversation(visit, conversation).turns()):
        if isinstance(turn.answer, Answer) and turn.answer.papers:
            return plots.of_answer(library, kind, turn.answer, f"The answer to “{turn.request}”")
    return plots.of_library(library, kind)
