import os
import subprocess
import sys
from itertools import product

import pytest

from citeweave.core.errors import InputError
from citeweave.discovery import (
    TaskSpec,
    benchmark,
    count_tasks,
    domains,
    sample_task,
    starting_modules,
    write_task,
)


def test_the_same_seed_gives_the_same_folder_in_another_process(tmp_path):
    script = (
        "from citeweave.discovery import *\nfor n in range(12): write_task(sample_task(n), str(n))"
    )
    (tmp_path / "theirs").mkdir()
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path / "theirs", env=environment, check=True
    )
    for seed in range(12):
        write_task(sample_task(seed), tmp_path / "ours" / str(seed))
    ours, theirs = (
        {path.relative_to(root): path.read_bytes() for path in root.rglob("*.*")}
        for root in (tmp_path / "ours", tmp_path / "theirs")
    )
    assert len(ours) > 60
    assert ours == theirs


def test_draws_cover_every_option_and_keep_the_sides_apart():
    specs = [sample_task(seed) for seed in range(400)]
    assert all(s.editable and s.train and s.test and not {*s.train} & {*s.test} for s in specs)
    assert len({(spec.domain, spec.start, spec.objective) for spec in specs}) == 5 * 2 * 2


@pytest.mark.parametrize("name", domains())
def test_the_count_is_that_of_the_tasks_which_are_accepted(name):
    domain, accepted = domains()[name], 0
    for flags in product([False, True], repeat=len(domain.modules)):
        for sides in product("rtu", repeat=len(domain.datasets)):
            train, test = (
                [each for each, side in zip(domain.datasets, sides, strict=True) if side == wanted]
                for wanted in "rt"
            )
            editable = [each for each, flag in zip(domain.modules, flags, strict=True) if flag]
            try:
                starting_modules(TaskSpec(domain=name, editable=editable, train=train, test=test))
            except InputError:
                continue
            accepted += 1
    assert count_tasks(name) == accepted * 2 * 2


def test_the_sampler_reaches_every_split_that_is_counted():
    specs = [sample_task(seed, "continual_learning") for seed in range(3000)]
    assert len({(spec.train, spec.test) for spec in specs}) * 15 * 4 == count_tasks(specs[0].domain)
    assert len({spec.editable for spec in specs}) == 15
    assert count_tasks() == 40_440


def test_the_id_names_the_task_and_not_its_seed():
    spec = sample_task(1, start="baseline")
    assert spec.model_copy(update={"seed": 2}).id == spec.id
    assert spec.model_copy(update={"start": "interface"}).id != spec.id


def test_what_is_given_is_kept_and_the_rest_is_drawn():
    for seed in range(20):
        spec = sample_task(seed, "image_classification", editable=["loss"], test=["digits"])
        assert (spec.editable, spec.test) == (("loss",), ("digits",))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"domain": "chess"}, "no domain named 'chess'"),
        ({"domain": None, "train": ["digits"]}, "Name the domain"),
        ({"editable": ["main"]}, "no module 'main'"),
        ({"train": ["mnist"]}, "no data set 'mnist'"),
        ({"train": ["digits"], "test": ["digits"]}, "both"),
        ({"train": ["digits", "shapes", "glyphs", "textures", "flags"]}, "at least one"),
        ({"objective": "energy"}, "no objective 'energy'"),
    ],
)
def test_an_impossible_task_is_refused(given, words):
    with pytest.raises(InputError, match=words):
        sample_task(0, **{"domain": "image_classification", **given})


def test_the_benchmark_has_each_module_alone_and_all_together():
    assert len({spec.id for spec in benchmark()}) == 24
    for name, domain in domains().items():
        editable = [set(starting_modules(spec)) for spec in benchmark() if spec.domain == name]
        assert editable == [*({module} for module in domain.modules), set(domain.modules)]
