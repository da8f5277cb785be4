"""What LaTeX prints for a character that its font lacks. pdfLaTeX would otherwise stop."""

import re
import unicodedata

from citeweave.export import tex

FONTS = r"""
% \standin{character}{its number}{what to print if no font has it}
\newcommand\codepoint[1]{\hskip0pt plus1pt{\fboxsep=.5pt\fbox{\tiny#1}}\hskip0pt plus1pt\relax}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  \newcommand\standin[3]{\ifcsname u8:\detokenize{#1}\endcsname\else
    \expandafter\protected\expandafter\def\csname standin#2\endcsname{#3}%
    \DeclareUnicodeCharacter{#2}{\csname standin#2\endcsname}\fi}
\else
  \usepackage{fontspec}
  \let\otherscripts\relax \let\eastasian\relax
  \newcommand\tryfont[2]{\ifx#1\relax\IfFontExistsTF{#2}{\newfontfamily#1{#2}}{}\fi}
  \tryfont\otherscripts{DejaVu Serif} \tryfont\otherscripts{Times New Roman}
  \tryfont\eastasian{Noto Serif CJK SC} \tryfont\eastasian{Droid Sans Fallback}
  \tryfont\eastasian{Songti SC} \tryfont\eastasian{SimSun}
  \newcommand\anyfont[2]{\iffontchar\font"#1 \symbol{"#1}\else
    {\otherscripts\iffontchar\font"#1 \symbol{"#1}\else
    \eastasian\iffontchar\font"#1 \symbol{"#1}\hskip0pt plus1pt\else\rmfamily#2\fi\fi}\fi}
  \newcommand\standin[3]{\iffontchar\font"#2 \else\catcode"#2=\active
    \begingroup\lccode`\~="#2 \lowercase{\endgroup\protected\def~}{\anyfont{#2}{#3}}\fi}
  \normalfont
\fi
""".strip()
"""For a preamble that has loaded iftex."""

_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0308\u030c", "`'^~=u\"v", strict=True))
# The other macros in pylatexenc's table work only in maths, or only with a package.
_USABLE = re.compile(r"\{?(?:\\ensuremath\{.*|[\w'.=-]+)\}?", re.ASCII)
_MATHS_ALPHABETS = 0x1D400  # TeX's fonts have only some of these letters.


def declarations(text: str) -> str:
    r"""A `\standin` line, as `FONTS` defines it, for each unusual character in `text`."""
    unusual = sorted(char for char in set(text) if not char.isascii())
    return "\n".join(rf"\standin{{{c}}}{{{ord(c):04X}}}{{{_stand_in(c)}}}" for c in unusual)


def _stand_in(char: str) -> str:
    kind = unicodedata.category(char)
    if kind in ("Mn", "Me", "Cf"):
        return ""
    if kind.startswith("Z"):
        return r"\space"
    number = rf"\codepoint{{{ord(char):04X}}}"
    if ord(char) < _MATHS_ALPHABETS and _USABLE.fullmatch(macro := tex.macro_for(char)):
        for name in sorted(set(re.findall(r"\\[A-Za-z]+", macro)) - {r"\ensuremath"}):
            macro = rf"\ifdefined{name}{macro}\else{number}\fi"
        return macro
    return _plain(char) or number


def _plain(char: str) -> str:
    """A bold, wide or doubly accented letter as an ordinary one, with the accents that TeX has."""
    parts = unicodedata.normalize("NFKD", char)
    letters = "".join(part for part in parts if not unicodedata.combining(part))
    if not letters.isascii():
        return "" if tex.escape(letters) == letters else tex.escape(letters)
    plain = tex.escape(letters)
    for part in parts:
        if part in _ACCENTS and letters.isalpha():
            plain = rf"\{_ACCENTS[part]}{{{plain}}}"
        elif part == "\u0323":
            plain = rf"\d{{{plain}}}"
    return plain
