"""Numbers as people write them: 1,234.5, 1.234,5, $12, 5%, (30)."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD |EUR |GBP |CHF |(?<= )(?:USD|EUR|GBP|CHF|zł|kr))"
_DRESSED = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])?(?P<before>{_CURRENCY})? ?(?P<inner>-)?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]{0,400}[0-9])?\.?)(?P<power>[eE][-+]?[0-9]{1,3})?"
    rf" ?(?P<after>%|{_CURRENCY})?(?P<last>-)?(?(open)\))"
)
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)
_DIGITS = {
    mark: re.compile(
        rf"(?:0|[1-9][0-9]*|[1-9][0-9]{{0,2}}([{group}' ])[0-9]{{3}}(?:\1[0-9]{{3}})*)?"
        rf"(?:[{mark}][0-9]*)?"
    )
    for mark, group in [(".", ","), (",", ".")]
}
_SIGNS = str.maketrans("−–’", "--'")


class Written(NamedTuple):
    digits: str
    power: str = ""
    is_negative: bool = False
    unit: str = ""
    is_bracketed: bool = False

    @property
    def marks(self) -> set[str]:
        """The decimal marks under which it is a number."""
        return {mark for mark, form in _DIGITS.items() if form.fullmatch(self.digits)}

    def plain(self, mark: str) -> str:
        """As Python would write it."""
        text = "-" * self.is_negative
        if self.digits == "":
            return text + "inf"
        text += re.sub(rf"[^0-9{mark}]", "", self.digits).replace(",", ".") + self.power
        return str(Decimal(text).scaleb(-2)) if self.unit == "%" else text


def written(text: str) -> Written | None:
    if not text.isascii():
        wide = (unicodedata.normalize("NFKC", c) if c > "\uff00" else c for c in text)
        text = "".join(wide).translate(_SIGNS)
    if not (found := _DRESSED.fullmatch(text)):
        endless = _INFINITY.fullmatch(text)
        return Written("", is_negative=endless[1] == "-") if endless else None
    minuses = [found["open"], found["sign"] == "-", found["inner"], found["last"]]
    if sum(map(bool, minuses)) > 1 or (found["before"] and found["after"]):
        return None
    unit = (found["before"] or found["after"] or "").strip()
    number = Written(found["digits"], found["power"] or "", any(minuses), unit, bool(found["open"]))
    # (1,2) is a pair, whatever an accountant might mean by it.
    marks = number.marks - {","} if number.is_bracketed and not unit else number.marks
    return number if marks and not (number.is_bracketed and " " in number.digits) else None


def is_number(text: str) -> bool:
    return written(text) is not None


def decimal_marks(numbers: Iterable[Written]) -> set[str]:
    """The decimal marks under which all of them are numbers."""
    marks = {".", ","}
    for number in numbers:
        marks &= number.marks
    return marks
