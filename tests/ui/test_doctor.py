import os
import shutil
from types import SimpleNamespace

import pytest

from citeweave.api import health
from citeweave.api.health import _installation, _models, diagnose
from citeweave.core.settings import DEFAULT_ENCODER
from citeweave.tools import Registry
from tests.services import neo4j_server
from tests.services.chat_server import HANG, KEY, Fault, Say, call
from tests.support.cli import run, run_json

PAPERS = [{"doi": f"10.1000/{n}", "title": f"A study of {n} sleeping bees"} for n in range(3)]


def found(name, location="sample", **options):
    checks = diagnose(location, **options).checks
    assert all(check.remedy for check in checks if check.status != "ok")
    return [f"{c.status}: {c.detail} {c.remedy or ''}" for c in checks if c.name == name]


@pytest.fixture
def server(chat_server, monkeypatch):
    for name, value in chat_server.env.items():
        monkeypatch.setenv(name, value)
    return chat_server


def test_no_model_is_no_failure():
    report = run_json("doctor", "--library", "sample")
    assert report["ok"]
    assert {check["name"] for check in report["checks"]} == set(health._CHECKS)


def test_a_new_library_is_not_created(tmp_path):
    result = run("--library", tmp_path / "new", "doctor")
    assert result.exit_code == 0
    assert "new has no papers yet" in result.stdout
    assert "`citeweave add FILE`" in result.stdout
    assert not (tmp_path / "new").exists()


def test_a_broken_library_fails_alone(tmp_path):
    (tmp_path / "library.sqlite").write_text("not a database " * 20)
    report = run_json("doctor", "--library", tmp_path, status=1)
    [failed] = [check for check in report["checks"] if check["status"] == "fail"]
    assert (failed["name"], report["ok"]) == ("library", False)
    assert "Restore a backup" in failed["remedy"]
    assert report["checks"][-1]["name"] == "tools"


def test_damage_deep_in_the_file(library_of, tmp_path):
    library_of(PAPERS).close()
    with (tmp_path / "library" / "library.sqlite").open("r+b") as file:
        file.seek(36)  # The header's count of free pages, which no query reads.
        file.write((99).to_bytes(4))
    assert "is damaged" in found("storage", tmp_path / "library")[-1]


def test_missing_citations_and_vectors(library_of, tmp_path):
    library_of(PAPERS)
    holds, citations, vectors = found("library", tmp_path / "library", encoder=str(tmp_path))
    assert "3 papers" in holds
    assert citations.startswith("warn: It has no citations")
    assert vectors.startswith("warn: 0 of 3 papers")


def test_a_full_or_read_only_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5e6))
    assert found("storage", tmp_path)[0].startswith("warn: Only 5 MB")
    monkeypatch.setattr(os, "access", lambda *_, **__: False)
    assert "read-only" in found("storage", tmp_path)[0]


def test_the_encoder(encoder, tmp_path, monkeypatch):
    assert "384 numbers" in found("encoder", encoder=encoder.name)[0]
    assert found("encoder", encoder=str(tmp_path))[0].startswith("fail")
    monkeypatch.setattr(_models, "_is_downloaded", lambda *_: False)
    assert "not downloaded" in found("encoder", encoder=DEFAULT_ENCODER)[0]


def test_neo4j(neo4j_url):
    assert found("neo4j", neo4j_url)[0].startswith("ok: Connected to bolt://127.0.0.1")


def test_neo4j_down_shows_no_password():
    result = run("doctor", "-l", f"bolt://neo4j:swordfish@127.0.0.1:{neo4j_server.free_port()}")
    assert result.exit_code == 1
    assert "failed: neo4j, library" in result.stderr
    assert "swordfish" not in result.output


def test_a_working_model(server):
    server.script("ready", Fault(400), {"step": {"tool": "echo", "arguments": {"word": "ready"}}})
    answered, mode, window = found("model")
    assert answered.startswith(f"ok: scripted at {server.url} answered")
    assert mode.startswith("ok: It called a tool in the schema mode")
    assert "16,384 tokens" in window


def test_a_weak_model_in_a_small_window(server, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_MODEL_CONTEXT", "2048")
    server.script("ready")
    assert [line[:4] for line in found("model")] == ["ok: ", "warn", "warn"]
    server.script("ready", call("nonsense"))
    assert "two tries" in found("model")[1]


def test_a_model_that_rambles_is_only_a_warning(server):
    server.script(Say("and so on", finish="length"))
    assert found("model")[0].startswith("warn")


def test_a_misspelt_model(server):
    server.pages["/v1/models"] = {"data": [{"id": "other"}, {"id": "scripted-7b"}]}
    server.script(Fault(404, "model not found"))
    listed, answered = found("model")
    assert "nearest names: scripted-7b, other" in listed
    assert answered.startswith("fail")


@pytest.mark.parametrize("reply", [Fault(401, KEY), Fault(400, KEY), HANG])
def test_a_failing_model_shows_no_key(server, monkeypatch, reply):
    monkeypatch.setattr(_models, "_SECONDS_TO_WAIT", 0.5)
    server.script(reply)
    result = run("doctor", "-l", "sample", "--json")
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (
        1,
        "Error: These checks failed: model.",
    )
    assert KEY not in result.output


def test_a_bad_setting(server, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_MODEL_TIMEOUT", "soon")
    assert found("model")[0].startswith("fail: CITEWEAVE_MODEL_TIMEOUT is 'soon'")


def test_the_sentence_check(chat_server, tmp_path, monkeypatch):
    model = chat_server.script("ready").model()
    assert "compared by words" in found("sentence check", model=model)[0]
    monkeypatch.setenv("CITEWEAVE_ENTAILMENT", str(tmp_path))
    assert found("sentence check")[0].startswith("fail")


def test_a_broken_plug_in(monkeypatch):
    broken = Registry([], ["Could not load the plug-in x. Uninstall it."])
    monkeypatch.setattr(_installation, "default_registry", lambda: broken)
    assert found("tools")[1] == "warn: Could not load the plug-in x. Uninstall it."


def test_a_missing_extra_gives_a_command_to_copy(monkeypatch):
    monkeypatch.setattr(_installation, "find_spec", lambda _: None)
    assert 'run `pip install ".[ml]"`.' in str(diagnose("sample"))


def test_a_check_that_crashes_is_a_finding(monkeypatch):
    monkeypatch.setattr(_installation, "find_spec", lambda _: 1 / 0)
    assert found("extras")[0].startswith("fail: ZeroDivisionError")
