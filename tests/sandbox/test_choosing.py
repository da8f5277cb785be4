"""Which isolation is chosen, and how it fares with other installations and users."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest

import citeweave
from citeweave.api.health import _installation as checks
from citeweave.core.errors import InputError, SandboxError
from citeweave.sandbox import Sandbox, _backends, _choosing, _gate

NOBODY = 65534


@pytest.fixture(autouse=True)
def _untried(monkeypatch):
    monkeypatch.delenv("CITEWEAVE_SANDBOX", raising=False)
    monkeypatch.setattr(_choosing, "_faults", {})


@pytest.fixture
def broken_bwrap(tmp_path, monkeypatch):
    """Fails as it does in Docker, and notes each call."""
    program = tmp_path / "bwrap"
    program.write_text(f"#!/bin/sh\necho >> {tmp_path}/calls\necho 'bwrap: No permissions' >&2\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return tmp_path / "calls"


def python(source, program=sys.executable, settings=(), **options):
    path = os.pathsep.join([str(Path(citeweave.__file__).parents[1]), *sys.path])
    settings = {"PYTHONPATH": path, "PATH": os.environ["PATH"], **dict(settings)}
    command = [program, "-c", source]
    return subprocess.run(command, env=settings, capture_output=True, text=True, **options)


@pytest.mark.parametrize("isolated", ["landlock"], indirect=True)
def test_a_bwrap_that_fails_is_tried_once_and_passed_over(isolated, broken_bwrap):
    assert [Sandbox(allow_unisolated=True).isolation for _ in range(2)] == ["landlock"] * 2
    assert broken_bwrap.read_text() == "\n"


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_with_no_isolation_it_refuses_unless_allowed(broken_bwrap):
    _choosing._faults["landlock"] = "Landlock is not available"
    with pytest.raises(SandboxError, match=r"No permissions.*Landlock.*--allow-unisolated"):
        Sandbox()
    assert Sandbox(allow_unisolated=True).isolation == "none"
    ((status, detail, remedy),) = checks.sandbox(None)
    assert (status, "cannot be isolated" in detail, "Install" in remedy) == ("warn", True, True)


def test_a_kernel_that_cannot_let_a_call_go_on_is_refused_without_a_wait(isolated, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_SANDBOX", isolated.isolation)
    monkeypatch.setattr(_gate, "_CONTINUE", 1 << 30)  # Unknown here, as the true flag is to 5.4.
    with pytest.raises(SandboxError, match=r"needs Linux 5\.5"):
        Sandbox()


# Calls fail as they do on a kernel that lacks them, for this process and all that it starts.
LACKING = """
import errno, sys
from citeweave.sandbox import Sandbox, _backends, _seccomp as s, _syscalls
from citeweave.sandbox._inside import confining
calls = _backends.machine().numbers(_syscalls.SPECIAL) | {{"Landlock": 444}}
confining.drop_privileges(calls)
refusal = s._if_among((calls[{call!r}],), s._FAIL | errno.ENOSYS)
confining.add_filter(b"".join([s._step(s._LOAD, s._NUMBER), *refusal, s._end(s._ALLOW)]))
with (sandbox := Sandbox(allow_unisolated=True)).run("print(6 * 7)") as outcome:
    print(sandbox.isolation, outcome.stdout)
Sandbox()
"""


@pytest.mark.parametrize("isolated", ["landlock"], indirect=True)
@pytest.mark.parametrize("call", ["Landlock", "seccomp"])
def test_a_kernel_that_lacks_a_call_is_refused_unless_allowed(isolated, broken_bwrap, call):
    done = python(LACKING.format(call=call))
    assert done.stdout.split() == ["none", "42"], done.stderr
    assert f"landlock: {call} is not available" in done.stderr


def test_a_backend_that_hides_nothing_is_not_trusted(monkeypatch):
    idle = _backends.Backend("idle", lambda *_: [])
    monkeypatch.setitem(_backends.BY_PLATFORM, sys.platform, (idle,))
    with pytest.raises(SandboxError, match="hid nothing"):
        Sandbox()


@pytest.mark.parametrize("value", ["none", "off", "0"])
def test_the_setting_cannot_turn_isolation_off(monkeypatch, value):
    monkeypatch.setenv("CITEWEAVE_SANDBOX", value)
    with pytest.raises(InputError, match="never turns isolation off"):
        Sandbox(allow_unisolated=True)


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_naming_a_broken_backend_does_not_turn_isolation_off(broken_bwrap, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_SANDBOX", "bubblewrap")
    with pytest.raises(SandboxError, match="Unset CITEWEAVE_SANDBOX"):
        Sandbox(allow_unisolated=True)


def test_doctor_names_the_isolation(isolated, monkeypatch):
    monkeypatch.setenv("CITEWEAVE_SANDBOX", isolated.isolation)
    ((status, detail),) = checks.sandbox(None)
    assert (status, isolated.isolation in detail.lower()) == ("ok", True)


def test_doctor_says_that_macos_is_untested(monkeypatch):
    monkeypatch.setitem(_backends.BY_PLATFORM, sys.platform, (_backends.SEATBELT,))
    _choosing._faults["sandbox-exec"] = None
    ((status, detail, _),) = checks.sandbox(None)
    assert (status, "sandbox-exec, which is untested" in detail) == ("warn", True)


def test_the_macos_profile_denies_by_default_and_quotes_paths():
    profile = _backends.seatbelt_profile([Path('/in") (allow default) \\')], Path("/scratch"))
    assert profile.splitlines()[:2] == ["(version 1)", "(deny default)"]
    assert r'(subpath "/in\") (allow default) \\")' in profile
    assert [line for line in profile.splitlines() if "write" in line] == [
        '(allow file-read* file-write* (subpath "/scratch") (literal "/dev/null"))'
    ]
    assert "network" not in profile
    assert "mach-lookup" not in profile


def test_it_imports_without_unix_modules_and_refuses_on_windows():
    source = """
import os, select, signal, sys, psutil, subprocess, citeweave.core.errors
sys.modules.update(fcntl=None, resource=None)
del select.poll, signal.SIGKILL, os.killpg, os.O_NOFOLLOW, os.uname
from citeweave.sandbox import Sandbox
sys.platform = "win32"
Sandbox(allow_unisolated=True)
"""
    assert "SandboxError: Generated code cannot be isolated" in python(source).stderr


def test_a_project_that_is_its_own_environment_stays_hidden(isolated, tmp_path):
    project = tmp_path / "my project"
    venv.create(project, symlinks=True)
    (packages,) = project.glob("lib/*/site-packages")
    (packages / "installed.py").touch()
    (packages / "editable.pth").write_text(str(project / "src"))
    (project / "src").mkdir()
    private = [project / name for name in (".env", "lib/notes", "bin/deploy", "src/mine.py")]
    for path in private:
        path.touch()
    script = (
        f"import installed\nfor path in {list(map(str, private))}:\n"
        "    try: open(path); print(path)\n    except OSError: print('hidden')"
    )
    source = (
        "import mine\nfrom citeweave.sandbox import *\n"
        f"with Sandbox().run({script!r}) as outcome: print(outcome.stdout, outcome.stderr)"
    )
    done = python(source, project / "bin/python", {"CITEWEAVE_SANDBOX": isolated.isolation})
    assert done.stdout.split() == ["hidden"] * 4, done.stderr


AS_A_USER = """
import json, os
from citeweave.sandbox import *
secret = os.environ["TMPDIR"] + "/secret"
open(secret, "w").close()
for script in (
    "import os, time\\nfor _ in range(3): os.fork() or time.sleep(20)",
    "import os, time\\nfor _ in range(20): os.fork() or time.sleep(20)",
    f"open({secret!r})",
    "import os; os.mkdir('shut', 0o300); open('shut/file', 'w')",
    "import tempfile, time\\nkept = [tempfile.TemporaryFile() for _ in range(3)]\\n"
    "for file in kept: file.truncate(MIB)\\ntime.sleep(20)".replace("MIB", str(MIB)),
):
    with Sandbox().run(script, limits=Limits(processes=4, file_bytes=MIB)) as outcome:
        print(json.dumps(outcome.status))
"""


def test_it_works_for_a_user_who_is_not_root(isolated):
    identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        settings = {"TMPDIR": folder, "CITEWEAVE_SANDBOX": isolated.isolation}
        for program in (sys.executable, "/usr/bin/python3"):
            try:
                done = python(AS_A_USER, program, settings, cwd=folder, **identity)
            except OSError:
                continue
            if "ModuleNotFoundError" not in done.stderr and "ImportError" not in done.stderr:
                break
        else:
            pytest.skip("no Python that has our packages is open to other users")
        statuses = list(map(json.loads, done.stdout.split()))
        assert statuses == ["ok", "processes", "error", "output", "output"], done.stderr
        assert [path.name for path in Path(folder).iterdir()] == ["secret"]
