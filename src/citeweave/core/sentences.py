"""Sentences of scholarly prose, split so that each citation stays with its claim."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence

Span = tuple[int, int]

_LONGEST_MARKER_RUN = 100
_STOP = re.compile(r"""[.!?](?!,)[)\]"'”’]*""")
_NEXT_WORD = re.compile(r""" [(\["'“‘]*([^\s,;:]*)""")
_BETWEEN_MARKERS = re.compile(r"[\[\](),;–−-]{0,2} ?[\[(]?")
_NUMERIC_MARKER = re.compile(r"[\[(]?\d{1,4}(?!\w)[\d\s,;–−\[\]()-]*")
_INITIALS = re.compile(r"[A-Z]|(?:[a-zA-Z]{1,2}\.-?)+[a-zA-Z]")
# mRNA, p53, α-tubulin: words that open a sentence without a capital.
_TERM = re.compile(r"[a-z]+-?[A-Z\d]|[α-ωΑ-Ω]")

_NEVER_LAST = frozenset(
    """e.g i.e eg ie cf c.f vs v.s viz approx ca fig figs eq eqs eqn eqns ref refs sect suppl supp
    dr drs prof mr mrs st mt pp vol incl""".split()  # noqa: SIM905
)
_OFTEN_INSIDE = frozenset(
    """al etc sp spp ssp subsp var cv pv str gen nov inc ltd co corp no nos cat resp jr sr univ dept
    tab sec ch chap ed eds wt mol biol chem sci natl acad proc ext jan feb aug sept oct dec
    """.split()  # noqa: SIM905
)
# After an abbreviation, only words like these show that a new sentence has begun.
_OPENERS = frozenset(
    """A According Accordingly Additionally After All Also Although Among An Another As At Based
    Because Both Briefly But By Consequently Consistent Conversely Despite During Each Finally First
    For From Further Furthermore Given Hence Here However If Importantly In Indeed Instead
    Interestingly It Its Many More Moreover Most Nevertheless Next Notably On Once One Other Our
    Previous Recent Recently Second Several Similarly Since Some Such That The Their Then There
    Therefore These They This Those Thus To Together Two Unlike Upon Using We When Whereas While
    With Yet""".split()  # noqa: SIM905
)


def split(text: str, markers: Iterable[Span] = (), raised: Collection[Span] = ()) -> list[Span]:
    """The sentences of `text`, which `core.text.clean` has made one line.

    No sentence ends inside one of the citation `markers`. Those that are `raised`
    (superscripts) belong to the sentence before them even after its full stop and a space.

    >>> split("See Fig. 2 of Roe et al. for E. coli. It grows.")
    [(0, 37), (38, 47)]
    """
    joined = _joined(markers)
    starts, ends = [start for start, _ in joined], dict(joined)
    raised_starts = {start for start, _ in raised}
    sentences = []
    start = reached = 0
    for stop in _STOP.finditer(text):
        at, end = stop.span()
        before = bisect_right(starts, end - 1) - 1
        if at < reached or (before >= 0 and end < joined[before][1]):
            continue
        if end in ends or end + 1 in ends or end + 2 in ends:
            reached = end = _past_markers(text, end, ends, raised_starts)
        # Trailing markers can bring the real full stop: "as Roe et al. (2001)."
        at = end - 1 if end > stop.end() and text[end - 1] == "." else at
        if text[end : end + 1] == " " and _ends_sentence(text, start, at, end, ends):
            sentences.append((start, end))
            start = end + 1
    return [*sentences, (start, len(text))] if start < len(text) else sentences


def sentences_around(
    text: str, markers: Sequence[Span], raised: Collection[Span] = ()
) -> list[Span]:
    """For each marker, the sentence that holds it."""
    sentences = split(text, markers, raised) if markers else []
    starts = [start for start, _ in sentences]
    return [sentences[bisect_right(starts, start) - 1] for start, _ in markers]


def _joined(markers: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(markers):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        elif start < end:
            joined.append((start, end))
    return joined


def _past_markers(text: str, stop: int, ends: dict[int, int], raised: set[int]) -> int:
    """Where a sentence ends, given that markers may trail its full stop: "shown.1,2 Then"."""
    end, first = stop, None
    is_aside = text.startswith((" (", " ["), stop)
    for _ in range(_LONGEST_MARKER_RUN):
        gap = _BETWEEN_MARKERS.match(text, end)
        start = next((at for at in range(end, gap.end() + 1) if at in ends), None) if gap else None
        if start is None:
            break
        is_loose = " " in text[end:start] and start not in raised and not is_aside
        if is_loose and not _NUMERIC_MARKER.fullmatch(text, start, ends[start]):
            break
        end, first = ends[start], start if first is None else first
    if first is None:
        return stop
    end += text.startswith(("]", ")"), end)
    if text.startswith(".", end):
        return end + 1
    if text[stop] != " " or first in raised:
        return end
    # In "It grows. [3] showed that", the marker is the subject of the next sentence.
    following = text[end : end + 2]
    return end if not following or (following[0] == " " and following[1:].isupper()) else stop


def _ends_sentence(text: str, start: int, stop: int, end: int, markers: dict[int, int]) -> bool:
    near = max(start, stop - 200)
    word = text[near:stop].rpartition(" ")[2].lstrip("([“‘\"'")
    match = _NEXT_WORD.match(text, end)
    following = match[1] if match else ""
    if text[stop] == ".":
        if word.lower() in _NEVER_LAST and word[1:] == word[1:].lower() and word != "Ca":
            return False
        if stop - start <= 2 and word.isdigit():
            return False  # the number of an item in a list
        if _is_abbreviation(word) and (following not in _OPENERS or text[end + 1] in "(["):
            return False
    first = following[:1]
    opens = first.isupper() or first.isdigit() or end + 1 in markers or _TERM.match(following)
    # No abbreviation ends in a bracket, so even a gene's lower-case name may follow one.
    is_certain = text[stop] == "." and word.endswith((")", "]")) and first.isalpha()
    return bool(opens or is_certain) and not _inside_brackets(text, near, end)


def _is_abbreviation(word: str) -> bool:
    if word.lower() in _OFTEN_INSIDE:
        return word[1:].islower()
    return bool(_INITIALS.fullmatch(word))


def _inside_brackets(text: str, start: int, at: int) -> bool:
    """Whether a short aside is open. A bracket that is never closed must not join sentences."""
    if text.rfind("(", start, at) <= text.rfind(")", start, at):
        return False
    closing = text.find(")", at, at + 200)
    return closing >= 0 and text.find("(", at, closing) < 0
