from citeweave.optimization.building._mending.draft import Draft

__all__ = ["Draft", "allow_booleans", "mend"]


def mend(program: str, tables: list[str], parameters: list[str]) -> Draft:
    draft = Draft(program)
    draft.tree()
    return draft


def allow_booleans(draft: Draft) -> None:
    pass
