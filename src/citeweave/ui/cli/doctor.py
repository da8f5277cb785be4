"""The `doctor` command."""

from typing import Annotated

import typer

from citeweave.ui.cli.session import Json, Location, session

app = typer.Typer()


@app.command(rich_help_panel="Library")
def doctor(
    context: typer.Context,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Read even a large database through for damage.")
    ] = False,
    library: Location = None,
    json: Json = False,
) -> None:
    """Check the library, the models and the extras, and say how to mend each."""
    from citeweave.api.health import diagnose

    with session(context, library, json) as run:
        location = context.obj.library if library is None else library
        health = diagnose(location, thorough=thorough, progress=run.progress)
        failed = ", ".join(dict.fromkeys(check.name for check in health.having("fail")))
        run.show(health, f"These checks failed: {failed}." if failed else None)
