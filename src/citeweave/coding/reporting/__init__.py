"""What the user keeps of a search for a program, and the answer that they read."""

from citeweave.coding.reporting._concluding import conclude
from citeweave.coding.reporting._folder import check_destination

__all__ = ["check_destination", "conclude"]
