"""Commands that fill a library, say what is in it and write it out."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from citeweave.core.reports import ImportReport
from citeweave.ui.cli.questions import YearFrom, YearTo
from citeweave.ui.cli.session import Cluster, Json, Location, Session, session

app = typer.Typer()
_PANEL = "Library"

Embed = Annotated[bool, typer.Option(help="Embed the new papers, for search by meaning.")]


class Service(StrEnum):
    openalex = "openalex"
    semanticscholar = "semanticscholar"
    crossref = "crossref"
    arxiv = "arxiv"


class Format(StrEnum):
    bibtex = "bibtex"
    ris = "ris"
    csl_json = "csl-json"
    csv = "csv"
    graphml = "graphml"
    jsonl = "jsonl"
    neo4j = "neo4j"


@app.command(rich_help_panel=_PANEL)
def add(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(help="Files, folders or archives.", readable=False)
    ],
    topic: Annotated[
        list[str] | None,
        typer.Option(
            help="Only papers on this topic: an OpenAlex topic, field or concept by name or id, "
            "or words in the title or abstract. Repeat it to keep several."
        ),
    ] = None,
    year_from: YearFrom = None,
    year_to: YearTo = None,
    embed: Embed = True,
    cluster: Cluster = None,
    library: Location = None,
    json: Json = False,
) -> None:
    """Import papers: exports, PDFs, XML, JSON and OpenAlex snapshots. It resumes."""
    with session(context, library, json, cluster=cluster) as run:
        report = run.library.add(
            *paths, topic=topic, year_from=year_from, year_to=year_to, embed=embed
        )
        _show(run, report)


@app.command(rich_help_panel=_PANEL)
def fetch(
    context: typer.Context,
    query: Annotated[str | None, typer.Argument(help="A topic, or an id such as a DOI.")] = None,
    depth: Annotated[int, typer.Option(min=0, help="Steps along references and citers.")] = 0,
    limit: Annotated[int | None, typer.Option(min=1, help="The most papers. Default: 100.")] = None,
    service: Annotated[Service | None, typer.Option(help="Ask only this one.")] = None,
    full_text: Annotated[bool, typer.Option("--full-text", help="Get open-access text.")] = False,
    missing: Annotated[
        bool, typer.Option("--missing", help="Fill in the papers that have no references.")
    ] = False,
    refresh: Annotated[
        bool,
        typer.Option("--refresh", help="Say what is new on a topic fetched before, or on all."),
    ] = False,
    embed: Embed = True,
    library: Location = None,
    json: Json = False,
) -> None:
    """Get papers online, from OpenAlex, Semantic Scholar, Crossref and arXiv."""
    if missing == bool(query or refresh):
        raise typer.BadParameter("give either a topic or id, --missing, or --refresh")
    if refresh and (depth or limit or service or full_text):
        raise typer.BadParameter(
            "a refresh keeps the topic's options; fetch it again to change them"
        )
    options: dict[str, Any] = {"service": service and service.value, "full_text": full_text}
    options |= {"limit": limit} if limit else {}
    with session(context, library, json) as run:
        if refresh:
            _show(run, run.library.refresh(query, embed=embed))
        elif query:
            _show(run, run.library.fetch(query, depth=depth, embed=embed, **options))
        else:
            _show(run, run.library.fetch_missing(embed=embed, **options))


def _show(run: Session, report: ImportReport) -> None:
    failure = None
    if report.skipped and not (report.read or report.left_out):
        failure = f"Nothing was imported. {report.skipped[0].place}: {report.skipped[0].reason}"
    run.show(report, failure)


@app.command(rich_help_panel=_PANEL)
def export(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="Ends in .bib, .ris, .json, .csv, .graphml or .jsonl.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="The same as FILE.")] = None,
    format: Annotated[Format | None, typer.Option(help="When the ending does not say.")] = None,
    paper: Annotated[
        list[str] | None, typer.Option(help="Only this paper; may be repeated.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that was imported.")
    ] = False,
    library: Location = None,
    json: Json = False,
) -> None:
    """Write the library to a file. JSON Lines holds all of it."""
    if not (target := file or out) or (file and out):
        raise typer.BadParameter("name one file to write, such as library.bib")
    with session(context, library, json) as run:
        run.show(
            run.library.export(
                target, format.value if format else None, papers=paper or None, force=force
            )
        )


@app.command(rich_help_panel=_PANEL)
def embed(
    context: typer.Context, cluster: Cluster = None, library: Location = None, json: Json = False
) -> None:
    """Embed the papers that have no vector yet. It goes on where it stopped."""
    with session(context, library, json, cluster=cluster) as run:
        run.library.embed()
        run.show(run.library.info())


@app.command(rich_help_panel=_PANEL)
def index(
    context: typer.Context, cluster: Cluster = None, library: Location = None, json: Json = False
) -> None:
    """Bring the indexes and scores up to date now, so that no question waits for them."""
    with session(context, library, json, cluster=cluster) as run:
        run.show(run.library.index())


@app.command(rich_help_panel=_PANEL)
def info(context: typer.Context, library: Location = None, json: Json = False) -> None:
    """Count what the library holds."""
    with session(context, library, json) as run:
        run.show(run.library.info())
