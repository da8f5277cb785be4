"""Bytes as text, in the encodings that editors and spreadsheets save."""

import codecs
import re

_CP1252_FALLBACK = "citeweave-cp1252"
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a]")


def encoding_of(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows as a zero byte beside each of the first letters.
    zeros = [byte == 0 for byte in head[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else "utf-8-sig"


def errors_for(encoding: str) -> str:
    """The error handler under which whatever is not UTF-8 is taken as Windows-1252."""
    return _CP1252_FALLBACK if encoding == "utf-8-sig" else "replace"


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if some of it had to be guessed."""
    encoding = encoding_of(data)
    try:
        return data.decode(encoding), []
    except UnicodeDecodeError:
        guess = "read as Windows-1252" if encoding == "utf-8-sig" else "some is unreadable"
        note = f"it is not UTF-8, and {guess}; if letters look wrong, save it as UTF-8"
        return data.decode(encoding, errors_for(encoding)), [note]


def is_binary(opening: str) -> bool:
    # A database may leave a stray zero byte after a value.
    return "\0" in opening and 50 * len(_CONTROL.findall(opening)) > len(opening)


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    # Byte by byte, since files that were joined together can hold both encodings.
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_CP1252_FALLBACK, _as_cp1252)
