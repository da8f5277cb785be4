"""Choosing a file's reader. Any module of this package that defines `READER` is a format."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from citeweave.core.records import Item
from citeweave.ingest.files import snapshot, table, xml_text
from citeweave.ingest.files.source import HEAD_BYTES, Reader, Source, UnreadableError, with_origin

_OTHER_ARCHIVES = (b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd")
_OTHER_TAGS = re.compile(r"^(?:%0|RT) [A-Z][a-z]", re.MULTILINE)
_EXPORT = "export the papers as RIS, BibTeX, CSL-JSON or CSV, or add their PDFs or a list of DOIs"
_WHY_XML = {
    "html": "a web page, not a paper; download the paper's PDF or the export itself",
    "xml": "EndNote's XML is not read; export the papers as RIS",
    "rdf:rdf": "RDF is not read; export the papers as RIS or CSL-JSON",
}


@cache
def readers() -> list[Reader]:
    """In the order in which they are offered a file."""
    names = (module.name for module in iter_modules([str(Path(__file__).parent)]))
    modules = (import_module(f"{__package__}.{name}") for name in names)
    found = (module.READER for module in modules if hasattr(module, "READER"))
    return sorted(found, key=lambda reader: reader.order)


def reader_for(source: Source) -> Reader:
    for reader in readers():
        if reader.accepts(source):
            return reader
    raise UnreadableError(_why_unread(source))


def read_source(source: Source) -> Iterator[Item]:
    return reader_for(source).read(source)


def read_file(source: Source) -> Iterator[Item]:
    """`read_source`, with the file as the origin of each record."""
    return (with_origin(item, source.origin) for item in read_source(source))


def _why_unread(source: Source) -> str:
    if not source.opening.strip() and len(source.head) < HEAD_BYTES:
        return "the file is empty; export or download it again"
    if source.head.startswith(_OTHER_ARCHIVES):
        return "a kind of archive that is not read; unpack it, or pack it as .zip or .tar.gz"
    if source.head.startswith(b"PAR1"):
        return snapshot.PARQUET
    if root := xml_text.root_name(source):
        return _WHY_XML.get(
            root.lower(), f"XML <{root:.40}> is not a format that is read; {_EXPORT}"
        )
    if not source.is_text:
        return f"a binary file, not in a format that is read; {_EXPORT}"
    if _OTHER_TAGS.search(source.opening):
        return "EndNote's or RefWorks's tagged format is not read; export the papers as RIS"
    if _is_table(source.opening):
        return f"this may be a table, but {table.NO_HEADER}"
    return f"not in a format that is read; {_EXPORT}"


def _is_table(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()][:5]
    return len(lines) > 1 and any(all(mark in line for line in lines) for mark in ",;\t")
