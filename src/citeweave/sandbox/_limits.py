"""What a sandboxed program may use."""

from dataclasses import dataclass

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 60
    wall_seconds: float = 120
    memory_bytes: int = 2048 * MIB
    processes: int = 1
    """Counting the program itself. Threads are limited apart."""
    output_bytes: int = 1 * MIB
    """Of standard output and standard error together."""
    file_bytes: int = 256 * MIB
    """Of everything in the scratch folder."""
