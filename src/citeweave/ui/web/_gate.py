"""Every request passes here first.

Gradio has some eighty routes, and trusts whoever knows a path or a session's hash. Only the few
that the page needs are let through. Its file routes are not among them: files come and go by our
own, which know their owners.
"""

import json
import re
from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from fastapi import HTTPException, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeweave.core.errors import InputError
from citeweave.ui.web import _identity as identity
from citeweave.ui.web._identity import Logins, Visitor

_JOIN = "/gradio_api/queue/join"
_LISTEN = "/gradio_api/queue/data"
_OPEN = re.compile(
    r"GET /(favicon\.ico|manifest\.json|gradio_api/app_id|(assets|static)/[\w./@-]+)"
    r"|(GET|POST) /sign-in"
)
_FOR_VISITORS = re.compile(
    rf"GET (/|/config|/theme\.css|/download/[^/]+/[^/]+/[^/]+|{_LISTEN})"
    rf"|POST (/sign-out|/upload|{_JOIN})"
)
_MESSAGE_BYTES = 2**20
_MESSAGE_FIELDS = ("data", "event_data", "fn_index", "trigger_id")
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
            app = _refused(refusal, scope["path"])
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
        scope["visitor"] = visitor = self._identify(request, headers)
        headers["Cache-Control"] = "no-store"
        if path == _JOIN:
            return _replaying(
                _own_message(await read_body(request, _MESSAGE_BYTES), visitor), request
            )
        if path == _LISTEN:
            session = _own_session(request.query_params.get("session_hash"), visitor)
            scope["query_string"] = urlencode({"session_hash": session}).encode()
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


def _refused(refusal: HTTPException, path: str) -> Response:
    if refusal.status_code == 401 and path == "/":
        return RedirectResponse("/sign-in", 303)
    return PlainTextResponse(refusal.detail, refusal.status_code)


def _own_session(session_hash: object, visitor: Visitor) -> str:
    """The same hash from two visitors names two sessions, so stealing one gains nothing."""
    return identity.digest(f"{visitor.owner} {session_hash}")


def _own_message(body: bytes, visitor: Visitor) -> bytes:
    try:
        message = json.loads(body, object_hook=_refuse_files)
        kept = {name: message[name] for name in _MESSAGE_FIELDS if name in message}
        kept["session_hash"] = _own_session(message["session_hash"], visitor)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise HTTPException(400, "The page sent something unexpected. Reload it.") from None
    return json.dumps(kept).encode()


def _refuse_files(fields: dict[str, Any]) -> dict[str, Any]:
    """Gradio copies or downloads whatever is shaped like its record of a file."""
    if "path" in fields:
        raise ValueError("a file")
    return fields


def _replaying(body: bytes, request: Request) -> Receive:
    MutableHeaders(scope=request.scope)["content-length"] = str(len(body))
    pending = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return pending.pop() if pending else await request.receive()

    return receive
