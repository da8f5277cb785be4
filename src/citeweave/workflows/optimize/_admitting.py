"""Telling what kind of problem was given, and refusing before any slow work what cannot be done."""

from typing import Literal

from citeweave.core.errors import InputError, ModelError
from citeweave.optimization.formats import is_model_file
from citeweave.optimization.keeping import check_destination, is_saved
from citeweave.optimization.solving import check_solver
from citeweave.workflows.optimize._bench import Bench
from citeweave.workflows.optimize._request import Request

Kind = Literal["words", "saved", "file"]


def kind_of(request: Request) -> Kind:
    if request.problem is None:
        return "words"
    if not request.problem.exists():
        raise InputError(f"There is no file or folder {request.problem}. Check the path.")
    if is_saved(request.problem):
        return "saved"
    return "file" if is_model_file(request.problem) else "words"


def admit(bench: Bench, has_model: bool) -> None:
    request, kind = bench.request, kind_of(bench.request)
    if kind == "file" and (request.data or request.changes):
        raise InputError(
            "An MPS or LP file has no tables or parameters to change. Edit the file, or turn it "
            "into tables with `citeweave describe-model`."
        )
    if kind == "words" and request.changes:
        raise InputError(
            "Only a saved model's numbers can be changed. Solve the problem once, and then give "
            "the folder of its result."
        )
    check_solver(bench.options.solver)
    if request.out:
        check_destination(request.out)
    if kind != "file":
        bench.sandbox()
    if kind == "words":
        _ = bench.problem
        if not has_model:
            raise ModelError(
                "A problem in words needs a chat model. Set CITEWEAVE_MODEL and OPENAI_BASE_URL, "
                "or give an MPS file, an LP file or a saved model, which need none."
            )
