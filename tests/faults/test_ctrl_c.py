"""Ctrl-C, sent to a command's whole process group as a terminal would."""

from benchmarks.harness import run


def test_it_stops_at_once_and_says_how_to_go_on(step, tmp_path):
    library = step.start_in(tmp_path / "library")
    halfway = len(step.undisturbed.reports) // 2
    stopped = run(library, *step.arguments, status=1, ctrl_c_at=halfway)
    assert stopped.was_cut_short
    assert len(stopped.reports) <= halfway + 2
    remedy = "citeweave runs resume" if step.stage == "review" else "run the command again"
    assert remedy in stopped.result["error"]
    assert stopped.errors.splitlines()[-1] == f"Error: {stopped.result['error']}"
    step.check_survivor(library, stopped.reports, step.facts_before)
    assert ("resume" in step.again(library)) == (step.stage == "review")
    step.finish(library, stopped.reports)
