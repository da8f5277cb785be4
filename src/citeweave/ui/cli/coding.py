"""The `code` command."""

from pathlib import Path
from typing import Annotated

import typer

from citeweave.core.programs import DEFAULT_CALLS, DEFAULT_SEARCH_SECONDS
from citeweave.ui.cli.session import AllowUnisolated, Json, Location, Model, session

app = typer.Typer()

_NO_PROGRAM = "No program that runs was found. The answer gives the cause."


@app.command(rich_help_panel="Programs")
def code(
    context: typer.Context,
    task: Annotated[
        str,
        typer.Argument(
            metavar="TASK_FILE", help="The task in words with examples, or the words themselves."
        ),
    ],
    candidates: Annotated[
        list[Path] | None,
        typer.Option(
            "--candidates",
            "-c",
            metavar="DIR",
            help="Compare your own programs: a folder or one file. May be repeated.",
        ),
    ] = None,
    search: Annotated[
        bool, typer.Option("--search", help="With --candidates, have the model write more.")
    ] = False,
    expect: Annotated[
        list[str] | None,
        typer.Option(metavar="'INPUT => OUTPUT'", help="Settle a dispute. May be repeated."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="DIR", help="A new folder. Default: one kept in the library."
        ),
    ] = None,
    calls: Annotated[
        int, typer.Option(min=0, metavar="N", help="The most calls to the chat model.")
    ] = DEFAULT_CALLS,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="For the whole search.")
    ] = DEFAULT_SEARCH_SECONDS,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For generated inputs.")] = 0,
    allow_unisolated: AllowUnisolated = False,
    model: Model = None,
    library: Location = None,
    json: Json = False,
) -> None:
    """Write a program that survives an attacker, or find where your programs differ."""
    with session(context, library, json, model, allow_unisolated=allow_unisolated) as run:
        found = run.library.code(
            task,
            candidates,
            search=search,
            expect=expect or [],
            out=out,
            calls=calls,
            time_limit=time_limit,
            seed=seed,
            on_event=run.tell,
        )
        run.show(found, None if found.program else _NO_PROGRAM)
