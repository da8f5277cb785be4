"""Marks of citation other than the keys given: brackets, footnotes, identifiers and links."""

import re
from collections.abc import Collection, Sequence

from rapidfuzz.distance import Levenshtein

from citeweave.agents.grounding._reply import CITED
from citeweave.agents.grounding._sources import KEY, Source, premises_of
from citeweave.core import identifiers
from citeweave.core.text import words

_ALWAYS = re.compile(
    r"""
    \\[a-z]*(?:cite|ref|url|footnote|bibitem|includegraphics)  # LaTeX
    | </?(?:a|img|sup|cite|ref|source)\b | (?<!\w)@\w | [【〔⟦†‡]
    | \b(?:refs?|references?|sources?|citations?|footnotes?)[.:]?\ ?\#?\d+(?![\d%]|\ ?\w+s\b)
    | \((?:sources?|refs?|references?|citations?|key)\b | \b(?:ibid|op\.\ cit)\b
    | \b\d+\ ?\(\d+\)[:,]\ ?\d | \bvol\.\ ?\d  # volume, issue and page
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS = re.compile(
    r"""
    \b(?:[a-z]{2,10}://|www\.|mailto:)\S+ | \b(?:doi\ ?:?\ ?)?10\.\ ?\d{3,9}\ ?/\S* | \bdoi\ ?:\S*
    | \b(?:arxiv|biorxiv|pmc?id|pmc|pubmed|isbn|issn|openalex)(?:\ id)?[\s:\#/]*\w?\d[\w./-]*
    | \b\d\d[01]\d\.\d{4,5}(?:v\d+)?\b | \bW\d{6,}\b
    | \b[\w.-]{1,80}\.(?:com|org|net|edu|gov|io|ai|info|ly|co|uk|de|example)\b\S*
    """,
    re.IGNORECASE | re.VERBOSE,
)
# These are notation when the source has them too: D³, 10^6, [18F]FDG, [0.4, 0.9], K562.
_NOTATION = re.compile(
    r"""
    \w*[.,;]?(?:\^\ ?\S+?(?=[\s,;)]|\.?$)|[⁰¹²³⁴-⁹₀-₉①-⑳]+) | \[[^\[\]]{1,12}\]\w+
    | \[[^\[\]]{0,20}(?:\d\.\d|\+)[^\[\]]{0,20}\] | \{[^{}]*\} | <\d+>
    | \b[a-z]{3,}[.,]\d{1,3}\b | \b[A-Za-z]{3,}_?(?:19|20)\d\d[a-z]*\b
    """,
    re.VERBOSE,
)
_EDITORIAL = re.compile(r"\[(?:sic|…|\.\.\.)\]")
_ROUND_NUMBERS = re.compile(r"(?<![A-Z\d])\(\d{1,3}(?: ?[,;–-] ?\d{1,3}(?!\d))*\)")
_ROUND_THOUSANDS = re.compile(r"\(\d{1,3}(?:,\d{3})+\)")
_KEY_LIKE = re.compile(
    rf"\bk[-_ ]?\d\w*(?=\))|\bk\d\w*|(?<=\()(?=\w*\d)[a-z]\w{{4,}}(?=\))|{CITED}\(?\w+"
    r"|(?<=\()[kK]\w{4,7}(?=\))"
)


def has_stray_marker(text: str, cited: Sequence[Source], keys: Collection[str]) -> bool:
    known = " ".join(premise for source in cited for premise in premises_of(source))
    if KEY.search(text) or _ALWAYS.search(text) or _has_garbled_key(text, known, keys):
        return True
    if not all(_is_own_address(found, cited) for found in _ADDRESS.findall(text)):
        return True
    if any(found not in known for found in _NOTATION.findall(text)):
        return True
    rest = _ROUND_THOUSANDS.sub("", _EDITORIAL.sub("", _NOTATION.sub("", text)))
    is_list = re.search(r"\(1\) \w.*\(2\) \w", rest)
    return bool(re.search(r"[\[\]]", rest) or (_ROUND_NUMBERS.search(rest) and not is_list))


def _is_own_address(address: str, cited: Sequence[Source]) -> bool:
    address = address.rstrip('.,;:)”"')
    return any(
        identifiers.parse(address) in (paper.id, f"doi:{paper.doi}", *paper.identifiers)
        or ("/" not in address and address in paper.title)
        for paper in (source.paper for source in cited)
    )


def _has_garbled_key(text: str, known: str, keys: Collection[str]) -> bool:
    suspects = _KEY_LIKE.findall(text) + [
        word
        for word in words(text)
        if not word.isalpha() and any(Levenshtein.distance(word, key) <= 2 for key in keys)
    ]
    own = set(words(known)) if suspects else set()
    return any(not own.issuperset(words(suspect)) for suspect in suspects)
