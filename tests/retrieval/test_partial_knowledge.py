"""Partial reference lists, citers outside the library, and retractions."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from citeweave.core.answers import Disruption, Findings, Hit, Novelty
from citeweave.core.papers import Paper
from citeweave.core.questions import Question
from citeweave.graph_store.graph import CitationGraph
from citeweave.retrieval import caveats
from citeweave.retrieval.algorithms import disruption, novelty
from citeweave.retrieval.write_up import write_answer


def graph_of(lists, years, partial):
    cites = np.zeros((len(years), len(years)), dtype=np.int32)
    for key, cited in lists.items():
        cites[key, cited] = 1
    keys = np.arange(len(years))
    return CitationGraph(
        csr_array(cites), np.array(years), keys >= 0, ~np.isin(keys, partial), keys
    )


def test_partial_lists_count_for_nothing_in_disruption():
    lists = {3: [0, 1, 2], 4: [3], 5: [3, 0], 6: [3], 7: [3, 0], 8: [0], 9: [0]}
    years = [1, 1, 1, 2, 3, 3, 3, 3, 3, 3]
    graph = graph_of(lists, years, partial=[6, 7, 9])
    counts = disruption.citer_counts(graph)
    assert (counts.ni[3], counts.nj[3], counts.nk[3]) == (1, 1, 1)
    assert disruption.strengths(graph, counts)[3] == 0
    graph = graph_of(lists, years, partial=[3])
    assert np.isnan(disruption.strengths(graph, disruption.citer_counts(graph))[3])


def test_partial_lists_count_for_nothing_in_novelty():
    graph = graph_of({key: [0, 1, 2] for key in (3, 4, 5, 6)}, [1, 1, 1, 2, 2, 3, 3], [4, 6])
    scores = novelty.novelties(graph)
    # Paper 3 alone came before: each pair was cited together once, against 6 / 9 expected.
    assert scores.z[5] == pytest.approx((1 - 2 / 3) / (2 / 3) ** 0.5)
    assert np.isnan(scores.z[6])


def test_how_many_of_the_known_citers_are_held():
    famous = Paper(id="id:a", title="Tides", world_citations=340)
    assert caveats.held(famous, 12)[0].text == "The library holds 12 of its 340 known citers."
    assert "Tides (12 of 340)" in caveats.few_held([(famous, 12)])[0]
    assert caveats.few_held([(famous, 100), (Paper(id="id:b"), 0)]) == []
    found = Findings(papers=[Hit(id="id:b")], subjects=[famous], total=12)
    assert "holds 12 of its 340" in write_answer(Question(intent="citing"), found).answer


def test_a_retraction_is_flagged_in_leads_entries_and_candidates():
    papers = [Hit(id="id:a", title="Tides", retracted=True), Hit(id="id:b", title="Winds")]
    parts = write_answer(Question(intent="lineage"), Findings(papers=papers)).answer.split("\n\n")
    assert [part.count("RETRACTED") for part in parts] == [1, 1, 1]
    found = Findings(reason="Several fit.", candidates=papers)
    assert write_answer(Question(intent="citing"), found).answer.count("RETRACTED") == 1


def test_a_lead_claims_no_more_than_the_scores():
    def lead(intent, **score):
        found = Findings(papers=[Hit(id="id:a", **score)], total=1)
        return write_answer(Question(intent=intent), found).answer

    assert "none listed is clearly novel" in lead("novel", novelty=Novelty(z=-0.4, pairs=9))
    assert "strongest" in lead("novel", novelty=Novelty(z=-2, pairs=9))
    even = Disruption(ni=1, nj=1, nk=0, scinet=0)
    assert "none is disruptive" in lead("disruptive", disruption=even)
