"""Text that LaTeX and BibTeX show as it is."""

import re

_SPECIAL = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # BibTeX counts even escaped braces, so one alone would swallow the rest of the file.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}"}
)
# Two hyphens would become a dash, and two commas or apostrophes a quotation mark.
_LIGATURE = re.compile(r"([-,'])(?=\1)")
# pdfLaTeX reads accented letters, but not these, whose macros need no package.
_MATHS = re.compile("[ΓΔΘΛΞΠΣΥΦΨΩα-ξπ-ω′↔↕↦⇌⇐⇒⇔∀∂∃∆∇∈∉∏∑−∓∗∘∙√∝∞∠∣∥∧∨∩∪∫∼≃≅≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⊙⊥⋅⋆⋯]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def escape(text: str) -> str:
    r"""
    >>> print(escape(r"50% of \x ≤ y"))
    50\% of \textbackslash{}x {\ensuremath{\leq}} y
    """
    text = _CONTROLS.sub(" ", text).translate(_SPECIAL)
    return _MATHS.sub(lambda found: f"{{{macro_for(found[0])}}}", _LIGATURE.sub(r"\1{}", text))


def macro_for(char: str) -> str:
    """The character itself when none is known."""
    from pylatexenc.latexencode import unicode_to_latex

    macro: str = unicode_to_latex(char, unknown_char_warning=False)
    return macro
