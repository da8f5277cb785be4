"""The importer's files: a header and a data file for each label and each type of relationship."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

Value = str | int | bytes | tuple[int, ...] | None

# These mirror what graph_store.cypher_writes creates. An :ID only links the files, and is not kept.
_HEADERS = {
    "CiteweaveLibrary": ":ID(Library),name,format:long,id,next_key:long,"
    "graph_revision,vector_revision",
    "CiteweavePaper": ":ID(Paper),key:long,id,doi,title,year:long,stub:boolean,"
    "references_known:boolean,fingerprint:long,paper,dossier",
    "CiteweaveClue": ":ID(Clue),text",
    "CiteweaveBody": ":ID(Body),name,text",
    "CiteweaveNote": ":ID(Note),kind,key,text",
    "CiteweaveParagraph": ":ID(Paragraph),position:long,section,text,page:long,turns",
    "CiteweaveVector": ":ID(Vector),encoder,fingerprint:long,values:byte[]",
    "CITES": ":START_ID(Paper),:END_ID(Paper)",
    "FINDS": ":START_ID(Clue),:END_ID(Paper),names_it:boolean,is_cited:boolean",
    "CONTAINS": ":START_ID(Paper),:END_ID(Paragraph)",
    "MENTIONS": ":START_ID(Paragraph),:END_ID(Paper),ordinal:long,marker:long[],sentence:long[]",
    "EMBEDDED_AS": ":START_ID(Paper),:END_ID(Vector)",
}
_SIGNED_BYTES = [str(byte if byte < 128 else byte - 256) for byte in range(256)]


def _file_names(name: str) -> tuple[str, str]:
    return f"{name}-header.csv", f"{name}.csv"


FILE_NAMES = [file for name in _HEADERS for file in _file_names(name)]


class Table:
    def __init__(self, name: str, out: TextIO) -> None:
        self.name = name
        self.files = _file_names(name)
        self.holds_nodes = _HEADERS[name].startswith(":ID")
        self.rows = 0
        self.longest_row = 0
        self.has_line_breaks = False
        self._properties = [column.partition(":")[0] for column in _HEADERS[name].split(",")[1:]]
        self._out = out

    def add(self, *values: Value) -> None:
        row = ",".join(map(_field, values))
        self.rows += 1
        self.longest_row = max(self.longest_row, len(row))
        self.has_line_breaks |= "\n" in row or "\r" in row
        self._out.write(f"{row}\n")

    def add_node(self, properties: Mapping[str, Value], node: int | None = None) -> int:
        """Returns the number by which relationships refer to it."""
        node = self.rows if node is None else node
        self.add(node, *(properties[name] for name in self._properties))
        return node

    def add_pairs(self, pairs: list[list[int]]) -> None:
        """Several times quicker than `add`, for the citations."""
        self.rows += len(pairs)
        self._out.write("".join([f"{start},{end}\n" for start, end in pairs]))


def open_tables(folder: Path, stack: ExitStack) -> dict[str, Table]:
    tables = {}
    for name, header in _HEADERS.items():
        header_file, data_file = (folder / file for file in _file_names(name))
        header_file.write_text(f"{header}\n", encoding="utf-8", newline="")
        out = stack.enter_context(data_file.open("w", encoding="utf-8", newline=""))
        tables[name] = Table(name, out)
    return tables


def _field(value: Value) -> str:
    """Text is always quoted, which is how the importer tells an empty text from a missing one."""
    match value:
        case None:
            return ""
        case str():
            return '"' + value.replace('"', '""') + '"'
        case bool():
            return "true" if value else "false"
        case bytes():
            return ";".join([_SIGNED_BYTES[byte] for byte in value])
        case tuple():
            return ";".join(map(str, value))
    return str(value)
