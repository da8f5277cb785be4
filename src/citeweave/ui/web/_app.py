"""The whole site: the Gradio page and our own routes, behind the gate."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import gradio as gr
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from starlette.types import ASGIApp

from citeweave.ui.web._downloads import download_routes
from citeweave.ui.web._gate import Gate
from citeweave.ui.web._identity import Logins
from citeweave.ui.web._jobs import Jobs
from citeweave.ui.web._libraries import Libraries
from citeweave.ui.web._results import Results
from citeweave.ui.web._sign_in import sign_in_routes
from citeweave.ui.web._site import Site
from citeweave.ui.web._uploads import Uploads, upload_routes
from citeweave.ui.web.page import STATIC, build_page, styles, theme


@contextmanager
def web_app(
    location: str | None,
    hosts: Collection[str] | None,
    logins: Logins | None,
    allow_unisolated: bool = False,
) -> Iterator[tuple[ASGIApp, Site]]:
    libraries = Libraries(
        location, has_logins=logins is not None, allow_unisolated=allow_unisolated
    )
    # A bad library or model setting is reported now, and the first question waits for no imports.
    _ = libraries.served.info(), libraries.served.ask_graph(), libraries.served.review_graph()
    with tempfile.TemporaryDirectory(prefix="citeweave-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        site = Site(libraries, Jobs(), Uploads(folder / "uploads"), Results(folder / "results"))
        try:
            yield Gate(_routes(site, logins), hosts, logins), site
        finally:
            if site.jobs.is_idle:  # Closing would wait for a job that has not stopped.
                libraries.close()


def _routes(site: Site, logins: Logins | None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(upload_routes(site.uploads))
    app.include_router(download_routes(site))
    if logins:
        app.include_router(sign_in_routes(logins))

    @app.get("/favicon.ico")
    def icon() -> Response:
        return FileResponse(STATIC / "icon.svg")

    gr.mount_gradio_app(
        app,
        build_page(site),
        path="/",
        theme=theme(),
        head=f"<style>{styles()}</style>",
        footer_links=[],
        run_history=False,
        show_error=False,
        ssr_mode=False,
        enable_monitoring=False,
        pwa=False,
        mcp_server=False,
    )
    return app
