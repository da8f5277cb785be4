"""The `eval` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from citeweave.ui.cli.session import Json, Location, session

app = typer.Typer()


class Split(StrEnum):
    test = "test"
    train = "train"


@app.command("eval", rich_help_panel="Evaluation")
def evaluate(
    context: typer.Context,
    suite: Annotated[
        str,
        typer.Argument(
            help="answers, claims, content, coverage, intent, pdf, references, related-work, "
            "routing, scifact, scinet or stance."
        ),
    ],
    data: Annotated[Path, typer.Option(help="The suite's data.")],
    out: Annotated[Path, typer.Option(help="A folder for the results. A run there is resumed.")],
    split: Annotated[Split, typer.Option(help="Tune on train only.")] = Split.test,
    limit: Annotated[int | None, typer.Option(min=1, help="Run only the first cases.")] = None,
    answers: Annotated[
        Path | None, typer.Option(help="For scinet: score these answer files instead of ours.")
    ] = None,
    model: Annotated[Path | None, typer.Option(help="For stance: score this fitted model.")] = None,
    library: Location = None,
    json: Json = False,
) -> None:
    """Run a batch evaluation, and write its results, metrics and report."""
    with session(context, library, json) as run:
        result = run.library.evaluate(
            suite, data, out, split=split.value, limit=limit, answers=answers, model=model
        )
        run.show(result)
