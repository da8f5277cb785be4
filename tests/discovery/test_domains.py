from statistics import fmean

import numpy as np
import pytest

from benchmarks.discovery_plants import PLANTS
from benchmarks.discovery_tasks import baselines
from citeweave.discovery import TaskSpec, domains, score

# For each module, an edit that runs but spoils it.
NO_STEP = "\nOptimiser.step = lambda self, weights, *_: weights"
SPOILED = {
    "image_classification": {
        "preprocessing": "\nfeatures = lambda images: images[:, 0, :, 0]",
        "network": "\n_HIDDEN = 1",
        "loss": "\ngradient = lambda logits, labels: 0 * logits",
        "optimiser": NO_STEP,
    },
    "gas_forecasting": {
        "weighting": "\n_HALF_LIFE = 1000",
        "features": "\nfeatures = lambda times, season: np.ones((len(times), 1))",
        "model": "\n_RIDGE = 10",
    },
    "bayesian_optimisation": {
        "design": "\nfirst_points = lambda size, budget, rng: rng.random((budget, size))",
        "surrogate": "\n_LENGTH = 1e-4",
        "acquisition": "\nworth = lambda mean, *_: mean",
        "search": "\n_CANDIDATES = 1",
    },
    "reinforcement_learning": {
        "network": "\nbackward = lambda weights, *_: [0 * each for each in weights]",
        "advantage": "\nestimate = lambda rewards, *_: (0 * rewards, rewards)",
        "loss": "\npolicy_gradient = lambda chances, *_: 0 * chances",
        "optimiser": NO_STEP,
    },
    "continual_learning": {
        "memory": "\nchoose = lambda *_: []",
        "replay": "\n_REPLAYED = 0",
        "regulariser": "\npull = lambda weights, *_: [0.5 * each for each in weights]",
        "optimiser": NO_STEP,
    },
}


@pytest.mark.parametrize("name", SPOILED)
def test_the_baseline_learns_leaves_room_and_depends_on_each_module(name, sandbox, attempt):
    domain = domains()[name]
    assert set(domain.modules) == set(SPOILED[name])
    first, *rest = domain.datasets
    spec = TaskSpec(domain=name, editable=tuple(domain.modules), train=[first], test=rest)
    baseline = attempt(name).mean
    scores = [baseline, *(run.score for run in score(spec, {}, "test", sandbox, seeds=1).runs)]
    assert len(scores) >= 4
    assert 0.25 < fmean(scores) < 0.85
    assert sum(each > 0.05 for each in scores) >= len(scores) - 1
    for module, edit in SPOILED[name].items():
        spoiled = attempt(name, **{module: edit})
        assert spoiled.error is None
        assert spoiled.mean < baseline - 0.1, module


@pytest.mark.parametrize(
    "plant", [each for each in PLANTS if each.domain == "gas_forecasting"], ids=lambda p: p.about
)
def test_both_plants_win_on_meta_train_and_only_the_real_one_on_meta_test(plant, sandbox):
    assert plant.gain("train", sandbox, 10).low > 0
    assert (plant.gain("test", sandbox, 10).low > 0) == plant.is_real


def test_sampled_tasks_run_their_baselines(sandbox):
    assert baselines(sandbox, 3).startswith("Discovery tasks: 3 of 3 ran")


def test_no_seed_trains_on_a_digit_that_another_is_scored_on():
    load = domains()["image_classification"].datasets["digits"].load
    runs = [load(np.random.default_rng(seed)) for seed in range(4)]
    trained = {image.tobytes() for run in runs for image in run.x}
    assert not trained & {image.tobytes() for run in runs for image in run.held_x}


def test_no_function_goes_below_its_stated_minimum():
    rng = np.random.default_rng(0)
    for dataset in domains()["bayesian_optimisation"].datasets.values():
        objective = dataset.load(rng)
        assert objective.regret(rng.random((20_000, objective.dimensions))).min() > -1e-4
