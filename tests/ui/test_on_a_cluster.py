"""`--cluster`, through the command line, on a real scheduler with two worker processes."""

import random
from collections import defaultdict

import numpy as np
import pytest
from distributed import get_task_stream

import citeweave
from citeweave.core import cluster
from citeweave.ingest import embedding
from citeweave.ingest.streaming import cutting
from citeweave.retrieval.disruptive import DisruptionScores
from citeweave.retrieval.novel import novelty_scores
from tests.services.neo4j_server import free_port
from tests.support.cli import run, run_json
from tests.support.papers import paper, write_papers
from tests.support.snapshot import snapshot

SIZE = 400
STAGES = ("parse", "encode_on_worker", "count_tile")


@pytest.fixture
def papers(tmp_path):
    rng = random.Random(0)
    lines = [
        paper(f"p{n}", [f"p{k}" for k in rng.sample(range(n), min(n, 12))], 1980 + n // 10)
        for n in range(SIZE)
    ]
    return write_papers(tmp_path / "papers.jsonl", lines)


def results(location, encoder):
    with citeweave.open(location) as library:
        corpus = library._view()
        ids = {key: p.id for key, p in corpus.store.papers(range(len(corpus.graph))).items()}
        disruption, novelty = DisruptionScores(corpus), novelty_scores(corpus)
        vectors = dict(corpus.store.vectors(encoder))
        assert len(vectors) == SIZE
        assert np.isfinite(novelty.z).sum() > SIZE / 2
        return snapshot(corpus.store), {
            name: (vectors[key], disruption.of(key), novelty.of(key)) for key, name in ids.items()
        }


def share_of_the_corpus(stage, part, papers):
    if stage == "parse":
        return sum(len(unit.text) for unit in part[0]) / papers.stat().st_size
    if stage == "encode_on_worker":
        return len(part.texts) / SIZE
    return (part.targets.cites.nnz + part.others.cites.nnz) / (12 * SIZE)


def test_workers_do_the_work_and_one_dies_in_each_stage(
    dask_cluster, encoder, papers, tmp_path, monkeypatch
):
    monkeypatch.setenv("CITEWEAVE_ENCODER", encoder.name)
    run_json("add", papers, "--library", tmp_path / "local")
    monkeypatch.setattr(cutting, "PIECE_BYTES", 4000)
    monkeypatch.setattr(embedding, "_MOST_CALLS_PER_PART", 1)
    shares, pack = defaultdict(list), cluster.packed

    def watch(task, part):
        stage = task.__name__.strip("_")
        shares[stage].append(share_of_the_corpus(stage, part, papers))
        if len(shares[stage]) == 4:  # Both workers have parts, and none has been collected.
            dask_cluster.kill_worker()
            dask_cluster.have_workers(2)
        return pack(task, part)

    where = ("--library", tmp_path / "remote", "--cluster", dask_cluster.address)
    with (
        monkeypatch.context() as patch,
        dask_cluster.client() as client,
        get_task_stream(client) as stream,
    ):
        patch.setattr(cluster, "packed", watch)
        patch.setattr("citeweave.core.encoder._load", lambda name: pytest.fail("loaded here"))
        assert run_json("add", papers, "--no-embed", *where)["added"] == SIZE
        assert run_json("embed", *where)["embedded"] == SIZE
        assert run_json("index", *where)["papers"] == SIZE

    for stage in STAGES:
        assert len(shares[stage]) > 4
        assert max(shares[stage]) < 0.5
        assert sum(task["key"].startswith(stage) for task in stream.data) >= len(shares[stage])
    assert len({task["worker"] for task in stream.data}) > 2
    assert max(dask_cluster.on_workers(lambda: embedding._workers_own.cache_info().misses)) == 1

    expected = results(tmp_path / "local", encoder.name)
    for score in ("disruption.citer_counts", "novelty.novelties"):
        unwanted = lambda *_, **__: pytest.fail("the cluster's scores were not kept")  # noqa: E731
        monkeypatch.setattr(f"citeweave.retrieval.algorithms.{score}", unwanted)
    assert results(tmp_path / "remote", encoder.name) == expected


def test_an_encoder_that_the_workers_lack_is_a_warning(dask_cluster, tmp_path, monkeypatch):
    (tmp_path / "encoder" / "onnx").mkdir(parents=True)
    (tmp_path / "encoder" / "onnx" / "model_quantized.onnx").touch()
    monkeypatch.setenv("CITEWEAVE_ENCODER", str(tmp_path / "encoder"))
    file = write_papers(tmp_path / "a.jsonl", [paper("a", [])])
    report = run_json("add", file, "-l", tmp_path / "library", "--cluster", dask_cluster.address)
    assert (report["added"], report["embedded"]) == (1, 0)
    assert report["warnings"][0].startswith("On a worker of the cluster: The encoder")


def test_only_work_needs_the_cluster(library_of, tmp_path, monkeypatch):
    monkeypatch.setattr("citeweave.core.cluster_client._SECONDS_TO_CONNECT", 0.1)
    library_of([paper("a", [], title="Tides")])
    nowhere = f"tcp://127.0.0.1:{free_port()}"
    with citeweave.open(tmp_path / "library", cluster=nowhere) as library:
        assert library.search("tides").papers
    for command in (["index"], ["embed"], ["add", tmp_path / "papers.jsonl"]):
        result = run(*command, "--library", tmp_path / "library", "--cluster", nowhere)
        assert result.exit_code == 1
        assert result.stderr.startswith(f"Error: No Dask scheduler answers at {nowhere}")
