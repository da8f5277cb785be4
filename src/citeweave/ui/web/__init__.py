"""The web app. Gradio is imported only once a server is about to start."""

from citeweave.ui.web._server import serve
from citeweave.ui.web._users import Users

__all__ = ["Users", "serve"]
