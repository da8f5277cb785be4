from concurrent.futures import ThreadPoolExecutor

import pytest

from citeweave.agents.grounding import _checkers, _entailment, choose_checker, in_force
from citeweave.agents.grounding._entailment import DEFAULT_MODEL, CrossEncoder
from citeweave.core.errors import EncoderError


@pytest.mark.parametrize(
    ("setting", "has_torch", "has_model", "name"),
    [
        ("", True, True, DEFAULT_MODEL),
        ("", False, True, "chat"),
        ("", False, False, "none"),
        ("chat", True, True, "chat"),
        ("chat", True, False, "none"),
        ("None", True, True, "none"),
        ("some/model", True, False, "some/model"),
    ],
)
def test_the_choice(monkeypatch, chat_server, setting, has_torch, has_model, name):
    monkeypatch.setenv("CITEWEAVE_ENTAILMENT", setting)
    monkeypatch.setattr(_checkers, "has_extra", lambda: has_torch)
    checker = choose_checker(chat_server.model() if has_model else None)
    assert checker.name == name
    assert (checker.caveat is None) == (name == DEFAULT_MODEL)


def test_a_model_that_cannot_load_is_tried_once_and_degrades(monkeypatch):
    tries = []

    def fail(name):
        tries.append(name)
        raise OSError("no connection")

    monkeypatch.setattr(_entailment, "_load", fail)
    monkeypatch.setenv("CITEWEAVE_ENTAILMENT", "absent/model")
    checker = choose_checker(None)
    assert checker.check("Moss grows.", ["Moss grows."]).supported
    assert not checker.check("Ferns root.", ["Moss grows."]).supported
    caveat = in_force(choose_checker(None)).caveat
    assert "absent/model could not be loaded (no connection)" in caveat
    assert "only for numbers, names" in caveat
    assert tries == ["absent/model"]


def tiny_model(folder, labels):
    """It always answers with its first label."""
    pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=12,
        num_hidden_layers=1,
        intermediate_size=12,
        id2label=dict(enumerate(labels)),
    )
    model = transformers.BertForSequenceClassification(config)
    model.classifier.bias.data[0] = 9
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words))
    return CrossEncoder(str(folder))


@pytest.mark.parametrize("first", ["ENTAILMENT", "contradiction"])
def test_labels_are_read_from_the_model_and_threads_share_it(tmp_path, first):
    last = "entailment" if first == "contradiction" else "contradiction"
    encoder = tiny_model(tmp_path, [first, "neutral", last])
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(encoder.odds, "abcdefgh", ["long " * 2000] * 8))
    assert {odds.entailment > odds.contradiction for odds in found} == {first == "ENTAILMENT"}


def test_a_model_for_another_task_is_refused(tmp_path):
    with pytest.raises(EncoderError, match="its labels are not"):
        tiny_model(tmp_path, ["happy", "sad"]).load()
