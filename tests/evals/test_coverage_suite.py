import json

import numpy as np

from citeweave.core.encoder import LazyEncoder
from citeweave.evals.suites.coverage import before
from tests.support.cli import run_json
from tests.support.papers import paper, write_papers
from tests.support.surveys import tide_papers


def test_it_counts_the_references_that_the_review_cites(tmp_path):
    earlier = [p | {"references": [*p["references"], "moon"]} for p in tide_papers()[:14]]
    references = ["moon", "gauge0", "gauge1", "bee0", "radar5", "radar6"]
    papers = [
        *earlier,
        *tide_papers()[14:],
        paper("moon", [], 1900, title="The pull of the moon"),
        paper("survey", references, 2011, title="A survey of tides", doi="10.1234/survey"),
    ]
    write_papers(tmp_path / "papers.jsonl", papers)
    (tmp_path / "surveys.tsv").write_text("doi\tsplit\n10.1234/survey\ttest\n")
    metrics = run_json("eval", "coverage", "--data", tmp_path, "--out", tmp_path / "out")["metrics"]
    assert (metrics["found"], metrics["text_found"], metrics["gain_over_text"]) == (3, 2, 0.5)
    details = json.loads((tmp_path / "out" / "results.jsonl").read_text())["details"]
    assert details["references"] == 4
    assert not {"doi:10.1234/survey", "id:radar5", "id:gauge6"} & set(details["cited"])


def test_hidden_papers_leave_no_trace(library_of, tmp_path):
    papers = [p for p in tide_papers() if p["year"] < 2005]
    papers[0]["references"] = ["gauge6"]
    later = [p | {"references": ["gauge0", "unseen"]} for p in tide_papers() if p["year"] >= 2005]
    cut = before(library_of(papers + later)._corpus(), 2005, LazyEncoder("none"))
    papers[0]["references"] = []
    real = library_of(papers, tmp_path / "earlier")._corpus()

    def counts(corpus):
        keys = np.flatnonzero(corpus.graph.imported | (corpus.graph.citation_counts > 0))
        ids = [found.id for found in corpus.papers(keys)]
        return dict(zip(ids, corpus.graph.citation_counts[keys], strict=True))

    assert counts(cut) == counts(real)
    assert cut.texts.rarity("text", "tides") == real.texts.rarity("text", "tides")
