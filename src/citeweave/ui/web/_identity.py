"""Who is asking: a browser known by its cookie, or someone who has signed in."""

import hashlib
import re
import secrets
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from citeweave.core.errors import InputError
from citeweave.ui.web._users import Users

BROWSER_COOKIE = "citeweave_browser"
LOGIN_COOKIE = "citeweave_login"
BROWSER_SECONDS = 400 * 86_400  # The longest that browsers allow. Each visit renews it.
LOGIN_SECONDS = 14 * 86_400
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_TRIES_A_MINUTE = 5


@dataclass(frozen=True)
class Visitor:
    owner: str
    """Names their conversations and folders. The cookie cannot be worked out from it."""
    name: str | None = None
    """The login, if there is one."""


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def browser_token(cookies: Mapping[str, str]) -> str | None:
    token = cookies.get(BROWSER_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def browser_visitor(token: str) -> Visitor:
    return Visitor(digest(f"browser {token}"))


class _Login(NamedTuple):
    name: str
    stamp: str | None
    ends: float


class Logins:
    """Who is signed in. It is kept in memory, so a restart signs everyone out."""

    def __init__(self, users: Users) -> None:
        self._users = users
        self._logins: dict[str, _Login] = {}
        self._failures: list[tuple[float, str, str]] = []
        self._lock = threading.Lock()

    def sign_in(self, name: str, password: str, address: str) -> str:
        """The token for the cookie. One check runs at a time, which bounds guessing and memory."""
        with self._lock:
            now = time.time()
            self._failures = [failure for failure in self._failures if failure[0] > now - 60]
            if sum(failure[1:] == (name, address) for failure in self._failures) >= _TRIES_A_MINUTE:
                raise InputError("Too many wrong passwords. Wait a minute, then try again.")
            if not self._users.accepts(name, password):
                self._failures.append((now, name, address))
                raise InputError("The name or the password is wrong. Try again.")
            for key, login in list(self._logins.items()):
                if login.ends < now:
                    self._logins.pop(key, None)
            token = new_token()
            self._logins[digest(token)] = _Login(name, self._users.stamp(name), now + LOGIN_SECONDS)
            return token

    def sign_out(self, cookies: Mapping[str, str]) -> None:
        self._logins.pop(digest(cookies.get(LOGIN_COOKIE, "")), None)

    def visitor(self, cookies: Mapping[str, str]) -> Visitor | None:
        login = self._logins.get(digest(cookies.get(LOGIN_COOKIE, "")))
        if login and login.ends > time.time() and login.stamp == self._users.stamp(login.name):
            return Visitor(digest(f"user {login.name}"), login.name)
        return None
