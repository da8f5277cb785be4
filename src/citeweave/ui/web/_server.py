"""Listening on an address, and stopping cleanly."""

import errno
import ipaddress
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path

from starlette.types import ASGIApp

from citeweave.core.errors import InputError
from citeweave.ui.web._identity import Logins
from citeweave.ui.web._users import Users

# The usual port first, so that bookmarks keep working. 0 is any free one.
_PORTS = (*range(7860, 7880), 0)
_LOCAL_NAMES = ("localhost", "127.0.0.1", "[::1]")
_SECONDS_TO_DRAIN = 3


def serve(
    location: str | None,
    *,
    host: str,
    port: int | None,
    users: Path | None,
    proxy_host: str | None,
    allow_unisolated: bool = False,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until SIGINT or SIGTERM. `on_ready` gets the address once it answers."""
    logins = _logins(users, is_local=_is_loopback(host) and not proxy_host)
    name = f"[{host}]" if ":" in host else host
    hosts = {*_LOCAL_NAMES, name, (proxy_host or name).lower()} if _is_loopback(host) else None
    with _listen(host, port) as listener:
        seal_environment()
        from citeweave.ui.web._app import web_app

        shown = socket.gethostname() if host in ("0.0.0.0", "::") else name
        address = f"http://{shown}:{listener.getsockname()[1]}/"
        with web_app(location, hosts, logins, allow_unisolated) as (app, site):
            _run(app, listener, lambda: on_ready(address), site.jobs.stop_all)


def seal_environment() -> None:
    """Gradio takes sharing, telemetry and more from the environment, some of it on import."""
    for name in [name for name in os.environ if name.startswith("GRADIO_")]:
        del os.environ[name]
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # Even with analytics off, it would summarise its past events in pandas after each new one.
    os.environ["GRADIO_ANALYTICS_MAX_EVENTS"] = "1"
    os.environ["GRADIO_ANALYTICS_CACHE_FREQUENCY"] = str(2**62)


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _logins(file: Path | None, *, is_local: bool) -> Logins | None:
    if file is not None:
        users = Users(file)
        users.require_some()
        return Logins(users)
    if is_local:
        return None
    raise InputError(
        "Other machines could reach that address, so it needs a login. Make one with "
        "`citeweave ui --users users.json --add-user NAME`, then add `--users users.json`."
    )


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(
                    f"Cannot listen on {host}, port {candidate}: {error.strerror}. "
                    "Check --host and --port."
                ) from None
    raise InputError(f"Port {port} is taken. Choose another, or leave --port out for a free one.")


def _run(
    app: ASGIApp,
    listener: socket.socket,
    on_ready: Callable[[], None],
    wind_up: Callable[[], object],
) -> None:
    import uvicorn

    config = uvicorn.Config(
        app, log_level="warning", ws="none", timeout_graceful_shutdown=_SECONDS_TO_DRAIN
    )
    server = uvicorn.Server(config)
    # On a thread, it leaves the signals to us: work must stop before connections can close.
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        thread.start()
        while thread.is_alive() and not server.started:
            thread.join(0.02)
        if not server.started:
            raise InputError("The web server did not start. The lines above say why.")
        on_ready()
        while thread.is_alive():
            time.sleep(0.2)
    except KeyboardInterrupt:
        pass
    finally:
        signal.signal(signal.SIGTERM, earlier)
        wind_up()
        server.should_exit = True
        thread.join()
