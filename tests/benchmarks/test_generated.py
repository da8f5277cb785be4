import numpy as np
import pytest

from benchmarks.generated import Field, GeneratedEncoder, words


@pytest.fixture(scope="module")
def field():
    return Field(20_000)


def test_citations_are_heavy_tailed_and_mostly_within_a_topic_and_backwards(field):
    citing, cited = field.cites.nonzero()
    inside = cited < field.papers
    assert 17 < len(cited) / field.papers < 22
    assert field.citation_counts.max() > 100 * np.median(field.citation_counts)
    assert 0.01 < (~inside).mean() < 0.1
    assert 0.6 < (field.topics[citing] == field.topics[cited]).mean() < 0.9
    assert (field.years[cited] <= field.years[citing]).all()
    assert (field.years[cited] == field.years[citing]).any()
    assert field.cites.has_canonical_format
    assert not field.cites.diagonal().any()


def test_a_paper_is_the_same_alone_or_in_a_batch_and_titles_differ(field):
    titles = field.texts.titles(np.arange(field.papers))
    assert len(set(titles)) == field.papers
    assert titles[777] == field.title(777) == Field(field.papers).title(777)
    assert titles[777] != Field(field.papers, seed=1).title(777)


@pytest.mark.parametrize("number", [12, 299, 300, 20_000, words.FIRST_SUBTOPIC_WORD + 61])
def test_a_word_gives_its_number_back(number):
    assert words.number_of(words.spell(number)) == number


def test_vectors_are_nearer_within_a_topic(field):
    numbers = np.arange(0, field.papers, 100)
    vectors = GeneratedEncoder().encode(list(map(" ".join, field.texts.abstracts(numbers))))
    cosines = vectors @ vectors.T
    same = field.topics[numbers, None] == field.topics[numbers]
    assert np.allclose(cosines.diagonal(), 1, atol=1e-4)
    assert cosines[same & (cosines < 0.999)].mean() > cosines[~same].mean() + 0.05


def test_a_snapshot_is_reused_only_by_its_own_field(tmp_path):
    Field(10).write(tmp_path)
    written = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.gz")}
    Field(10).write(tmp_path)
    assert written
    assert written == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.gz")}
    with pytest.raises(FileExistsError):
        Field(11).write(tmp_path)
