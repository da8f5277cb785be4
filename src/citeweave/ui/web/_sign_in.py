"""The pages that sign people in and out."""

from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse

from citeweave.core.errors import InputError
from citeweave.ui.web._gate import read_body
from citeweave.ui.web._identity import LOGIN_COOKIE, LOGIN_SECONDS, Logins
from citeweave.ui.web._views import render

_FORM_BYTES = 4096


def sign_in_routes(logins: Logins) -> APIRouter:
    router = APIRouter()

    @router.api_route("/sign-in", methods=["GET", "HEAD"])
    def form() -> Response:
        return HTMLResponse(render("sign_in", name="", problem=None))

    @router.post("/sign-in")
    async def sign_in(request: Request) -> Response:
        fields = dict(parse_qsl((await read_body(request, _FORM_BYTES)).decode(errors="replace")))
        name, password = fields.get("name", "").strip(), fields.get("password", "")
        address = request.client.host if request.client else ""
        try:
            token = await run_in_threadpool(logins.sign_in, name, password, address)
        except InputError as error:
            return HTMLResponse(render("sign_in", name=name, problem=str(error)), 401)
        response = RedirectResponse("/", 303)
        is_secure = request.url.scheme == "https"
        response.set_cookie(LOGIN_COOKIE, token, LOGIN_SECONDS, httponly=True, secure=is_secure)
        return response

    @router.post("/sign-out")
    def sign_out(request: Request) -> Response:
        logins.sign_out(request.cookies)
        response = RedirectResponse("/", 303)
        response.delete_cookie(LOGIN_COOKIE)
        return response

    return router
