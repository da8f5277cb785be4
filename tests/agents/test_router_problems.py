"""Telling a problem to solve from a question about papers."""

import csv

import pytest

from citeweave.agents.router import amends_a_problem, states_a_problem

ABOUT_PAPERS = [
    "which papers on linear programming are disruptive?",
    "how do papers minimise cost?",
    "Who cites “Minimizing 2 costs on 3 machines subject to at most 4 delays”?",
    "Top 5 papers that minimise cost with at least 10 citations and at most 3 authors",
    "Find work related to: We have 3 machines and 40 jobs, 1 2 3 4, and must minimise delay.",
    "We propose a method that minimises delay by 20% on each of 3 sets, in 12 hours.",
    "limits of optimal control in the 2019, 2020 and 2021 epidemics",
    "minimising the cost of solar cells",
    "What is the maximum temperature that corals can stand?",
    "What if nobody had replicated the second paper?",
    "only since 2020",
]


@pytest.mark.parametrize("text", ABOUT_PAPERS)
def test_a_question_about_papers_is_no_problem(text):
    assert not states_a_problem(text)
    assert not amends_a_problem(text)


@pytest.mark.parametrize(
    "text",
    [
        "Optimise: which of these papers should I read, given an hour?",
        "maximise 3x + 2y subject to x + y <= 4",
        "A paper mill cuts rolls of 100 cm into 30 and 45. It needs 9 of each, with least waste.",
        "We have 12 papers and 5 referees. Each paper needs 3, nobody takes over 8, and 2 of "
        "them can take only 4. Minimise the largest load.",
    ],
)
def test_a_problem_is_one_whatever_it_is_about(text):
    assert states_a_problem(text)
    assert not amends_a_problem(text)


@pytest.mark.parametrize(
    "text",
    [
        "Hull must send at least 10",
        "Maximise profit instead",
        "What if we close Hull?",
        "Also each plant must send 5 at least and 50 at most, with a maximum of 2 shops.",
    ],
)
def test_a_new_rule_amends_the_last_problem(text):
    assert amends_a_problem(text)


def test_nearly_every_public_problem_is_known_for_one(shared_data):
    problems = []
    for file in (shared_data / "nl2opt_optimind").glob("*.csv"):
        with file.open(encoding="utf-8-sig") as rows:
            problems += filter(None, (row["question"] for row in csv.DictReader(rows)))
    assert sum(map(states_a_problem, problems)) > 0.97 * len(problems) > 400
    assert sum(map(amends_a_problem, problems)) < 0.02 * len(problems)
