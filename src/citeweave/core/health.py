"""What `doctor` reports."""

from typing import Literal

from pydantic import BaseModel, computed_field, field_validator

from citeweave.core.markdown import Displayable, escape, message
from citeweave.core.secrets import redact
from citeweave.core.text import counted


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
                lines.append(f"  - {message(check.remedy)}")
        failures, warnings = len(self.having("fail")), len(self.having("warn"))
        summary = f"{counted(failures, 'failure')} and {counted(warnings, 'warning')}."
        return "\n".join([*lines, "", summary])
