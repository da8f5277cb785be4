"""Writes findings up as Markdown. Every title and number in the text comes from the findings."""

from collections.abc import Sequence

from citeweave.core.answers import Answer, Evidence, Findings, Hit
from citeweave.core.details import CORRECTED, PaperDetails, SourceSummary
from citeweave.core.markdown import escape, highlighted, message
from citeweave.core.papers import RETRACTED, Paper
from citeweave.core.questions import Question
from citeweave.retrieval.leads import lead, title_of

_AUTHORS_SHOWN = 3
NEIGHBOURS_SHOWN = 15


def write_answer(question: Question, findings: Findings) -> Answer:
    if findings.papers:
        heading = f"## {title_of(question, findings)}"
        parts = [heading, lead(question, findings), listing(findings.papers)]
    else:
        parts = [message(findings.reason or ""), _bullets(findings.candidates)]
    text = "\n\n".join(filter(None, parts))
    return Answer(intent=question.intent, understood=question, answer=text, **dict(findings))


def listing(papers: Sequence[Hit], first: int = 1) -> str:
    return "\n".join(_entry(number, hit) for number, hit in enumerate(papers, start=first))


def write_details(paper: PaperDetails) -> str:
    parts = [
        f"## {escape(paper.label)}",
        _source(paper, len(paper.authors)),
        escape(paper.abstract),
    ]
    parts += [escape(evidence.text) for evidence in paper.evidence]
    unknown = "The library does not know what it cites."
    for heading, listed, total, if_none in (
        (
            "References",
            paper.references,
            len(paper.references),
            "It cites nothing." if paper.references_known else unknown,
        ),
        ("Cited by", paper.cited_by, paper.citations, "Nothing in the library cites it."),
    ):
        shown = listed[:NEIGHBOURS_SHOWN]
        parts.append(f"### {heading} ({total:,})" if total else f"### {heading}")
        parts.append(_bullets(shown) or if_none)
        if more := total - len(shown):
            parts.append(f"And {more:,} more, which `--json` lists.")
    parts += ["### Sources", "\n".join(map(_source_entry, paper.sources[:NEIGHBOURS_SHOWN]))]
    if corrected := [name for name, by in paper.provenance.items() if by == CORRECTED]:
        parts.append(f"You corrected its {', '.join(corrected)}.")
    return "\n\n".join(filter(None, parts))


def _source_entry(source: SourceSummary) -> str:
    said = filter(None, [source.title, str(source.year or ""), *source.identifiers])
    return f"{source.number}. {escape(source.origin)}: {escape(', '.join(said))}"


def _entry(number: int, hit: Hit) -> str:
    marker = f"{number}. "
    evidence = (f"{' ' * len(marker)}- {_evidence(item, hit)}" for item in hit.evidence)
    return "\n".join([marker + _reference(hit), *evidence])


def _evidence(evidence: Evidence, about: Hit) -> str:
    if evidence.kind == "passage":
        return f"“{escape(evidence.text)}” {_place(evidence)}".rstrip()
    if evidence.kind != "sentence":
        return escape(evidence.text)
    quoted = f"“{highlighted(evidence.text, *evidence.marker or (0, 0))}”"
    is_its_own = evidence.papers[0] == about.id
    page = f"Page {evidence.page}." if evidence.page else ""
    place = page if is_its_own else f"In {escape(evidence.source or '')}."
    return " ".join(filter(None, [quoted, place, _judgment(evidence)]))


def _place(passage: Evidence) -> str:
    parts = filter(None, [passage.page and f"Page {passage.page}", passage.section])
    return f"*{escape(place)}.*" if (place := ", ".join(map(str, parts)).rstrip(".")) else ""


def _judgment(evidence: Evidence) -> str:
    if not evidence.stance:
        return ""
    basis = "your correction" if evidence.corrected else f"confidence {evidence.confidence:.2f}"
    return f"*{evidence.stance.capitalize()} ({basis}); cited as {evidence.intent}.*"


def _bullets(papers: Sequence[Paper]) -> str:
    return "\n".join(f"- {_reference(paper)}" for paper in papers)


def _reference(paper: Paper) -> str:
    flag = f" **{escape(RETRACTED)}**" if paper.retracted else ""
    if not paper.title:
        return _source(paper) + flag
    year = f" ({paper.year})" if paper.year else ""
    return f"**{escape(paper.title.rstrip('.') or paper.title)}**{year}{flag}. {_source(paper)}"


def _source(paper: Paper, authors_shown: int = _AUTHORS_SHOWN) -> str:
    authors = ", ".join(paper.authors[:authors_shown])
    if len(paper.authors) > authors_shown:
        authors += " et al"
    link = f"[{escape(paper.id)}]({paper.url})" if paper.url else escape(paper.id)
    parts = [escape(text.rstrip(".")) for text in (authors, paper.venue) if text]
    return ". ".join([*parts, link]) + (" (cited only, not imported)" if paper.stub else "")
