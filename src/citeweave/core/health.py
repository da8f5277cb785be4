"""What `doctor` reports."""

import re
from typing import Literal

from pydantic import BaseModel, computed_field, field_validator

from citeweave.core.markdown import Displayable, escape, message
from citeweave.core.secrets import redact
from citeweave.core.text import counted

_INSTALL = re.compile(r'(pip install "\.\[\w+\]")')


class Check(BaseModel):
    name: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    remedy: str | None = None

    @field_validator("detail", "remedy")
    @classmethod
    def _without_secrets(cls, text: str | None) -> str | None:
        return text and redact(text).encode(errors="replace").decode()


class Health(Displayable):
    checks: list[Check]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        """Whether no check failed. A warning is something that works less well than it could."""
        return not self.having("fail")

    def having(self, status: str) -> list[Check]:
        return [check for check in self.checks if check.status == status]

    def to_markdown(self) -> str:
        lines = []
        for check in self.checks:
            status = "ok" if check.status == "ok" else f"**{check.status.upper()}**"
            lines.append(f"- {status} · {escape(check.name)}: {message(check.detail)}")
            if check.remedy:
                lines.append(f"  - {_with_commands(check.remedy)}")
        failures, warnings = len(self.having("fail")), len(self.having("warn"))
        summary = f"{counted(failures, 'failure')} and {counted(warnings, 'warning')}."
        return "\n".join([*lines, "", summary])


def _with_commands(remedy: str) -> str:
    """Escaped brackets would spoil an install command that is copied from piped output."""
    parts = enumerate(_INSTALL.split(remedy))
    pieces = (f"`{part}`" if at % 2 else message(part) for at, part in parts)
    return " ".join(pieces).replace("` .", "`.").replace("` ,", "`,").strip()
