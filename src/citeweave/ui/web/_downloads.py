"""Answers as files. Each is made for its owner when asked for, or is one that a run kept."""

import io
import json
import re
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse, StreamingResponse
from starlette.background import BackgroundTask

from citeweave.core.answers import Answer
from citeweave.core.errors import CiteweaveError, InputError
from citeweave.core.reviews import Review
from citeweave.export import results, review
from citeweave.ui.web import _kept as kept
from citeweave.ui.web._conversations import own_answer, own_files
from citeweave.ui.web._gate import visitor_of
from citeweave.ui.web._problems import explain
from citeweave.ui.web._results import is_result_id
from citeweave.ui.web._site import Site, Visit

_REVIEW_ENDINGS = ("md", "html", "tex")
_WORDS_IN_A_NAME = 6
_CHUNK_BYTES = 2**20


def download_routes(site: Site) -> APIRouter:
    router = APIRouter()

    @router.get("/download/{library}/{source}/{ending}")
    def download(request: Request, library: str, source: str, ending: str) -> Response:
        visit = Visit(site, visitor_of(request), library)
        try:
            if ending == "zip" or ending.isdecimal():
                return _kept(visit, source, ending)
            name, content = _file(visit, source, ending)
        except Exception as error:
            return PlainTextResponse(
                explain(error), 404 if isinstance(error, CiteweaveError) else 500
            )
        return Response(content, headers=_headers(name))

    return router


def _headers(name: str) -> dict[str, str]:
    plain = quote(name) == name
    named = f'filename="{name}"' if plain else f"filename*=utf-8''{quote(name)}"
    return {
        "Content-Disposition": f"attachment; {named}",
        "Content-Type": "application/octet-stream",
    }


def _kept(visit: Visit, source: str, which: str) -> Response:
    """One of a result's files by its number, or all in a zip. They may be too large for memory."""
    files, folder = own_files(visit, source)
    numbered = {str(number): file for number, file in enumerate(files, start=1)}
    if which in numbered:
        file = kept.checked(numbered[which], folder)
        if content := kept.reworded(file, visit.without_paths):
            return Response(content, headers=_headers(file.name))
        return FileResponse(file, headers=_headers(file.name))
    if which != "zip" or not files:
        raise InputError("That answer has no such file.")
    paths = [kept.checked(file, folder) for file in files]
    with ExitStack() as stack:
        packed = stack.enter_context(tempfile.TemporaryFile())
        kept.pack(dict(zip(kept.names_of(files), paths, strict=True)), visit.without_paths, packed)
        packed.seek(0)
        return StreamingResponse(
            iter(lambda: packed.read(_CHUNK_BYTES), b""),
            headers=_headers(f"{kept.FOLDER}.zip"),
            background=BackgroundTask(stack.pop_all().close),
        )


def _file(visit: Visit, source: str, ending: str) -> tuple[str, bytes]:
    if is_result_id(source) and ending == "json":
        result = visit.site.results.get(visit.owner, source)
        return f"{result.tool}.json", visit.without_paths(
            json.dumps(result.data, indent=2)
        ).encode()
    answer = own_answer(visit, source)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{_stem(answer)}.{ending}"
        if isinstance(answer, Review) and ending in _REVIEW_ENDINGS:
            review.save(answer, path)
        else:
            results.save(answer, path)
        files = sorted(Path(folder).iterdir())
        if files == [path]:
            return path.name, path.read_bytes()
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in files:
                archive.write(file, file.name)
        return f"{path.stem}.zip", packed.getvalue()


def _stem(answer: Answer) -> str:
    about = answer.understood.topic or " ".join(answer.understood.papers)
    return "-".join(
        [answer.intent, *re.findall("[a-z0-9]{1,20}", about.lower())[:_WORDS_IN_A_NAME]]
    )
