import math

import pytest

from citeweave.coding.trees import ROOT, Tree


@pytest.fixture
def tree():
    tree = Tree()
    tree.expand(ROOT, ["a", "b", "c"])
    return tree


def test_the_bound_is_p_ucb(tree):
    for place, reward in [(1, 1.0), (1, 0.5), (2, 0.0), (2, 0.0), (2, 0.3)]:
        tree.back_up(place, reward)
    assert tree.bound(1) == pytest.approx(0.75 + 4 / 3 * math.sqrt(5) / 3)
    assert tree.bound(2) == pytest.approx(0.1 + 4 / 3 * math.sqrt(5) / 4)
    assert tree.bound(3) == pytest.approx(4 / 3 * math.sqrt(5))
    assert tree.select() == 3


def test_the_better_branch_gets_most_visits_and_none_is_starved(tree):
    for _ in range(60):
        leaf = tree.select()
        tree.back_up(leaf, float(leaf == 2))
    first, second, third = (tree.nodes[place].visits for place in (1, 2, 3))
    assert second > first + third
    assert min(first, third) > 3


def test_selection_descends_to_a_leaf_whose_path_is_its_line_of_thought(tree):
    leaf = tree.expand(1, ["a", "d", "d", "e", "f", "g"])
    assert [tree.nodes[place].text for place in tree.nodes[1].children] == ["d", "e", "f"]
    assert tree.select() == leaf
    assert tree.path(leaf) == ["a", "d"]


def test_a_leaf_with_nothing_new_stays_a_leaf(tree):
    assert tree.expand(2, ["b"]) == 2
    assert tree.nodes[2].children == []


def test_a_penalty_reaches_the_ancestors_and_is_no_visit(tree):
    leaf = tree.expand(1, ["d"])
    tree.back_up(leaf, 1.0)
    tree.back_up(2, 1.0)
    tree.revise(leaf, -0.1)
    values = [tree.nodes[place].value for place in (leaf, 1, 2, ROOT)]
    assert values == pytest.approx([0.9, 0.9, 1.0, 0.95])
    assert tree.nodes[ROOT].visits == 2
    assert Tree.model_validate_json(tree.model_dump_json()) == tree
