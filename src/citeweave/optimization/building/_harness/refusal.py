class RefusalError(Exception):
    """Why a program's model cannot be taken, and what to do about it."""

    def __init__(self, kind: str, message: str, component: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.component = component
        """The name in the program of the component at fault."""


def shorten(value: object, length: int = 160) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= length else f"{text[:length]}..."
