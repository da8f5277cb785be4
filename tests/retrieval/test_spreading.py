import numpy as np
import pytest
from scipy.sparse import csr_array

from citeweave.retrieval.algorithms.spreading import Weights, links_to, spread, weights_of

SIZE = 2000


@pytest.mark.parametrize("sources", [0, 1, 5, 1000])
def test_spreading_equals_the_product_with_the_whole_matrix(sources):
    rng = np.random.default_rng(sources)
    links = csr_array(rng.random((SIZE, SIZE)) < 0.004, dtype=np.int32)
    keys = np.sort(rng.choice(SIZE, sources, replace=False))
    weights = Weights(keys, rng.random(sources) * (rng.random(sources) < 0.8))
    every = np.arange(SIZE)

    found, expected = spread(links, weights), links.T @ weights.of(every)
    assert np.allclose(found.of(every), expected)
    assert found.keys.tolist() == np.flatnonzero(expected).tolist()
    assert (links_to(links, keys).of(every) == links.T @ np.isin(every, keys)).all()


def test_a_key_without_a_weight_has_none():
    assert weights_of({7: 2, 3: 1}).of(np.array([9, 7, 0, 3, 5])).tolist() == [0, 2, 0, 1, 0]
