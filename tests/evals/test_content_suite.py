import json

import citeweave


def test_right_quotations_and_abstentions_are_counted(tmp_path):
    def asked(name, question, answer):
        return {"id": name, "question": question, "answers": [{"text": answer}]}

    paragraphs = [
        {
            "context": "The tower has 300 steps. It is made of granite.",
            "qas": [
                asked("found", "How many steps has the tower?", "300"),
                asked("missed", "Which rock?", "granite"),
            ],
        },
        {"context": "The tower has worn steps.", "qas": []},
    ]
    data = tmp_path / "squad.json"
    data.write_text(json.dumps({"data": [{"title": "Old_Keep", "paragraphs": paragraphs}]}))
    with citeweave.open(tmp_path / "library") as library:
        metrics = library.evaluate("content", data, tmp_path / "out", split="train").metrics
    assert metrics["named_first"] == metrics["unnamed_first"] == metrics["named_abstains"] == 0.5
    assert metrics["named_first_when_answered"] == metrics["abstains_without_the_paragraph"] == 1
