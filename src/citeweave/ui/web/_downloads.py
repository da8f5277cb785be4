"""Answers as files. Each is made for its owner when asked for, and nothing stays on disk."""

import io
import json
import re
import tempfile
import zipfile
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from citeweave.core.answers import Answer
from citeweave.core.errors import CiteweaveError
from citeweave.core.reviews import Review
from citeweave.export import results, review
from citeweave.ui.web._conversations import own_answer
from citeweave.ui.web._gate import visitor_of
from citeweave.ui.web._problems import explain
from citeweave.ui.web._results import is_result_id
from citeweave.ui.web._site import Site, Visit

_REVIEW_ENDINGS = ("md", "html", "tex")
_WORDS_IN_A_NAME = 6


def download_routes(site: Site) -> APIRouter:
    router = APIRouter()

    @router.get("/download/{library}/{source}/{ending}")
    def download(request: Request, library: str, source: str, ending: str) -> Response:
        try:
            name, content = _file(Visit(site, visitor_of(request), library), source, ending)
        except Exception as error:
            return PlainTextResponse(
                explain(error), 404 if isinstance(error, CiteweaveError) else 500
            )
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(content, media_type="application/octet-stream", headers=headers)

    return router


def _file(visit: Visit, source: str, ending: str) -> tuple[str, bytes]:
    if is_result_id(source) and ending == "json":
        result = visit.site.results.get(visit.owner, source)
        return f"{result.tool}.json", json.dumps(result.data, indent=2).encode()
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
