import json

import pytest

from citeweave.core.errors import InputError
from citeweave.optimization.problem import read_problem
from citeweave.optimization.profile import profile


def instance(folder, path="data/C1.csv", **fields):
    (folder / "data").mkdir(parents=True)
    rows = "".join(f"s{n},{1000 + n}\n" for n in range(50))
    (folder / "data/C1.csv").write_text(f"shop,need\n{rows}")
    described = (
        "Each shop needs {N} visits.\n\nData format: | shop | need |\n|--|--|\n| <s> | <n> |"
    )
    content = {
        "abstract_problem": "Serve {N} shops at $x_{N}$ each. Keep {other}.",
        "parameters": {
            "N": "3",
            "rate": "5%",
            "names": "['a', 'b']",
            "long": list(range(700, 790)),
        },
        "files": {"shops": {"path": path, "description": described}},
        "optimal_value": 424242,
    }
    (folder / "instance.json").write_text(json.dumps(content | fields))
    (folder / "model.md").write_text("424242")
    return folder


def test_sentences_keep_list_items_and_maths_whole():
    words = (
        "# Plan\nWe make product A. Profit is $5. Let $a. B$ hold.\n\n"
        "1. Use 3.5 kg. No more.\n2. Ship it\n   by road.\n\n$$\nx \\le 4.\nY = 2\n$$"
    )
    assert read_problem(words).sentences == [
        *("Plan", "We make product A.", "Profit is $5.", "Let $a. B$ hold."),
        *("1. Use 3.5 kg. No more.", "2. Ship it by road.", "$$ x \\le 4. Y = 2 $$"),
    ]


def test_a_markdown_table_becomes_a_table(tmp_path):
    path = tmp_path / "mix.md"
    text = "Mix it.\n\n## Foods\n| food | cost |\n|---|--:|\n| **oats** | $1,200 |\n\nBe cheap."
    path.write_text(text, "utf-16")
    problem = read_problem(path)
    assert problem.tables["foods"].frame.to_dict("list") == {"food": ["oats"], "cost": [1200]}
    assert problem.sentences == ["Mix it.", "Foods", "(The table foods stands here.)", "Be cheap."]


def test_an_instance_is_filled_in_and_hides_its_answer(tmp_path):
    problem = read_problem(instance(tmp_path), [tmp_path / "data"])
    assert problem.sentences == [
        *("Serve 3 shops at $x_{N}$ each.", "Keep {other}."),
        "Table shops: Each shop needs 3 visits.",
    ]
    assert list(problem.parameters.values())[:3] == [3, 0.05, ["a", "b"]]
    assert list(problem.tables) == ["shops"]
    assert "424242" not in repr(problem)


def test_an_instance_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    with pytest.raises(InputError, match="outside its folder"):
        read_problem(instance(tmp_path / "one", "../other.csv"))


def test_what_is_no_problem_is_refused(tmp_path):
    with pytest.raises(InputError, match="no words"):
        read_problem(" \n")
    with pytest.raises(InputError, match="--data"):
        read_problem(tmp_path)
    with pytest.raises(InputError, match="at abstract_problem"):
        read_problem(instance(tmp_path, abstract_problem=None))


def test_a_profile_shows_shapes_and_links_but_not_the_data(tmp_path):
    (tmp_path / "trips.csv").write_text("van,shop,km\nv,s1,\nv,s2,4.5\nw,s1,3\n")
    problem = read_problem(instance(tmp_path / "one"), [tmp_path / "trips.csv"])
    text = profile(problem, 5000)
    for fact in ("50 rows", "1000 to 1049", "values in shops.shop", "1 missing", "90 in all"):
        assert fact in text
    assert 'Unique together: ["van", "shop"]' in text
    assert "s7" not in text
    assert "750" not in text
    assert all(len(profile(problem, room)) <= room for room in (0, 50, 300, 500))
    assert '"km"' in profile(problem, 300)
