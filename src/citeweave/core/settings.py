"""Where things are kept, and the environment variables that change it."""

import os
from pathlib import Path

import platformdirs

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
NO_ENCODER = "none"


def data_folder() -> Path:
    """Holds the default library, and the runs of libraries that have no folder of their own."""
    chosen = os.environ.get("CITEWEAVE_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("citeweave", appauthor=False)


def default_library() -> str:
    return os.environ.get("CITEWEAVE_LIBRARY") or str(data_folder() / "library")


def encoder_name() -> str:
    return os.environ.get("CITEWEAVE_ENCODER") or DEFAULT_ENCODER


def cache_folder() -> Path:
    """Holds only what can be rebuilt: the sample, and the indexes of remote libraries."""
    chosen = os.environ.get("CITEWEAVE_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("citeweave", appauthor=False)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
