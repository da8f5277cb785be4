import json
import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from citeweave.core.optima import Candidate, Condition, Conflict, Finding
from citeweave.optimization.formats import read_model
from citeweave.optimization.keeping import load_source
from citeweave.optimization.linear import Group
from citeweave.optimization.reporting import _tables, conclude, failed
from citeweave.optimization.reporting.formulation import formulation
from citeweave.optimization.solving import Solution, row_condition, solve
from tests.support import shipping

MARKUP = r"<b>*x*</b> `a` | [y](z) 50% $_ }{ \input{x} ^^5c # ≤ Łódź 世界"


@pytest.fixture(scope="module")
def best():
    return solve(shipping.model())


def concluded(solution, folder, model=None, **options):
    options = {"source": shipping.source(), "findings": []} | options
    return conclude(model or shipping.model(), solution, folder, **options)


def stored(folder):
    return json.loads((folder / "result.json").read_text(), parse_constant=pytest.fail)


def test_an_optimum_is_explained_and_kept(best, tmp_path):
    optimum = concluded(best, tmp_path)
    assert optimum.answer.startswith("**Optimal: the lowest possible objective is 172.5**")
    assert "does not prove that the model matches your words" in optimum.answer
    assert "| Derby | Hull | 15 |" in optimum.answer
    assert "`ship[Leeds,Hull] + ship[Derby,Hull]` | at least 25 | 5.5 |" in optimum.answer
    assert optimum.solution == {
        "ship[Leeds,York]": 30,
        "ship[Leeds,Hull]": 10,
        "ship[Derby,Hull]": 15,
    }
    prices = [(each.name, each.shadow_price) for each in optimum.binding]
    assert prices == [("supply[Hull]", 5.5), ("supply[York]", 4.5), ("capacity[Leeds]", -2.5)]
    assert optimum.binding[2].sentences == [shipping.SENTENCES[1]]
    assert all(Path(file).is_file() for file in optimum.files)
    assert (stored(tmp_path)["objective"], stored(tmp_path)["verified"]) == (172.5, True)
    ship = pd.read_csv(tmp_path / "solution/ship.csv")
    assert ship.iloc[2].to_dict() == {
        "PLANTS": "Derby",
        "TOWNS": "York",
        "value": 0,
        "reduced_cost": 1.5,
    }
    assert pd.read_csv(tmp_path / "constraints.csv").values.tolist()[:3] == [
        ["capacity", "capacity[Leeds]", 40, "at most", 40, 0, "yes", -2.5],
        ["capacity", "capacity[Derby]", 15, "at most", 60, 45, "no", 0],
        ["supply", "supply[York]", 30, "at least", 30, 0, "yes", 4.5],
    ]


@pytest.mark.parametrize("has_parameters", [True, False])
def test_the_command_that_it_offers_works(best, tmp_path, has_parameters):
    source = shipping.source()
    source = source if has_parameters else replace(source, parameters={})
    answer = concluded(best, tmp_path / "my plan's", source=source).answer
    _, _, folder, _, setting = shlex.split(re.search(r"citeweave optimize [^`\n]+", answer)[0])
    again = load_source(Path(folder), changes=dict([setting.split("=")]))
    assert "is now" in concluded(best, Path(folder), source=again).answer


def test_a_flat_model_has_one_table_and_no_words(best, tmp_path):
    concluded(best, tmp_path / "first")
    flat = read_model(tmp_path / "first/model.mps")
    optimum = concluded(best, tmp_path / "flat", flat, source=None)
    assert "does not prove that the file states" in optimum.answer
    assert pd.read_csv(tmp_path / "flat/solution/variables.csv")["value"].tolist() == [
        30,
        10,
        0,
        15,
    ]


def test_a_conflict_is_told_in_the_users_words_and_leaves_no_solution(best, tmp_path):
    concluded(best, tmp_path)
    model = shipping.model(york=200)
    bound = Condition(kind="bound", name="ship[Leeds,Hull]", group="ship", formula="x >= 0")
    conditions = [bound, *(row_condition(model, row) for row in (0, 2, 1))]
    solution = Solution("infeasible", conflict=Conflict(conditions=conditions, minimal=True))
    optimum = concluded(solution, tmp_path, model)
    told = [
        shipping.SENTENCES[1],
        "<= 40",
        "<= 60",
        "add up to 100",
        shipping.SENTENCES[2],
        ">= 200",
        "What to try",
    ]
    assert sorted(told, key=optimum.answer.index) == told
    assert "Verified" not in optimum.answer
    assert len(pd.read_csv(tmp_path / "conflict.csv")) == 4
    assert not (tmp_path / "solution").exists()
    assert not (tmp_path / "constraints.csv").exists()


@pytest.mark.parametrize("is_checked", [True, False])
def test_a_solution_that_has_not_passed_is_never_shown(best, tmp_path, is_checked):
    update = {"passed": False, "worst_row": np.inf, "objective": np.nan, "failures": ["Too much."]}
    check = best.verification.model_copy(update=update) if is_checked else None
    optimum = concluded(replace(best, verification=check), tmp_path)
    assert (optimum.status, optimum.failure, optimum.verified) == ("failed", "check", False)
    assert (optimum.objective, optimum.solution, optimum.binding) == (None, {}, [])
    assert "172.5" not in optimum.answer
    assert stored(tmp_path)["status"] == "failed"
    assert not (tmp_path / "solution").exists()


def test_other_outcomes(best, tmp_path):
    stopped = replace(best, status="feasible", bound=150.0, gap=0.13, duals=None)
    answer = concluded(stopped, tmp_path, shipping.model(integer=True)).answer
    assert "No solution can be below 150. The gap is 13%." in answer
    assert "Shadow prices do not apply" in answer
    assert concluded(replace(stopped, bound=-np.inf, gap=np.inf), tmp_path).gap is None
    late = Solution("time_limit", bound=-np.inf, notes=["The time limit came before any solution."])
    optimum = concluded(late, tmp_path)
    assert ("Time ran out" in optimum.answer, optimum.warnings) == (True, [])
    assert stored(tmp_path)["bound"] is None
    loose = Solution("unbounded", unbounded={"ship[Leeds,York]": 1.0})
    assert "| `ship[Leeds,York]` | up | 1 | Loads sent |" in concluded(loose, tmp_path).answer


def test_faults_and_disagreement_come_first_and_are_said_once(best, tmp_path):
    fault = Finding(kind="missing_family", severity="fault", message="The budget is missing.")
    candidates = [
        Candidate(number=1, status="optimal", objective=172.5, verified=True, chosen=True),
        Candidate(number=2, status="optimal", objective=90, verified=True),
    ]
    optimum = concluded(best, tmp_path, findings=[fault], candidates=candidates, warnings=["Hm."])
    assert optimum.answer.startswith("**Do not rely on this yet")
    assert optimum.answer.index("disagree") < optimum.answer.index("## Decisions")
    assert optimum.warnings == [fault.message, "Hm."]
    for text in (str(optimum), (tmp_path / "report.md").read_text()):
        assert (text.count(fault.message), text.count("Hm.")) == (1, 1)


def test_huge_tables_say_what_they_leave_out(best, tmp_path, monkeypatch):
    monkeypatch.setattr(_tables, "HUGE", 3)
    assert "Zeros are left out of ship.csv" in concluded(best, tmp_path).answer
    assert pd.read_csv(tmp_path / "solution/ship.csv")["value"].tolist() == [30, 10, 15]
    assert set(pd.read_csv(tmp_path / "constraints.csv")["binding"]) == {"yes"}


def test_a_failure_keeps_its_program_and_harms_no_earlier_model(best, tmp_path):
    concluded(best, tmp_path)
    optimum = failed("No reply.", "reply", folder=tmp_path)
    assert "earlier run" in optimum.warnings[0]
    assert stored(tmp_path)["status"] == "optimal"
    failed("Line 1", "execution", source=replace(shipping.source(), program="x ="), folder=tmp_path)
    assert stored(tmp_path)["status"] == "failed"
    assert load_source(tmp_path).program.endswith("\nx =\n")
    assert shipping.PROGRAM in (tmp_path / "earlier/1/model.py").read_text()


def awkward():
    source, model = shipping.source(), shipping.model()
    stated = source.specification.model_copy(deep=True)
    for part in (*stated.constraints, *stated.variables, stated.objective):
        part.meaning = MARKUP
    problem = replace(source.problem, name=MARKUP, sentences=[MARKUP] * 4)
    rows = replace(model.rows, groups=[model.rows.groups[0], Group("a_b", 2, [[MARKUP, "[x"]])])
    columns = replace(model.variables, groups=[Group("ship", 4, [[MARKUP] * 4, [*"'=_&"]])])
    source = replace(source, problem=problem, specification=stated)
    return replace(model, rows=rows, variables=columns), source


def test_text_stays_text_in_markdown(best, tmp_path):
    model, source = awkward()
    html = MarkdownIt("gfm-like", {"linkify": False}).render(
        concluded(best, tmp_path, model, source=source).answer
    )
    assert not re.search("<b>|<em>|<a ", html)
    assert "Łódź" in html


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_the_formulation_compiles(tmp_path, engine):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip("needs TeX Live and poppler")
    text = formulation(*awkward())
    assert r"\sum_{t \in \textit{TOWNS}} \textit{ship}_{p,t} \le \textit{cap}_{p}" in text
    (tmp_path / "f.tex").write_text(text, "utf-8")
    for command in ([engine, "-halt-on-error", "f.tex"], ["pdftotext", "f.pdf"]):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"", timeout=300)
        assert done.returncode == 0, done.stdout[-2000:]
    shown = " ".join((tmp_path / "f.txt").read_text("utf-8").split())
    for words in ("Sets", "Parameters", "Minimise", r"\input{x}", "No general formula"):
        assert words in shown
