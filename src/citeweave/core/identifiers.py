"""Identifiers in one spelling, `scheme:value`, however they were typed or exported."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

# Strongest first. `id` is a file's own key; `text` is a digest for works with no identifier.
SCHEMES = ("doi", "arxiv", "pmid", "pmcid", "openalex", "id", "text")

_HOST = r"(?:https?://)?(?:www\.)?"
_DOI = re.compile(
    rf"(?:doi\s*+:?\s*+)?(?:{_HOST}(?:dx\.)?doi\.org/)?(?:doi:)?(10\.\s?\d{{4,9}}(?:\.\d+)*/.+)",
    re.I,
)
_ARXIV_NUMBER = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?"
_PATTERNS = {
    "arxiv": re.compile(
        rf"(?:arxiv\s*+:?\s*+|{_HOST}arxiv\.org/(?:abs|pdf)/)?{_ARXIV_NUMBER}(?:\.pdf)?/?", re.I
    ),
    "pmid": re.compile(
        rf"(?:(?:pmid|pubmed)\s*+:?\s*+|{_HOST}pubmed\.ncbi\.nlm\.nih\.gov/"
        rf"|{_HOST}ncbi\.nlm\.nih\.gov/pubmed/)(\d{{1,9}})/?",
        re.I,
    ),
    "pmcid": re.compile(
        rf"(?:pmcid\s*+:?\s*+(?:pmc)?|pmc|{_HOST}(?:pmc\.)?ncbi\.nlm\.nih\.gov/(?:pmc/)?articles/"
        r"(?:pmc)?)(\d{1,9})/?",
        re.I,
    ),
    "openalex": re.compile(
        rf"(?:openalex\s*:\s*|{_HOST}(?:api\.)?openalex\.org/(?:works/)?|(?=w\d{{4}}))(w\d+)", re.I
    ),
}
# How databases write them. These need no tidying, and a large import has millions.
_USUAL = re.compile(
    r"https://openalex\.org/(W[0-9]+)"
    r"|(?:https://doi\.org/|doi:)?(10\.(?!48550/)[0-9]{4,9}/[!-$&-~]+(?<![.,]))"
)
_ARXIV_DOI = re.compile(rf"doi:10\.48550/arxiv\.{_ARXIV_NUMBER}")
_DOI_IN_TEXT = re.compile(r"""(?<!\d)10\.\d{4,9}/[^\s"“”?&]{1,300}""")
_PAGE_SUFFIX = re.compile(r"(?:/(?:abstract|full|e?pdf|meta)|(?:\.full)?\.pdf|\.full|\.abstract)$")
_OPENERS = {")": "(", "]": "[", ">": "<"}
_URLS = {
    "doi": "https://doi.org/{}",
    "arxiv": "https://arxiv.org/abs/{}",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "pmcid": "https://pmc.ncbi.nlm.nih.gov/articles/PMC{}/",
    "openalex": "https://openalex.org/{}",
}


def parse(text: str) -> str | None:
    """The public identifier that `text` spells, or None.

    >>> parse("https://doi.org/10.1000/ABC.")
    'doi:10.1000/abc'
    >>> parse("arXiv:1706.03762v5")
    'arxiv:1706.03762'
    """
    text = text.strip()
    if found := parse_usual(text):
        return found
    if match := _DOI.fullmatch(unquote(text)):
        return _doi(match[1])
    for scheme, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text.rstrip(".")):
            value = match[1].upper() if scheme == "openalex" else match[1].lower()
            return f"{scheme}:{value}"
    return None


def parse_usual(text: str) -> str | None:
    """A quick `parse` that knows only the commonest spellings of DOIs and OpenAlex ids."""
    if match := _USUAL.fullmatch(text):
        return f"openalex:{match[1]}" if match[1] else f"doi:{match[2].lower()}"
    return None


def parse_as(scheme: str, text: str) -> str | None:
    """Like `parse`, for a field known to hold `scheme`, where a bare number is enough."""
    found = parse(text) or parse(f"{scheme}:{text.strip()}")
    if found and (scheme_of(found) == scheme or (scheme, scheme_of(found)) == ("doi", "arxiv")):
        return found
    return None


def parse_key(text: str) -> str:
    """A public identifier if `text` spells one, and otherwise a file's own key."""
    text = text.strip()
    return parse(text) or (text if text.startswith(("id:", "text:")) else f"id:{text}")


def find_doi(text: str) -> str | None:
    """The first DOI in running text or in a publisher's address.

    >>> find_doi("Roe J (2001) On moss (doi:10.1000/a(01)2).")
    'doi:10.1000/a(01)2'
    """
    if not (match := _DOI_IN_TEXT.search(unquote(text))):
        return None
    value = match[0].rstrip(".,;:")
    while (opener := _OPENERS.get(value[-1])) and value.count(opener) < value.count(value[-1]):
        value = value[:-1].rstrip(".,;:")
    return _doi(_PAGE_SUFFIX.sub("", value))


def _doi(value: str) -> str | None:
    # Exports break DOIs after a dot or a slash; any other space means that this is not one.
    value = re.sub(r"(?<=[./_-])\s+", "", value.strip()).lower().rstrip(".,")
    if " " in value or not value.isprintable() or not value.partition("/")[2]:
        return None
    # arXiv's own DOI names the same thing as its id, and must not clash with a journal's DOI.
    preprint = _ARXIV_DOI.fullmatch(f"doi:{value}")
    return f"arxiv:{preprint[1]}" if preprint else f"doi:{value}"


def scheme_of(identifier: str) -> str:
    return identifier.partition(":")[0]


def ordered(identifiers: Iterable[str]) -> list[str]:
    """The distinct identifiers, strongest first."""
    return sorted(set(identifiers), key=lambda found: (SCHEMES.index(scheme_of(found)), found))


def doi_among(identifiers: Iterable[str]) -> str | None:
    return next((found[4:] for found in identifiers if found.startswith("doi:")), None)


def url(identifier: str) -> str | None:
    scheme, _, value = identifier.partition(":")
    return _URLS[scheme].format(quote(value)) if scheme in _URLS else None
