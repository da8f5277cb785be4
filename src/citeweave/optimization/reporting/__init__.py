"""What a planner reads and keeps: the answer, the tables, and the model in mathematics."""

from citeweave.optimization.reporting._concluding import conclude, failed

__all__ = ["conclude", "failed"]
