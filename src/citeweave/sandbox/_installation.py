"""The parts of this Python installation that a program may read, and its environment.

Never a whole prefix, which may be /usr, a home folder or the user's project.
"""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path

INSIDE = Path(__file__).resolve().parent / "_inside"

_SYSTEM = (
    "/lib64",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/usr/lib/locale",
    "/usr/share/zoneinfo",
    "/dev/urandom",
)
_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "LOKY_MAX_CPU_COUNT",
)


@cache
def import_path() -> list[str]:
    """The standard library and installed packages, but no folder that a .pth file points to."""
    library = sysconfig.get_path("stdlib")
    compiled = sysconfig.get_path("platstdlib", vars={"platbase": sys.base_exec_prefix})
    packages = {*site.getsitepackages(), site.getusersitepackages()}
    installed = [
        entry
        for entry in sys.path
        if entry in packages or Path(entry).name in ("site-packages", "dist-packages")
    ]
    folders = [library, compiled, f"{compiled}/lib-dynload", *installed]
    return [folder for folder in dict.fromkeys(folders) if Path(folder).is_absolute()]


@cache
def readable() -> list[Path]:
    paths = [Path(sys.prefix, "pyvenv.cfg"), INSIDE]
    paths += map(Path, (sys.executable, *import_path(), *_SYSTEM))
    folders = [Path(sys.base_prefix, "lib"), Path(sys.prefix, "lib"), Path("/usr/local/lib")]
    architecture = sysconfig.get_config_var("MULTIARCH") or f"{os.uname().machine}-linux-gnu"
    if Path("/usr/lib", architecture).is_dir():
        paths += [Path("/usr/lib", architecture), Path("/lib", architecture)]
    elif not Path("/usr/lib64").is_dir() and sys.platform == "linux":
        folders += [Path("/lib"), Path("/usr/lib")]
    for folder in dict.fromkeys(folders):
        if (folder.parent / "conda-meta").is_dir():
            paths.append(folder)
        else:
            paths += [*folder.glob("*.so"), *folder.glob("*.so.*"), *folder.glob("*.dylib")]
    return [path for path in dict.fromkeys(paths) if os.access(path, os.F_OK)]


def environment(scratch: Path) -> dict[str, str]:
    return {
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "PATH": str(Path(sys.executable).parent),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONNOUSERSITE": "1",
        # Without /proc, the loader has no other way to find libraries beside the interpreter.
        "LD_ORIGIN_PATH": str(Path(sys.executable).resolve().parent),
        # These allocators otherwise reserve far more than they use.
        "MALLOC_ARENA_MAX": "2",
        "ARROW_DEFAULT_MEMORY_POOL": "system",
        **dict.fromkeys(_THREAD_SETTINGS, "1"),
    }
