"""The whole search for a program, beside best-of-N at equal calls."""

from citeweave.evals.suites.code_search._suite import CodeSearch

SUITE = CodeSearch
