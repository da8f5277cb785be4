"""The command contract: JSON fields and exit statuses."""

import json
import subprocess
import sys

import pytest

from tests.support.cli import run, run_json
from tests.support.papers import paper, write_papers

PAPER_FIELDS = {"id", "doi", "title", "year", "authors", "abstract"}


@pytest.mark.parametrize(
    "command",
    [
        ["ask", "Who cites Quillglass?", "--top", "2"],
        ["ask", "who", "cites", "Quillglass"],
        ["search", "coral", "--year-from", "2010", "--venue", "reef ecology"],
        ["related", "coral bleaching"],
        ["novel"],
        ["disruptive", "sleep", "--top", "3"],
        ["citing", "Quillglass", "--stance", "supporting"],
        ["co-mentioned", "ScorchTally", "--same-paragraph"],
        ["lineage", "Spindlelatch", "Hearthsleep", "--rule", "citations"],
    ],
)
def test_questions_as_json_and_as_text(command):
    found = run_json(*command, "--library", "sample")
    assert {"intent", "answer", "papers", "warnings"} <= found.keys()
    assert PAPER_FIELDS | {"score", "evidence"} <= found["papers"][0].keys()
    assert found["answer"] in run("--library", "sample", *command).stdout


def test_add_info_and_show(tmp_path, monkeypatch, location):
    monkeypatch.setenv("CITEWEAVE_LIBRARY", location)
    file = write_papers(
        tmp_path / "a.jsonl", [paper("a", ["x", "y", "z"], doi="10.5555/A"), paper("b", ["a"])]
    )
    file.write_text(file.read_text() + "{broken\n")

    added = run_json("add", file, "--no-embed")
    assert (added["read"], added["added"], added["merged"]) == (2, 2, 0)
    assert [skip["place"].endswith("line 3") for skip in added["skipped"]] == [True]
    counts = {"papers": 2, "stubs": 3, "citations": 4, "contexts": 0, "embedded": 0}
    assert counts.items() <= run_json("info").items()

    shown = run_json("show", "10.5555/A")
    assert shown["doi"] == "10.5555/a"
    assert {"ni": 1, "nj": 0, "nk": 0, "scinet": 1, "cd": 1}.items() <= shown["disruption"].items()
    assert (len(shown["references"]), shown["cited_by"][0]["id"]) == (3, "id:b")
    assert "Cited by (1)" in run("show", "a").stdout


def test_embed_finishes_what_add_left(tmp_path, monkeypatch, encoder):
    monkeypatch.setenv("CITEWEAVE_ENCODER", encoder.name)
    file = write_papers(tmp_path / "a.jsonl", [paper("a")])
    assert run_json("add", file, "--no-embed", "-l", tmp_path)["embedded"] == 0
    assert run_json("embed", "-l", tmp_path)["embedded"] == 1


def test_a_question_with_no_answer_is_not_a_failure():
    found = run_json("ask", 'Who cites "Tides on Titan"?', "-l", "sample")
    assert (found["intent"], found["papers"]) == ("citing", [])
    assert "Tides on Titan" in found["reason"]


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        (["search", "tides"], "citeweave add"),
        (["add", "missing.jsonl"], "missing.jsonl"),
        (["show", "Tides on Titan", "-l", "sample"], "Import it"),
        (["citing", "Fast charging of graphite cells", "-l", "sample"], "sample-battery-19"),
        (["eval", "nonesuch", "--data", ".", "--out", "."], "scifact"),
    ],
)
def test_failures_exit_1_with_the_remedy(command, remedy):
    assert remedy in run_json(*command, status=1)["error"]
    result = run(*command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert remedy in result.stderr


def test_an_import_of_nothing_fails_and_still_reports(tmp_path):
    (tmp_path / "empty.jsonl").touch()
    found = run_json("add", tmp_path / "empty.jsonl", "-l", tmp_path / "library", status=1)
    assert (found["read"], len(found["skipped"])) == (0, 1)


@pytest.mark.parametrize(
    "command",
    [["search"], ["search", "a", "--top", "0"], ["citing", "a", "--stance", "x"], ["nope"]],
)
def test_misuse_exits_2(command):
    assert run(*command).exit_code == 2


def test_the_real_process_prints_only_json_even_to_an_ascii_pipe(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "citeweave", "-l", "sample", "search", "coral"]
    assert b"coral" in subprocess.run(command, capture_output=True, check=True).stdout
    printed = subprocess.run([*command, "--json"], capture_output=True, check=True).stdout
    assert "“coral”" in json.loads(printed)["answer"]


def test_correcting_exporting_and_removing(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_LIBRARY", str(tmp_path / "library"))
    papers = [paper("10.5555/a"), paper("10.5555/b"), paper("c", ["10.5555/a"])]
    file = write_papers(tmp_path / "a.jsonl", papers)
    run_json("add", file)

    run_json("correct", "c", "year=1999", "authors=Ann Roe; Bo Poe", "retracted=yes")
    run_json("correct", "c", "year=")
    shown = run_json("show", "c")
    assert (shown["year"], shown["authors"], shown["retracted"]) == (
        2000,
        ["Ann Roe", "Bo Poe"],
        True,
    )
    assert run("correct", "c", "year").exit_code == 2

    run_json("correct-stance", "c", "10.5555/a", "contrasting")
    assert "You marked" in run("citing", "10.5555/a", "--stance", "contrasting").stdout
    assert "You marked" in run("citing", "10.5555/a").stdout
    run_json("correct-stance", "c", "10.5555/a", "reset")
    assert run_json("citing", "10.5555/a", "--stance", "contrasting")["stance"] is None

    run_json("join", "10.5555/a", "10.5555/b")
    assert run_json("export", tmp_path / "out.bib")["written"] == 2
    run_json("split", "10.5555/a")
    assert run_json("export", "-o", tmp_path / "out", "--format", "csl-json")["written"] == 3

    assert run("remove").exit_code == 2
    assert run_json("remove", "c")["removed"] == 1
    assert run_json("remove", "--import", file)["removed"] == 2


def test_a_fitted_stance_model_is_used_until_it_is_set_aside(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_LIBRARY", str(tmp_path / "library"))
    text = {"text": "We zorble [1] here.", "citations": [{"reference": 0, "marker": "[1]"}]}
    run_json(
        "add",
        write_papers(tmp_path / "a.jsonl", [paper("a"), paper("b", ["a"], paragraphs=[text])]),
    )
    verbs = {"zorble": "contrasting", "flimp": "supporting", "note": "neutral"}
    labels = [
        {"text": f"We {verb} [1] in trial {number}.", "marker": "[1]", "label": label}
        for verb, label in verbs.items()
        for number in range(30)
    ]

    def disputes():
        return len(run_json("citing", "a", "--stance", "contrasting")["papers"])

    assert disputes() == 0
    run_json(
        "fit-stance", write_papers(tmp_path / "labels.jsonl", labels), "-o", tmp_path / "model"
    )
    assert disputes() == 1
    run_json("use-stance", "default")
    assert disputes() == 0
