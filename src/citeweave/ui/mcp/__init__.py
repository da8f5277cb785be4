"""The tools, served to an MCP client."""

from citeweave.ui.mcp._server import serve

__all__ = ["serve"]
