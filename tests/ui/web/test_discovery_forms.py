import io
import json
import re
import zipfile

from tests.support import levels


def test_a_task_is_downloaded_scored_and_improved(serve, person, with_model, tmp_path, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_DOMAINS", levels.__file__)
    ada = person(serve(tmp_path / "library"), "own")

    def run(tool, **filled):
        shown = ada.act("run", tool=tool, filled=json.dumps(filled))
        assert str(tmp_path) not in shown
        return shown

    def downloaded(shown, name):
        archive = ada.get(re.search(r'href="([^"]+zip)"', shown)[1]).content
        return zipfile.ZipFile(io.BytesIO(archive)).read(f"result/{name}").decode()

    assert "secret_lake" in run("discovery_domains")
    made = run("new_discovery_task", domain="levels", edit="estimate")
    manifest = downloaded(made, "task.json")
    module = ada.upload("estimate.py", levels.GENERAL)
    scored = run("score_discovery_task", task=ada.upload("task.json", manifest), modules=module)
    assert "Better than the baseline" in scored

    with_model.script(levels.reply(levels.GENERAL))
    found = run("discover", task=ada.upload("task.json", manifest), calls="1")
    assert "The improvement holds" in found
    assert downloaded(found, "modules/estimate.py") == levels.GENERAL
    assert not any((tmp_path / "library" / "runs.files").iterdir())
