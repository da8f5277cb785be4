"""Plain-text helpers shared by readers, indexes and views."""

import html
import re
import unicodedata

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff\u202a-\u202e\u2066-\u2069]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
# Only the typography that publishers put in metadata: any other angle bracket is the user's text.
_TYPOGRAPHY = re.compile(
    r"<((?:jats:)?(?:i|em|italic|sub|sup|inf|sc|scp|tt))>([^<]*)</\1>", re.IGNORECASE
)
# The same as `_WORD` on lower-cased ASCII, several times faster.
_ASCII_WORDS = bytes(c if chr(c).isalnum() else 32 for c in range(256)).lower()
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[^\W_]+")
_SUBTITLE = re.compile(r":|\s[-–]+\s|—|--|[?!]\s")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})

# Index and query are folded alike, so the odd word that is not British loses nothing by it.
_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=\w{3})(?<![aeiouvw])(?<!pr)(?<![^i]c)is(?=(?:e[sd]?|ers?|ing|ation\w*)$)", "iz"),
        (r"(?<=\wly)s(?=(?:e[sd]?|ers?|ing)$)", "z"),
        (r"(arm|behavi|col|fav|flav|harb|hon|hum|lab|neighb|od|rum|tum|vap|vig)our", r"\1or"),
        (r"(cent|fib|lit|met|theat)re(?=s?$)", r"\1er"),
        (r"centred$", "centered"),
        (r"(cancel|channel|label|model|signal|travel|tunnel)l(?=ing|ed|er)", r"\1"),
        (r"ae(?=m[aio]|diatr|sthesi|olog)|oe(?=str|dem|soph|tal|tus)", "e"),
        (r"(?<=log)ue(?=s?$)|(?<=^program)me(?=s?$)|(?<=^ag)e(?=ing$)", ""),
        (r"^(defen|licen|offen)c", r"\1s"),
        (r"^grey", "gray"),
        (r"^artefact", "artifact"),
        (r"sulph", "sulf"),
    ]
]
# Few words match any, and one search is several times as quick as all the substitutions.
_ANY_BRITISH = re.compile(
    r"is(?:e|ing|ation)|lys|our|re[sd]?$|ll[ie]|[ao]e|logue|programme|ageing|enc|grey|artef|sulph"
)
_WORDS_REMEMBERED = 2**17

STOP_WORDS = frozenset(
    """a about an and are as at be been but by can do does for from had has have how if in into is
    it its of on or our so such than that the their then there these they this those to was we were
    what when which while who will with""".split()  # noqa: SIM905
)


def clean(text: str) -> str:
    """One line of storable text: no control characters, lone surrogates or runs of space."""
    if not text.isprintable():
        text = _SURROGATES.sub("\ufffd", _CONTROLS.sub("", text))
    elif text.isascii() and "  " not in text:
        return text.strip()  # Most fields are plain, and a large import has millions of them.
    return " ".join(unicodedata.normalize("NFC", text).split())


def clean_metadata(text: str) -> str:
    """`clean`, less the HTML entities and italics that databases leave in titles."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return clean(_TYPOGRAPHY.sub(r"\2", text))


def words(text: str) -> list[str]:
    """The words of `text` without case or accents.

    >>> words("D³: Données-Driven")
    ['d3', 'donnees', 'driven']
    """
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    decomposed = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
    return _WORD.findall(_NOT_ASCII.sub(_plain_letter, decomposed))


def _plain_letter(found: re.Match[str]) -> str:
    return "" if unicodedata.combining(found[0]) else found[0].translate(_PLAIN_LETTERS)


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


def search_words(text: str) -> list[str]:
    """The content words in one spelling, for the text index and its queries.

    >>> search_words("Visualising the colours of tumours")
    ['visualizing', 'colors', 'tumors']
    """
    return list(filter(None, map(_SEARCH_WORDS.__getitem__, words(text))))


class _SearchWords(dict[str, str]):
    """Each word's spelling, or nothing for a stop word. It is quicker than `lru_cache`."""

    def __missing__(self, word: str) -> str:
        if len(self) > _WORDS_REMEMBERED:
            self.clear()
        spelling = "" if word in STOP_WORDS else word
        if _ANY_BRITISH.search(spelling):
            for british, american in _AMERICAN:
                spelling = british.sub(american, spelling)
        self[word] = spelling
        return spelling


_SEARCH_WORDS = _SearchWords()


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 paper`, `1,200 papers`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def name_words(name: str) -> list[str]:
    """A person's name as words, with the surname last whichever way it was written."""
    family, _, given = name.partition(",")
    return [word for word in words(f"{given} {family}") if word not in {"jr", "sr", "ii", "iii"}]


def surname(name: str) -> str:
    return "".join(name_words(name)[-1:])


def main_title(title: str) -> str:
    return _SUBTITLE.split(title, maxsplit=1)[0]


def short_name(title: str) -> str:
    """A title up to its subtitle, without spaces, as "Tree-maps" and "treemaps" are one name."""
    return "".join(words(main_title(title)))


def initials(title: str) -> str:
    return "".join(word[0] for word in content_words(title))
