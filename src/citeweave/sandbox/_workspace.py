"""A run's private folder, and the janitor that clears up after it even if we are killed."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from citeweave.core.errors import InputError, SandboxError

Inputs = Mapping[str, Path | bytes]

# It remembers the last process group that it is told, and acts on "end" or when we are gone.
_JANITOR = """
trap '' HUP INT TERM
while read -r line && [ "$line" != end ]; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
rm -rf "$1" || { sleep 0.2; chmod -R u+rwx "$1"; rm -rf "$1"; }
"""


class Workspace:
    """Inputs lie outside scratch, where nothing can be written, and scratch has links to them."""

    def __init__(self, inputs: Inputs) -> None:
        try:
            self.root = Path(tempfile.mkdtemp(prefix="citeweave-sandbox-")).resolve()
        except OSError as error:
            raise _no_room(error) from error
        self.scratch = self.root / "scratch"
        self.given = self.root / "given"
        self.readable = [self.given]
        self.links: dict[str, Path] = {}
        self._janitor: subprocess.Popen[bytes] | None = None
        try:
            self._janitor = subprocess.Popen(
                ["/bin/sh", "-c", _JANITOR, "janitor", self.root],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env={"PATH": f"{os.defpath}:{os.environ.get('PATH', '')}"},
                start_new_session=True,
            )
            self._furnish(inputs)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise _no_room(error) from error
            raise

    def guard(self, group: int | None) -> None:
        """Names the process group to kill if we die."""
        self._tell(str(group or ""))

    def _is_untouched(self) -> bool:
        try:
            return {path.name: path.readlink() for path in self.scratch.iterdir()} == self.links
        except OSError:  # Something there is not a link.
            return False

    def reset(self) -> bool:
        """Puts scratch back as it began, and says whether it could. No job may be running."""
        if self._is_untouched():
            return True
        try:
            for path in list(self.scratch.iterdir()):
                if path.is_symlink() or not path.is_dir():
                    path.unlink()
                else:
                    shutil.rmtree(path)
            self._link()
        except (OSError, RecursionError):
            return False
        return True

    def close(self) -> None:
        if self._janitor and self._janitor.stdin and not self._janitor.stdin.closed:
            self._tell("end")
            self._janitor.stdin.close()
            self._janitor.wait()
        shutil.rmtree(self.root, ignore_errors=True)

    def _tell(self, line: str) -> None:
        if self._janitor and self._janitor.stdin:
            with suppress(BrokenPipeError):
                self._janitor.stdin.write(f"{line}\n".encode())

    def _furnish(self, inputs: Inputs) -> None:
        self.scratch.mkdir()
        inputs_folder = self.given / "inputs"
        inputs_folder.mkdir(parents=True)
        for name, content in _checked(inputs).items():
            place = inputs_folder / name
            place.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                place.write_bytes(content)
            else:
                place.symlink_to(content)
                self.readable.append(content)
        self.links = {path.name: path for path in inputs_folder.iterdir()}
        self._link()

    def _link(self) -> None:
        for name, target in self.links.items():
            (self.scratch / name).symlink_to(target)


def relative_name(name: str) -> PurePosixPath | None:
    """None unless the name stays within the folder that it starts from."""
    path = PurePosixPath(name)
    is_inside = path.parts and not path.is_absolute() and ".." not in path.parts
    return path if is_inside and "\0" not in name else None


def _checked(inputs: Inputs) -> dict[PurePosixPath, Path | bytes]:
    checked: dict[PurePosixPath, Path | bytes] = {}
    for name, content in inputs.items():
        path = relative_name(name)
        if path is None or path in checked:
            raise InputError(
                f"{name!r} cannot name an input. Give each a relative name of its own."
            )
        if not isinstance(content, bytes):
            content = Path(os.path.realpath(content))
            if not (os.access(content, os.R_OK) and (content.is_file() or content.is_dir())):
                raise InputError(f"{content} is not a readable file or folder. Check its path.")
        checked[path] = content
    for path in checked:
        # It would be written through a link, into the user's own folder.
        if any(folder in checked for folder in path.parents):
            raise InputError(f"The input {path} lies within another input. Rename one of them.")
    return checked


def _no_room(error: OSError) -> SandboxError:
    return SandboxError(
        f"The sandbox's folder cannot be prepared: {error}. Set TMPDIR to a folder with free space."
    )
