"""The settings of a chat model, and the address of its server."""

import os
import ssl
from dataclasses import dataclass, field
from typing import Any, Literal, Self
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from citeweave.core.errors import InputError, ModelError
from citeweave.core.secrets import remember

_PREFIX = "CITEWEAVE_MODEL_"
_HOSTED = "https://api.openai.com/v1"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ModelSettings(BaseModel):
    """Each field is also a variable: `timeout` is CITEWEAVE_MODEL_TIMEOUT."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    mode: Literal["auto", "tools", "schema", "prompted"] = "auto"
    timeout: float = Field(120, gt=0, le=86_400)
    """Seconds for one whole reply, retries included."""
    retries: int = Field(2, ge=0, le=10)
    context: int | None = Field(None, ge=512, le=10_000_000)
    """The context window in tokens. None asks the server."""
    steps: int = Field(40, ge=1)
    """Replies in one run."""
    tokens: int = Field(200_000, ge=1)
    """Tokens sent and received in one run."""

    @classmethod
    def from_environment(cls) -> Self:
        given = {name: _variable(_PREFIX + name.upper()) for name in cls.model_fields}
        try:
            return cls.model_validate({k: v.lower() for k, v in given.items() if v})
        except ValidationError as error:
            problems = [
                f"{_PREFIX}{str(each['loc'][0]).upper()} is {each['input']!r}. {each['msg']}."
                for each in error.errors()
            ]
        raise InputError(f"{' '.join(problems)} Correct it, or unset it for the default.")


@dataclass(frozen=True)
class Endpoint:
    given_url: str = field(default="", repr=False)
    key: str = field(default="", repr=False)

    @classmethod
    def chosen(cls, url: str | None, key: str | None) -> Self:
        if url is None:
            # The second is LangChain's name. Ignoring it would send a local user's text to OpenAI.
            url = _variable("OPENAI_BASE_URL") or _variable("OPENAI_API_BASE")
            key = key or _variable("OPENAI_API_KEY")
        key = (key or "").strip()
        remember(key)
        return cls(url, key)

    @property
    def url(self) -> str:
        """Without any login, since HTTP clients log addresses."""
        if not self.given_url:
            return _HOSTED
        if not _is_web_address(self.given_url):
            return "an unusable address"
        parts = urlsplit(self.given_url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"

    @property
    def is_openai(self) -> bool:
        return self.url == _HOSTED

    @property
    def http_options(self) -> dict[str, Any]:
        """For an HTTP client that talks to this address and no other."""
        parts = urlsplit(self.given_url or _HOSTED)
        options: dict[str, Any] = {"follow_redirects": False}
        if parts.username:
            options["auth"] = unquote(parts.username), unquote(parts.password or "")
        if parts.scheme == "http":
            # Trusts nobody, and spares each call the loading of certificates that it cannot use.
            options["verify"] = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            options["trust_env"] = parts.hostname not in _LOOPBACK  # No proxy for this machine.
        return options

    def check(self) -> None:
        if not self.given_url and not self.key:
            raise ModelError(
                "A chat model is named, but not where it runs. Set OPENAI_BASE_URL to your "
                "server's address, or OPENAI_API_KEY to use OpenAI."
            )
        if self.given_url and not _is_web_address(self.given_url):
            raise ModelError(
                "OPENAI_BASE_URL is not a plain web address. "
                "Write it like http://localhost:11434/v1, with any key in OPENAI_API_KEY."
            )
        if not (self.key.isascii() and self.key.isprintable()):
            raise ModelError("OPENAI_API_KEY holds characters that no key has. Copy it again.")


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    is_plain = (
        url.isprintable() and not parts.query and not parts.fragment and "@" not in parts.path
    )
    return has_host and is_plain and parts.scheme in ("http", "https")


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
