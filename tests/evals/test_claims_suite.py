import pytest

from tests.support.cli import run_json
from tests.support.papers import write_papers

CLAIMS = """id,claim,evidence_doc_id,evidence_label,evidence_sentences,cited_doc_ids
1,Shade reduces water loss.,1,SUPPORT,[0],[1 2]
1,Shade reduces water loss.,1,SUPPORT,[1],[1 2]
2,Shade increases water loss.,1,CONTRADICT,[0],[1]
3,Gloom keeps plants damp.,1,SUPPORT,[0],[1]
4,Ferns root in soot.,,,[],[2]
"""


def test_each_pair_is_scored_once_by_the_checker_in_force(tmp_path):
    corpus = [
        {"_id": "1", "title": "Moss", "text": "Shade reduces water loss."},
        {"_id": "2", "title": "Ferns", "text": "Ferns root in soot."},
    ]
    write_papers(tmp_path / "corpus.jsonl", corpus)
    (tmp_path / "claims_validation.csv").write_text(CLAIMS)
    found = run_json("eval", "claims", "--data", tmp_path, "--out", tmp_path / "out")
    assert found["cases"] == 5
    assert found["metrics"] == pytest.approx(
        {
            "flag_precision": 2 / 3,
            "flag_recall": 2 / 3,
            "pass_precision": 1 / 2,
            "pass_recall": 1 / 2,
            "supported_passed": 1 / 2,
            "contradicted_flagged": 1,
            "unsupported_flagged": 1 / 2,
        }
    )
    assert found["warnings"][0] == "The checker was: none."
