from benchmarks import scale
from benchmarks.generated import Field, open_library
from benchmarks.scale import report


def test_a_small_field_is_built_served_and_grown_and_left_as_it_was(tmp_path):
    field = Field(300)
    folder = scale.built(field, tmp_path)
    served = scale.serve(field, folder, queries=4)
    assert [kind for kind, count in served["answered"].items() if not count] == []
    assert served["memory"] > served["private_memory"] > 0
    table = report.serving([300, 300], [served, served], [{"search": [1.0]}, {"search": [2.0]}])
    assert "| Cold search | 1.0 s | 2.0 s | 2.0 |" in table
    assert scale.grow(field, folder)["added"] == 10
    with open_library(scale.built(field, tmp_path)) as library:
        info = library.info()
    assert (info.papers, info.embedded, info.citations) == (300, 300, field.cites.nnz)
