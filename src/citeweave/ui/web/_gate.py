"""Every request passes here first.

Gradio has some eighty routes, and trusts whoever knows a path or a session's hash. Only the few
that the page needs are let through. Its file routes are not among them: files come and go by our
own, which know their owners.
"""

import re
from collections.abc import Collection

from fastapi import HTTPException, Request
from fastapi.responses import PlainTextResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeweave.core.errors import InputError
from citeweave.ui.web import _identity as identity
from citeweave.ui.web._identity import Logins, Visitor
from citeweave.ui.web._sessions import JOIN, LISTEN, SESSION_FIELD, own_message, own_query

_OPEN = re.compile(
    r"GET /(favicon\.ico|manifest\.json|gradio_api/app_id|(assets|static)/[\w./@-]+)"
    r"|(GET|POST) /sign-in"
)
_FOR_VISITORS = re.compile(
    rf"GET (/|/config|/theme\.css|/download/[^/]+/[^/]+/[^/]+|{LISTEN})"
    rf"|POST (/sign-out|/upload|{JOIN})"
)
_MESSAGE_BYTES = 2**20
# Gradio builds the page's own address from these.
_UNTRUSTED_HEADERS = (b"x-forwarded-host", b"x-gradio-server")
_HEADERS = {
    # Gradio needs inline scripts and eval. No other host can be reached, whatever runs.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
        "frame-ancestors 'none'; form-action 'self'; object-src 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


async def read_body(request: Request, limit: int) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"The request is over {limit:,} bytes. Send less.")
    return body


class Gate:
    def __init__(self, app: ASGIApp, hosts: Collection[str] | None, logins: Logins | None) -> None:
        """`hosts` are the names that the server answers to, or None for any."""
        self._app = app
        self._hosts = hosts
        self._logins = logins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] not in _UNTRUSTED_HEADERS]
        request, added, app = Request(scope, receive), dict(_HEADERS), self._app
        try:
            self._check_source(request)
            receive = await self._admit(request, added)
        except HTTPException as refusal:
            app = PlainTextResponse(refusal.detail, refusal.status_code)
        except InputError:
            app = PlainTextResponse("The users file cannot be read. Have it restored.", 503)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        return await app(scope, receive, send_with_headers)

    def _check_source(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        if self._hosts is not None and re.sub(r":\d+$", "", host) not in self._hosts:
            raise HTTPException(403, "Unknown host name. Use the address that was printed.")
        is_foreign = request.headers.get("origin") not in (
            None,
            f"http://{host}",
            f"https://{host}",
        ) or request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        is_link = request.method == "GET" and request.scope["path"] in ("/", "/sign-in")
        if is_foreign and not (is_link and request.headers.get("sec-fetch-dest") == "document"):
            raise HTTPException(403, "Requests from other sites are refused.")

    async def _admit(self, request: Request, headers: dict[str, str]) -> Receive:
        scope, path = request.scope, request.scope["path"]
        route = f"{request.method.replace('HEAD', 'GET')} {path}"
        if _OPEN.fullmatch(route) and ".." not in path:
            return request.receive
        if not _FOR_VISITORS.fullmatch(route):
            raise HTTPException(404, "There is no such page.")
        headers["Cache-Control"] = "no-store"
        if path == "/" and self._logins and not self._logins.visitor(request.cookies):
            scope["path"] = "/sign-in"  # Not a redirect, which a health check takes for a failure.
            return request.receive
        scope["visitor"] = visitor = self._identify(request, headers)
        if path == JOIN:
            body = await read_body(request, _MESSAGE_BYTES)
            return _replaying(own_message(body, visitor), request)
        if path == LISTEN:
            scope["query_string"] = own_query(request.query_params.get(SESSION_FIELD), visitor)
        elif path != "/upload":
            scope["query_string"] = b""  # Gradio's deep links would load another page's state.
        return request.receive

    def _identify(self, request: Request, headers: dict[str, str]) -> Visitor:
        if self._logins:
            if visitor := self._logins.visitor(request.cookies):
                return visitor
            raise HTTPException(401, "You are not signed in. Reload the page.")
        token = identity.browser_token(request.cookies)
        if request.scope["path"] in ("/", "/config", "/theme.css"):  # The same for everyone.
            token = token or identity.new_token()
        if request.scope["path"] == "/":
            headers["Set-Cookie"] = (
                f"{identity.BROWSER_COOKIE}={token}; Max-Age={identity.BROWSER_SECONDS}; "
                "Path=/; HttpOnly; SameSite=Lax"
            )
        if token is None:
            raise HTTPException(401, "Citeweave needs its cookie. Allow it, and reload the page.")
        return identity.browser_visitor(token)


def _replaying(body: bytes, request: Request) -> Receive:
    MutableHeaders(scope=request.scope)["content-length"] = str(len(body))
    pending = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return pending.pop() if pending else await request.receive()

    return receive
