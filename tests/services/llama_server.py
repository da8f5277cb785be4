"""A real llama-server on loopback, with a small SmolLM2 model.

To run one by hand: python -m tests.services.llama_server --model 360M --port 8081
"""

import argparse
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from filelock import FileLock

from citeweave.core.settings import usable_cores
from tests.services.neo4j_server import CACHE, UnavailableError, free_port

SIZES = ("135M", "360M", "1.7B")
CONTEXT = 8192
_SECONDS_TO_START = 300


def model_name(size):
    return f"SmolLM2-{size}-Instruct"


def _program():
    if found := shutil.which("llama-server"):
        return found
    folder = CACHE / "llama.cpp"
    program = folder / "bin" / "llama-server"
    with FileLock(CACHE / "llama.cpp.lock"):
        if program.exists():
            return program
        if not shutil.which("micromamba"):
            raise UnavailableError("A real chat model needs llama-server or micromamba on PATH.")
        source = ["--override-channels", "-c", "conda-forge", "llama.cpp=*=cpu*"]
        install = subprocess.run(
            ["micromamba", "create", "-q", "-y", "-p", folder, *source],
            capture_output=True,
            text=True,
        )
        if install.returncode:
            shutil.rmtree(folder, ignore_errors=True)
            raise UnavailableError(f"llama.cpp could not be installed: {install.stderr[-600:]}")
    return program


def weights(size):
    from tests.services.gguf_file import convert

    file = CACHE / f"{model_name(size)}.gguf"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            try:
                convert(f"HuggingFaceTB/{model_name(size)}", file)
            except Exception as error:  # The hub's errors have no common root.
                raise UnavailableError(f"{model_name(size)} could not be had: {error}") from error
    return file


@contextmanager
def running(folder, size="135M", port=None, threads=1, template=None):
    """Yields the base URL. Threads wait for each other by spinning, so one is best when busy."""
    port = port or free_port()
    options = {
        "--model": weights(size),
        "--alias": model_name(size),
        "--host": "127.0.0.1",
        "--port": port,
        "--ctx-size": CONTEXT,
        "--parallel": 1,
        "--threads": threads,
        # conda-forge's build has no F16C, so half-precision attention is four times slower.
        "--cache-type-k": "f32",
        "--cache-type-v": "f32",
        "--flash-attn": "off",
    }
    if template:
        options["--chat-template-file"] = template
    command = [_program(), "--jinja", *(str(word) for pair in options.items() for word in pair)]
    log = folder / "llama-server.log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            _wait_until_ready(server, f"http://127.0.0.1:{port}/health", log)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def _wait_until_ready(server, health, log):
    end = time.monotonic() + _SECONDS_TO_START
    while time.monotonic() < end:
        time.sleep(0.2)
        if server.poll() is not None:
            break
        with suppress(httpx.TransportError):
            if httpx.get(health, trust_env=False).is_success:
                return
    raise UnavailableError(f"llama-server did not start: {log.read_text()[-600:]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--model", choices=SIZES, default=SIZES[0])
    parser.add_argument("--port", type=int)
    parser.add_argument("--threads", type=int, default=usable_cores())
    chosen = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), chosen.model, chosen.port, chosen.threads) as url,
    ):
        print(
            f"export OPENAI_BASE_URL={url} CITEWEAVE_MODEL={model_name(chosen.model)}", flush=True
        )
        signal.pause()


if __name__ == "__main__":
    try:
        main()
    except UnavailableError as error:
        raise SystemExit(str(error)) from None
