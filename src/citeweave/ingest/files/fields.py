"""Field values as people type and export them. A value that cannot be understood is refused."""

import json
import re
from collections.abc import Mapping, Sized

from citeweave.core import identifiers
from citeweave.core.records import Work
from citeweave.core.text import clean, clean_metadata
from citeweave.ingest.files import limits
from citeweave.ingest.files.source import UnreadableError

Fields = Mapping[str, object]

_PLACEHOLDER = re.compile(
    r"(?:doi:|(?:https?://)?(?:dx\.)?doi\.org/?)?\W*+(?:(?:n\W?[ad]|nan|nat|none|null|nil|tb[acd]"
    r"|todo|unknown|undefined|missing|empty|blank|pending|false|x{3,}|unavailable|unassigned|no"
    r"|(?:no|without)[ _-]?(?:doi|id|date)(?: \w+)?|(?:doi )?not[ _-](?:yet )?\w+"
    r"|in[ _-]press|forthcoming|submitted|accepted|unpublished|preprint|undated)\W*)?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<!\d)([12]\d{3})(?:[01]\d[0-3]\d)?(?!\d)")
_DBLP_SUFFIX = re.compile(r" 0\d{3}$")


def shown(value: object) -> str:
    """`value`, short enough for a message."""
    text = clean(json.dumps(value, ensure_ascii=False)[:200])
    return text if len(text) <= 50 else f"{text[:47]}..."


def wrong(name: str, value: object, expected: str) -> UnreadableError:
    return UnreadableError(f"`{name}` is {shown(value)}; make it {expected}")


def folded(value: Fields) -> Fields:
    """The fields that have a value, under lower-case keys."""
    return {key.strip().lower(): item for key, item in value.items() if item not in (None, "")}


def mapping(name: str, value: object) -> Fields:
    if value is None or isinstance(value, dict):
        return value or {}
    raise wrong(name, value, "an object")


def listed(name: str, value: object) -> list[object]:
    if value is None or isinstance(value, list):
        return value or []
    raise wrong(name, value, "a list")


def string(name: str, value: object) -> str:
    """Text as it was written. Spreadsheets turn a title such as 1984 into a number."""
    if value is None or isinstance(value, str):
        return value or ""
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    raise wrong(name, value, "text in quotes")


def prose(name: str, value: object) -> str:
    text = string(name, value)
    return clean_metadata(text) if "&" in text or "<" in text else clean(text)


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text))


def whole_number(name: str, value: object) -> int | None:
    """A count or an offset, however it is written: 24, 24.0 or "24"."""
    if value is None or (type(value) is int and 0 <= value < 10**9):
        return value
    text = str(value).strip().removesuffix(".0")
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if isinstance(value, str) and is_placeholder(text):
        return None
    raise wrong(name, value, "a whole number, or leave it out")


def year_in(text: str) -> int | None:
    return int(match[1]) if (match := _YEAR.search(text)) else None


def year(name: str, value: object) -> int | None:
    if value is None or (type(value) is int and 1000 <= value < 3000):
        return value
    if type(value) in (str, int, float):
        text = clean(str(value))
        if (found := year_in(text)) or text in ("0", "0.0", "0000") or is_placeholder(text):
            return found
    raise wrong(name, value, "a year with four digits, or null")


def key(name: str, value: object) -> str | None:
    """A public identifier or a file's own key. A placeholder would merge unrelated papers."""
    if value is None:
        return None
    if type(value) is str and (found := identifiers.parse_usual(value)):
        return found
    text = clean(string(name, value))
    return None if is_placeholder(text) else identifiers.parse_key(text)


def usual_references(entries: list[object]) -> tuple[Work, ...] | None:
    """The works, if every entry is an identifier in a usual spelling."""
    works = []
    for entry in entries:
        if type(entry) is not str or not (found := identifiers.parse_usual(entry)):
            return None
        works.append(Work(identifiers=(found,)))
    return tuple(works)


def identifier(scheme: str, value: object) -> str | None:
    """What a field meant for `scheme` holds. A malformed value is kept, as an own key."""
    if value is None:
        return None
    if type(value) is str and (found := identifiers.parse_usual(value)):
        return found
    text = clean(string(scheme, value))
    if text in ("0", "-1") or is_placeholder(text):
        return None
    return identifiers.parse_as(scheme, text) or identifiers.parse_key(text)


def distinct(*found: str | None) -> tuple[str, ...]:
    present = tuple(dict.fromkeys(filter(None, found)))
    return present if len(present) < 2 else tuple(identifiers.ordered(present))


def authors(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = _split_names(clean_metadata(value))
    elif isinstance(value, dict):
        value = [value]
    names = [clean(_name(item)) for item in listed("authors", value)]
    return tuple(_DBLP_SUFFIX.sub("", n) if " 0" in n else n for n in names if n)


def _split_names(text: str) -> list[str]:
    if text.lower() in ("n/a", "none", "null", "nan"):
        return []
    if ";" in text:
        return [name.strip().removeprefix("and ") for name in text.split(";")]
    names = re.split(r",? (?:and|AND) ", text)
    # One comma may be "Surname, Given names"; commas between whole names are separators.
    parts = [part.strip() for name in names for part in name.split(",")]
    is_series = len(parts) > 2 and not any("," in name for name in names[1:])
    return parts if is_series and all(" " in part for part in parts) else names


def _name(author: object) -> str:
    if author is None or isinstance(author, str):
        return author or ""
    if isinstance(author, dict):
        parts = folded(author)
        for keys in (("name",), ("display_name",), ("given", "family"), ("first", "last")):
            if name := " ".join(string("authors", parts.get(key)) for key in keys).strip():
                return name
        if not parts or "name" in author:
            return ""
    raise wrong("authors", author, 'a list of names, or of objects with a "name"')


def check_reference_count(references: Sized) -> None:
    if len(references) > limits.MAX_REFERENCES:
        raise UnreadableError(
            f"has {len(references):,} references, over the limit of {limits.MAX_REFERENCES:,}; "
            "check that this is one paper"
        )
