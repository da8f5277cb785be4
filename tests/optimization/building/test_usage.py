import pandas as pd
import pytest

from citeweave.optimization.building import _building

START = 'f = tables["foods"]\n'
LIMIT = "m.y.setub({})"


@pytest.fixture
def no_time(monkeypatch):
    monkeypatch.setattr(_building, "PROBE_SECONDS", 0.0)


READINGS = [
    "sum(row.cost for row in f.itertuples())",
    "sum(row['cost'] for row in f.to_dict('records'))",
    "f.values[0, 1]",
    "f.iloc[:, 1].sum()",
    "f.loc[0, 'co' + 'st']",
    "f.cost.sum()",
    "f[['cost']].to_numpy().sum()",
    "pd.DataFrame(f).cost.max()",
    "dict(tables)['foods'].cost.max()",
    "len(f[f['cost'] < 100])",
    "len(f[f['cost'] > 0])",
    "len(f.query('cost > 0'))",
    "f['cost'].argmax()",
    "f['cost'].count()",
]


@pytest.mark.parametrize("reading", READINGS)
def test_a_column_is_used_however_it_is_read(built, foods, reading):
    result = built(START + "f.to_dict()\n" + LIMIT.format(reading), foods)
    assert result.used_columns == {"foods": ["cost"]}
    assert result.unused_columns == {"foods": ["food", "protein", "code"]}


@pytest.mark.parametrize("reading", READINGS)
def test_without_rebuilding_a_used_column_is_never_called_unused(built, foods, no_time, reading):
    result = built(START + LIMIT.format(reading), foods)
    assert "cost" not in result.unused_columns.get("foods", [])
    assert (result.unused_tables, result.used_columns) == ([], {})


def test_without_rebuilding_what_was_never_read_is_found(built, foods, no_time):
    tables = {**foods, "shops": foods["foods"]}
    limit = "(tables['shops'] is None) + f.cost.sum() + len(f) + parameters['a']"
    result = built(START + LIMIT.format(limit), tables, {"a": 1, "b": 2})
    assert (result.unused_tables, result.unused_parameters) == (["shops"], ["b"])
    assert result.unused_columns == {"foods": ["food", "protein", "code"]}
    assert "no time" in result.notes[0]


def test_inputs_that_are_read_and_then_dropped(built, foods):
    tables = {**foods, "stock": pd.DataFrame({"food": ["oats", "milk"], "most": [3, 0]})}
    body = """
        m.F = pyo.Set(initialize=tables["foods"]["food"].tolist())
        m.x = pyo.Var(m.F)
        most = dict(tables["stock"].values)
        m.most = pyo.Param(m.F, initialize=most, within=pyo.NonNegativeReals)
        rate, shares = float(parameters["rate"]), parameters["shares"]
        m.y.setub(min(parameters["cap"], 5) + shares["a"][1])
    """
    result = built(body, tables, {"rate": 0.5, "cap": 900, "shares": {"a": [1, 2]}})
    assert (result.unused_tables, result.unused_parameters) == (["stock"], ["rate"])


def test_a_table_whose_rows_are_only_counted_is_used(built, foods):
    assert built(START + LIMIT.format("len(f)"), foods).unused_tables == []


def test_inputs_that_hide_each_other_are_not_called_unused(built):
    result = built(LIMIT.format("parameters['a'] * parameters['b']"), {}, {"a": 0, "b": 0})
    assert result.unused_parameters == []


def test_a_program_may_change_its_inputs(built, foods):
    body = START + "f['cost'] = f['cost'] * 2\nf['more'] = f.cost + 1\nf.columns = list('abcde')\n"
    result = built(body + LIMIT.format("f.b.sum() + f['e'].sum()"), foods)
    assert result.model.variables.upper[0] == 16
    assert result.used_columns == {"foods": ["cost"]}


def test_a_changed_input_that_hangs_the_program_costs_nothing(built, monkeypatch):
    monkeypatch.setattr(_building, "PROBE_SECONDS", 0.3)
    result = built("while parameters['n'] != 4:\n    pass", {}, {"n": 4})
    assert (len(result.model.variables), result.unused_parameters) == (1, [])
