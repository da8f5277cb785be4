"""Holding a built model against what was stated. A fault is for repair, a warning for the user."""

from citeweave.optimization.auditing._audit import audit
from citeweave.optimization.auditing._sizes import parameters_of
from citeweave.optimization.auditing._statement import check_specification
from citeweave.optimization.auditing._structure import audit_structure
from citeweave.optimization.auditing._variables import audit_signs

__all__ = ["audit", "audit_signs", "audit_structure", "check_specification", "parameters_of"]
