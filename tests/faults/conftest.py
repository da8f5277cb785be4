import pytest

from benchmarks.harness import STAGES, Course


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("undisturbed"), papers=160)


@pytest.fixture(params=STAGES)
def step(request, course):
    """The first step of each stage."""
    return course.steps_of(request.param)[0]


@pytest.fixture
def built(course):
    """The step that completes the library: every paper imported, embedded and indexed."""
    return course.steps_of("indexing")[-1]


@pytest.fixture
def library(course, tmp_path):
    """A copy of the complete library."""
    return course.steps_of("review")[0].start_in(tmp_path / "library")
