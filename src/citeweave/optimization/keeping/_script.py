"""model.py: a program between a header that says who wrote it and a footer that runs it."""

import re

from citeweave.optimization.keeping._source import Author, Source

_AUTHORS: dict[Author, str] = {
    "chat": "A chat model wrote this program. Read it before you rely on it.",
    "user": "This is a copy of a program that was given to Citeweave.",
    "citeweave": "Citeweave recovered this program from a flat model.",
}
_HEADER = """\
# Citeweave: {}
# Citeweave: `citeweave optimize FOLDER` runs it in a sandbox, and checks the solution.
# Citeweave: `python model.py` runs it outside the sandbox, with all your access and no checks.
"""
_FOOTER = """\
# Citeweave: start of the footer, which is written afresh at each save.
if __name__ == "__main__":
    import json
    from pathlib import Path

    import pandas as pd
    import pyomo.environ as pyo

    def _read(name, text):
        path = Path(__file__).resolve().parent / "data" / f"{name}.csv"
        missing = {"keep_default_na": False, "na_values": ["", "#N/A"]}
        table = pd.read_csv(path, dtype=dict.fromkeys(text, str), **missing)
        # An apostrophe keeps a spreadsheet from taking text for a number or a formula.
        marked = r"(?s)^'(?![^\\W\\d_]+-)(.*?)'?$"
        for at in text:
            table.isetitem(at, table.iloc[:, at].str.replace(marked, r"\\1", regex=True))
        return table.set_axis(table.columns.str.replace(marked, r"\\1", regex=True), axis=1)

    def _solve(text_columns):
        path = Path(__file__).resolve().with_name("parameters.json")
        tables = {name: _read(name, text) for name, text in text_columns.items()}
        model = build(tables, json.loads(path.read_text("utf-8-sig")))
        result = pyo.SolverFactory("highs").solve(model, load_solutions=False)
        print("Status:", result.solver.termination_condition)
        if not pyo.check_optimal_termination(result):
            raise SystemExit(1)
        model.solutions.load_from(result)
        for objective in model.component_data_objects(pyo.Objective, active=True):
            print("Objective:", pyo.value(objective))
        for variable in model.component_data_objects(pyo.Var):
            if variable.value and abs(variable.value) > 1e-9:
                print(f"{variable.name} = {variable.value:.10g}")

    _solve(TEXT_COLUMNS)
# Citeweave: end of the footer.
"""
_OUR_HEADER = re.compile(r"^(?:# Citeweave: (?:A chat|This is a copy|Citeweave rec|`).*\n)+", re.M)
_OUR_FOOTER = re.compile(
    r"\n{0,2}^# Citeweave: start of the footer.*?(?:^# Citeweave: end of the footer\.$\n?|\Z)",
    re.M | re.S,
)


def as_script(source: Source) -> str:
    text_columns = {
        name: [at for at, dtype in enumerate(table.frame.dtypes) if dtype.kind not in "iufb"]
        for name, table in source.problem.tables.items()
    }
    footer = _FOOTER.replace("TEXT_COLUMNS", repr(text_columns))
    program = _OUR_HEADER.sub("", program_in(source.program)).removesuffix("\n")
    return f"{_HEADER.format(_AUTHORS[source.author])}{program}\n\n\n{footer}"


def program_in(script: str) -> str:
    """The header stays, so that an error's line number is the one in the user's editor."""
    return _OUR_FOOTER.sub("", script.replace("\r\n", "\n"))


def author_of(script: str) -> Author | None:
    return next((author for author, words in _AUTHORS.items() if words in script[:1000]), None)
