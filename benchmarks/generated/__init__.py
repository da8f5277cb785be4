"""A seeded imitation of a research field at any size: papers, citations, text and vectors."""

from benchmarks.generated.encoder import GeneratedEncoder, open_library
from benchmarks.generated.field import Field

__all__ = ["Field", "GeneratedEncoder", "open_library"]
