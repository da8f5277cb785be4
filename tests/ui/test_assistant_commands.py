import pytest

from citeweave import SandboxError
from tests.services.chat_server import KEY, Fault
from tests.support.cli import run, run_json
from tests.support.papers import paper, write_papers
from tests.support.planning import LP

PAPERS = [
    paper("river", title="TideRiver: tides as stacked bands", abstract="We draw tides as bands."),
    paper("gauge", ["river"], 2015, title="Gauges for tides", abstract="We show gauges drift."),
    paper("moon", ["gauge"], 2020, title="The moon and tides", abstract="We find the moon pulls."),
]


@pytest.fixture(autouse=True)
def _library(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_LIBRARY", str(tmp_path / "library"))
    run_json("add", write_papers(tmp_path / "papers.jsonl", PAPERS))


def ids(fields):
    return [found["id"] for found in fields["papers"]]


def test_continuing_follows_the_last_question():
    assert "no earlier question" in run_json("ask", "-c", "who cites it?", status=1)["error"]
    run_json("ask", "Who cites TideRiver?")
    run_json("ask", "papers on the moon", "--conversation", "web/someone/1")
    assert ids(run_json("ask", "-c", "who cites the first one?")) == ["id:moon"]
    assert ids(run_json("ask", "--continue", "the first one")) == ["id:moon"]


def test_runs_are_listed_shown_resumed_and_removed(tmp_path):
    asked = run_json("ask", "Who cites TideRiver?")
    run_id = asked["run_id"]
    assert [one["id"] for one in run_json("runs")["runs"]] == [run_id]
    assert run_json("runs", "list") == run_json("runs")
    assert run_json("runs", "--library", tmp_path / "other", "list")["runs"] == []
    assert run_json("runs", "show", run_id)["result"] == asked == run_json("runs", "resume", run_id)
    assert "Gauges for tides" in run("runs", "show", run_id).stdout
    run_json("runs", "remove", run_id)
    assert "has no run" in run_json("runs", "show", run_id, status=1)["error"]


@pytest.mark.parametrize(
    ("name", "written"),
    [("a.md", ["a.md"]), ("a.html", ["a.html"]), ("a.tex", ["a.bib", "a.tex"])],
)
def test_a_review_is_saved(tmp_path, name, written):
    review = run_json("review", "tides", "-o", tmp_path / name)
    assert {"answer", "papers", "warnings"} <= review.keys()
    assert sorted(review["files"]) == [str(tmp_path / file) for file in written]
    assert "bands" in (tmp_path / name).read_text(encoding="utf-8")


def test_a_finished_review_is_saved_in_another_format(tmp_path):
    run_id = run_json("review", "tides")["run_id"]
    assert "Wrote" in run("runs", "resume", run_id, "-o", tmp_path / "again.html").stdout
    assert "Gauges for tides" in (tmp_path / "again.html").read_text(encoding="utf-8")


def test_a_bad_output_is_refused_before_any_work(tmp_path):
    assert ".tex" in run_json("review", "tides", "-o", tmp_path / "a.docx", status=1)["error"]
    assert run_json("runs")["runs"] == []
    assert run("review").exit_code == 2


def test_a_review_of_nothing_gives_the_reason_and_no_file(tmp_path):
    review = run_json("review", "medieval falconry", "-o", tmp_path / "a.md")
    assert (review["papers"], bool(review["reason"])) == ([], True)
    assert not (tmp_path / "a.md").exists()


def test_a_models_steps_go_to_standard_error_without_the_key(chat_server, monkeypatch):
    chat_server.script(Fault(401, f"Incorrect API key: {KEY}"))
    for name, value in chat_server.env.items():
        monkeypatch.setenv(name, value)
    result = run("ask", "Who cites TideRiver?")
    assert (result.exit_code, 'citing {"paper": "id:river"}' in result.stderr) == (0, True)
    assert ("without the model" in result.stdout, KEY in result.output) == (True, False)
    assert run_json("ask", "Who cites TideRiver?", "--model", "none")["warnings"] == []


def test_a_file_is_solved_and_only_the_flag_allows_no_isolation(tmp_path, monkeypatch):
    def refuse(*, allow_unisolated):
        raise SandboxError(f"allowed: {allow_unisolated}")

    monkeypatch.setattr("citeweave.sandbox.Sandbox", refuse)
    (tmp_path / "tiny.lp").write_text(LP)
    assert run_json("ask", "--file", tmp_path / "tiny.lp")["objective"] == 11
    for flags, allowed in [([], False), (["--allow-unisolated"], True)]:
        failed = run_json("ask", "-c", "describe it", *flags, status=1)
        assert failed["error"] == f"allowed: {allowed}"
    assert ids(run_json("ask", "-c", "Who cites TideRiver?")) == ["id:gauge"]
