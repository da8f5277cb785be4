"""The page, put together from its parts."""

from collections.abc import Mapping
from functools import partial

import gradio as gr

from citeweave.ui.web import _conversations as conversations
from citeweave.ui.web._gradio_internals import check_internals, forget_closed_pages, slow_idle_loops
from citeweave.ui.web._site import Site, Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._browser import add_browser
from citeweave.ui.web.page._chat import Chat
from citeweave.ui.web.page._evidence import add_evidence_panel
from citeweave.ui.web.page._figures import add_figures
from citeweave.ui.web.page._frame import Frame, Updates, hidden, view
from citeweave.ui.web.page._importer import Importer
from citeweave.ui.web.page._look import script
from citeweave.ui.web.page._review import add_review_form
from citeweave.ui.web.page._tools import Tools

_HANDLERS_AT_ONCE = 96
_SESSIONS_KEPT = 64
_REMEMBER_PLACE = "(library, id) => history.replaceState(null, '', `#${library}/${id}`)"


def build_page(site: Site) -> gr.Blocks:
    page = gr.Blocks(title="Citeweave", analytics_enabled=False, fill_width=True)
    check_internals(page)
    with page:
        with gr.Row(elem_id="masthead"):
            view("brand", render("brand"))
            library = gr.Radio(
                [(title, key) for key, title in site.libraries.titles.items()],
                value=site.libraries.first,
                label="Library",
                container=False,
                elem_id="library-choice",
                elem_classes="segments",
                interactive=True,
            )
            status = view("status")
        actions = gr.HTML(elem_id="actions", js_on_load=script())
        frame = Frame(site, gr.Tabs(elem_id="tabs"), library, hidden(), hidden("revision"), actions)
        with frame.tabs:
            with gr.Tab("Chat", id="chat"):
                chat = Chat(frame)
            with gr.Tab("Review", id="review"):
                add_review_form(frame, chat)
            with gr.Tab("Library", id="library"), gr.Row(elem_id="library"):
                Importer(frame)
                add_browser(frame)
            with gr.Tab("Figures", id="figures") as tab:
                add_figures(frame, tab)
            with gr.Tab("Tools", id="tools"):
                Tools(frame)
        add_evidence_panel(frame)
        _connect(frame, status)
    _size(page)
    return page


def _connect(frame: Frame, status: gr.HTML) -> None:
    def describe(visit: Visit) -> Updates:
        library = visit.library
        name = visit.visitor.name
        return {status: render("status", info=library.info(), model=library.model, user=name)}

    place = [frame.library, frame.conversation]
    go = partial(_go, frame)
    frame.on_action("go", go, outputs=[*place, frame.revision])
    frame.on([frame.library.input], partial(go, to={}), outputs=[*place, frame.revision])
    frame.on_redraw(describe, [], [status])
    frame.on_action(
        "tab", lambda _, to: {frame.tabs: gr.Tabs(selected=to["tab"])}, outputs=[frame.tabs]
    )
    frame.in_page(frame.conversation.change, _REMEMBER_PLACE, place)


def _go(frame: Frame, visit: Visit, to: Mapping[str, str]) -> Updates:
    """Open the library and conversation that a button or the page's address names."""
    key, conversation = to.get("library"), to.get("conversation", "")
    return {
        frame.library: key if key in frame.site.libraries.titles else gr.skip(),
        frame.conversation: (
            conversation if conversations.is_id(conversation) else conversations.new_id()
        ),
        **frame.redraw(),
    }


def _size(page: gr.Blocks) -> None:
    """By default each handler serves one person at a time, and 10,000 closed pages are kept."""
    page.max_threads = _HANDLERS_AT_ONCE
    page.state_session_capacity = _SESSIONS_KEPT
    page.queue(default_concurrency_limit=None, max_size=1000, api_open=False)
    slow_idle_loops(page)
    forget_closed_pages(page)
