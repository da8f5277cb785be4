"""The library's notes: their kinds, and keeping them."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from citeweave.core import identifiers
from citeweave.core.questions import Stance
from citeweave.core.records import Note
from citeweave.core.text import clean
from citeweave.graph_store.protocol import GraphStore, damaged
from citeweave.ingest.catalogue.dossier import digest

UNFINISHED = "unfinished"
"""The kind of note that holds an import's checkpoint."""


def _doi(text: str) -> str:
    if doi := identifiers.doi_among([identifiers.parse(text) or ""]):
        return doi
    raise ValueError("a DOI looks like 10.1234/abcd")


def _filled(text: str) -> str:
    if text := clean(text):
        return text
    raise ValueError("it is blank")


_Text = Annotated[str, AfterValidator(_filled)]


class FieldValues(BaseModel, extra="forbid"):
    """The fields that a user can correct."""

    doi: Annotated[str, AfterValidator(_doi)] | None = None
    title: _Text | None = None
    year: Annotated[int, Field(ge=1, le=9999)] | None = None
    authors: list[_Text] | None = None
    venue: _Text | None = None
    volume: _Text | None = None
    issue: _Text | None = None
    pages: _Text | None = None
    abstract: _Text | None = None
    retracted: bool | None = None


class _Doi(BaseModel):
    doi: Annotated[str, AfterValidator(lambda text: f"doi:{_doi(text)}")]
    had: list[str]
    replaces: list[str]


class _Split(BaseModel):
    part: list[str]
    rest: list[str]


class Topic(BaseModel, extra="forbid"):
    """What to fetch."""

    query: str
    service: str | None = None
    depth: int = 0
    limit: int = 100
    full_text: bool = False


# The notes that travel with an export: how many papers each is about, and its value's type.
PORTABLE: dict[str, tuple[int, Any]] = {
    "field": (1, FieldValues),
    "doi": (1, _Doi),
    "join": (2, list[str]),
    "split": (1, _Split),
    "stance": (2, Stance),  # The citing paper is first.
    "topic": (0, Topic),
}


def is_portable(note: Note) -> bool:
    if note.kind not in PORTABLE:
        return False
    papers, shape = PORTABLE[note.kind]
    adapter: TypeAdapter[Any] = TypeAdapter(shape)
    try:
        value = adapter.dump_python(adapter.validate_python(note.value), exclude_unset=True)
    except ValidationError:
        return False
    return len(note.about) == papers and value == note.value


def read_notes(store: GraphStore, kind: str | None = None) -> list[Note]:
    try:
        return [Note.model_validate_json(text) for text in store.notes(kind)]
    except ValidationError as error:
        raise damaged(store.location, "a stored note cannot be read") from error


def write_note(store: GraphStore, note: Note) -> None:
    store.put_note(note.kind, note.key, note.model_dump_json())


def delete_note(store: GraphStore, note: Note) -> None:
    store.put_note(note.kind, note.key, None)


def paper_note(kind: str, about: list[str], value: Any, imported_by: str | None = None) -> Note:
    """Its key is what it settles, so that two notes with one key are rivals."""
    settled = None
    match kind:
        case "field":
            settled = sorted(value)
        case "doi":
            settled = value["had"]
        case "split":
            settled = value
    key = digest(repr((about, settled)).encode())
    return Note(kind=kind, key=key, about=about, value=value, imported_by=imported_by)


def concerned(store: GraphStore, notes: Iterable[Note]) -> set[int]:
    """The papers that some notes may bear on."""
    clues: list[str] = []
    for note in notes:
        clues += note.about
        if note.kind == "doi":
            clues += [note.value["doi"], *note.value["had"]]
        elif note.kind == "split":
            clues += [*note.value["part"], *note.value["rest"]]
    return store.holders(clues)
