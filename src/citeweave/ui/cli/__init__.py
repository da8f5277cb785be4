"""The `citeweave` command."""

from typing import Annotated

import typer

import citeweave
from citeweave.ui.cli import (
    assistant,
    curation,
    doctor,
    evaluation,
    importing,
    questions,
    tools,
    web,
)
from citeweave.ui.cli.session import Defaults, Json, Location

app = typer.Typer(
    help="Ask what text search cannot answer about a set of papers.",
    epilog='Try: citeweave ask "Which papers broke new ground on sleep?" --library sample',
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (assistant, questions, importing, curation, doctor, evaluation, tools, web):
    app.add_typer(group.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"citeweave {citeweave.__version__}")
        raise typer.Exit


@app.callback()
def _shared_options(
    context: typer.Context,
    library: Location = None,
    json: Json = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    context.obj = Defaults(library, json)


def main() -> None:
    app(prog_name="citeweave")
