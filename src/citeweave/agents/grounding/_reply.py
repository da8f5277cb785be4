"""Reading a model's reply as paragraphs of sentences that cite keys."""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from citeweave.agents.grounding._sources import KEY
from citeweave.agents.grounding._wording import YEAR
from citeweave.core import sentences
from citeweave.core.secrets import redact
from citeweave.core.text import clean

CITED = "\ue000"
"""Stands for a citation in a draft's text. It is a private character, which no reply may hold."""

_LONGEST_REPLY = 30_000

_ONE = rf"(?:(?:sources?|keys?|see|cf\.|e\.g\.,?)[ :=]*)*[@^#\"]?{KEY.pattern}\"?"
_PAGE = r"(?:,? (?:pp?\.|pages?) ?\d+(?:[-–]\d+)?)?"
_KEYS = rf"{_ONE}(?:(?:[,;&]? ?|,? and ){_ONE})*"
_CITATION = re.compile(
    rf"\\cite[pt]?\{{{_KEYS}\}}|\[\[{_KEYS}\]\]|[\[(【] ?{_KEYS}({_PAGE}) ?[\])】]|{KEY.pattern}",
    re.IGNORECASE,
)
_RUN = re.compile(rf"\(({CITED}(?:[,; ]*{CITED})*)\)|{CITED}(?:[,; ]*{CITED})+")
_AFTER_STOP = re.compile(rf"([.!?]) ?({CITED}+)\.?$")
_ENDED = re.compile(rf"[.!?…][\"”’')*_]* ?{CITED}*$|{CITED}$")

_LIST_HEADING = re.compile(
    r"[#*_ ]*(?:references?|bibliography|sources?|citations?|works cited|further reading|"
    r"footnotes|literature cited)(?: (?:list|cited|used))?[*_ ]*(?::|$)",
    re.IGNORECASE,
)
_LIST_ENTRY = re.compile(r"\[\^?\w{1,12}\]:|\[\^?\d+\] ")
# A heading, label or lead-in that credits a work stays, so that what rests on it shares its fate.
_CREDIT = re.compile(rf"\bet al\b|\({YEAR}\)|, {YEAR}\)")
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*\[]+\*\*:?")
_LAYOUT = re.compile(
    r"#{1,6} .*|[-=*_ ]{3,}|```.*|\|.*\||(\*\*|__)[^*_.\[]+\1:?|</?source.*>"
    r"|(?:Title|About|Abstract|Task|Problem): .*"
)
_BULLET = re.compile(r"(?:> ?)*(?:[-*+•] |\d{1,2}[.)] )|(?:> ?)+")
_LABEL = re.compile(r"^(?:\*\*[^*\[]{1,40}(?::\*\*|\*\*:)|(?:Answer|Summary|Note):) ")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,400}?)(?<=\S)\1(?![\w*])")
_CHATTER = re.compile(
    r".*:|\W*|(?:Yes|No|Sure|Certainly|Of course)[.!]|(?:Here is|Here's|I hope|Let me know) .*"
)
_UNCLOSED = re.compile(r"[\[(][^\[\]()]*$")
_ESCAPE = re.compile(r"\\([\[\]()*_#.%&$-])")


@dataclass(frozen=True)
class Draft:
    """A sentence that nothing has checked yet."""

    text: str
    citations: tuple[int, ...] = ()
    """The source that each `CITED` stands for, from 1."""
    emphasised: tuple[str, ...] = ()
    """What was in italics or bold, as titles often are."""

    @property
    def cited(self) -> list[int]:
        return list(dict.fromkeys(self.citations))

    @property
    def parts(self) -> list[str | int]:
        numbers = iter(self.citations)
        pieces = filter(None, re.split(f"({CITED})", self.text))
        return [next(numbers) if piece == CITED else piece for piece in pieces]

    def citing(self, number: int) -> "Draft":
        body = self.text.rstrip(".")
        return Draft(f"{body} {CITED}.", (*self.citations, number), self.emphasised)


def read(reply: str, numbers: Mapping[str, int], *, finished: bool = True) -> list[list[Draft]]:
    """The sentences of a reply, less its layout, any list of references, and a cut-off end.

    A key that is not in `numbers` stays in the text, for the reference check to find.
    """
    reply = reply[:_LONGEST_REPLY] if finished else _UNCLOSED.sub("", reply[:_LONGEST_REPLY])
    paragraphs = [
        [draft for line in lines for draft in _sentences(line, numbers)]
        for lines in _paragraphs(reply)
    ]
    paragraphs = list(filter(None, paragraphs))
    # Until the reply ends, a citation may yet follow the last full stop.
    if paragraphs and not (finished and _ENDED.search(paragraphs[-1][-1].text)):
        paragraphs[-1].pop()
    return list(filter(None, paragraphs))


def _paragraphs(reply: str) -> Iterator[list[str]]:
    """Each paragraph's stretches of text. No sentence runs from one stretch into the next."""
    stretches: list[str] = []
    is_open = False
    for line in map(redact, map(_visible, reply.splitlines())):
        if heading := _LIST_HEADING.match(line):
            given = line[heading.end() :].strip("*_ ")
            if not (given and is_open) or KEY.search(stretches[-1]):
                break
            # This is the citation of the line above, and must be checked with it.
            stretches[-1] += f" {given}" if _CITATION.fullmatch(given) else f" (Source: {given})"
            is_open = False
            continue
        if _CREDIT.search(line) and _HEADING.fullmatch(line):
            line, is_open = f"{line.strip('#*_: ')}:", False
        if not line or _LAYOUT.fullmatch(line) or _LIST_ENTRY.match(line):
            yield stretches
            stretches, is_open = [], False
        elif is_open and not _BULLET.match(line) and not _starts_afresh(stretches[-1], line):
            stretches[-1] += f" {line}"
        else:
            bullet = _BULLET.match(line)
            stretches.append(_unlabelled(line[bullet.end() if bullet else 0 :]))
            is_open = True
    yield stretches


def _unlabelled(line: str) -> str:
    label = _LABEL.match(line)
    return line[label.end() :] if label and not _CREDIT.search(label[0]) else line


def _starts_afresh(before: str, line: str) -> bool:
    return before.endswith((":", "]")) and line[0].isupper()


def _visible(line: str) -> str:
    """The line as a reader would see it, so that nothing hides a reference from the checks."""
    line = _ESCAPE.sub(r"\1", html.unescape(line))
    line = re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), line)
    return clean("".join(char for char in line if unicodedata.category(char) not in ("Cf", "Co")))


def _sentences(line: str, numbers: Mapping[str, int]) -> Iterator[Draft]:
    emphasised = [found[2] for found in _EMPHASIS.finditer(line)]
    line = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", line))
    citations: list[int] = []

    def mark(found: re.Match[str]) -> str:
        keys = [key.lower() for key in KEY.findall(found[0])]
        if not all(key in numbers for key in keys):
            return found[0]
        citations.extend(numbers[key] for key in keys)
        page = (found[1] or "").strip(", ")
        return (f"({page}) " if page else "") + CITED * len(keys)

    line = _RUN.sub(lambda run: CITED * run[0].count(CITED), _CITATION.sub(mark, line))
    for text in _split(line):
        count = text.count(CITED)
        cited, citations[:] = tuple(citations[:count]), citations[count:]
        if not cited and _CHATTER.fullmatch(text) and not _CREDIT.search(text):
            continue
        text = _AFTER_STOP.sub(r" \2\1", text)
        text = re.sub(rf"(?<=[^\s({CITED}]){CITED}", f" {CITED}", text)
        text = re.sub(f"{CITED}$", f"{CITED}.", text) if not re.search(r"[.!?]\W+$", text) else text
        yield Draft(text, cited, tuple(span for span in emphasised if span in text))


# Whatever may be a citation, good or bad, stays with the sentence before it.
_MARKER = re.compile(rf"{CITED}+|\[[^\[\]]{{1,80}}\]|\([^()]{{1,200}}\)|\^\d+|[⁰¹²³⁴-⁹]++")
_QUOTATION = re.compile(r"“[^“”]{1,600}(?=[^“”]”)|(?<!\w)\"[^\"]{1,600}(?=[^\"]\"(?!\w))")
_TRAILING = re.compile(rf"(?:(?:{_MARKER.pattern})[,; ]*)+(?:\.? (?=[A-Z“\"])|\.?$)")
_SUBJECT = re.compile(rf"(?<=[.!?])(?<!\bal\.)(?<!\.[eg]\.)(?<!\bcf\.) (?={CITED}+ [a-z])")


def _split(line: str) -> list[str]:
    found: list[str] = []
    for stretch in _SUBJECT.split(line):
        # To the splitter a digit may start or end a sentence; a capital would be an initial.
        plain = stretch.replace(CITED, "0")
        unbroken = [quoted.span() for quoted in _QUOTATION.finditer(stretch)]
        for start, end in sentences.split(plain, unbroken):
            text = stretch[start:end]
            if found and (trailing := _TRAILING.match(text)):
                found[-1] += f" {trailing[0].strip()}"
                text = text[trailing.end() :]
            if text:
                found.append(text)
    return found
