"""Numbers as people write them, with the precision that they were written in."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from honeygrid.errors import InputError

LARGEST = 1e12
FLOAT_NOISE = 1e-9
DecimalMark = Literal[".", ",", "either"] | None

_SPELLING = str.maketrans("−–—‐⁄", "----/", "≈=")
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.ASCII)
_FRACTION = re.compile(r"([-+]?)(?:(\d+) )?(\d*\.?\d+) ?/ ?(\d*\.?\d+)", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", re.ASCII)
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)  # 1,250: decimals or thousands


class Numeral(NamedTuple):
    value: float
    decimals: int | None  # None for a fraction, which is exact

    def matches(self, value: float) -> bool:
        """Whether `value` rounds to this. A half may go either way."""
        leeway = 0 if self.decimals is None else 10.0**-self.decimals / 2
        return abs(self.value - value) <= leeway + FLOAT_NOISE * abs(value) + 1e-14

    def equals(self, value: float) -> bool:
        return Numeral(self.value, None).matches(value)

    def to_at_least(self, decimals: int) -> "Numeral":
        if self.decimals is None:
            return self
        return self._replace(decimals=max(self.decimals, decimals))


def read_numeral(text: str, mark: DecimalMark = "either") -> Numeral:
    """Read 2.25, 2,25, −9/4 or 2¼.

    Only 1,250 and 1.250 need `mark`, the decimal mark of their neighbours. Alone, both are 1¼.
    """
    word = _with_point(_tidy(text), mark)
    if _PLAIN.fullmatch(word):
        numeral = Numeral(float(word), min(max(-int(Decimal(word).as_tuple().exponent), 0), 15))
    elif (parts := _FRACTION.fullmatch(word)) and float(parts[4]):
        size = float(parts[2] or 0) + float(parts[3]) / float(parts[4])
        numeral = Numeral(-size if parts[1] == "-" else size, None)
    else:
        raise InputError(f"{text[:40]!r} is not a number. Write it like 2, -0.5 or 1/4.")
    if abs(numeral.value) > LARGEST:
        raise InputError(f"{text[:40]!r} is too large: the limit is {LARGEST:,.0f}.")
    return numeral


def is_numeral(text: str) -> bool:
    try:
        read_numeral(text)
    except InputError:
        return False
    return True


def decimal_mark(cells: Iterable[str]) -> DecimalMark:
    """The one decimal mark that these cells leave no doubt about, if there is one."""
    clear = (word for word in map(_tidy, cells) if not _EITHER.fullmatch(word))
    found = (re.search(r"([.,])\d+(e.*)?$", word) for word in clear)
    marks = {match[1] for match in found if match and match.string.count(match[1]) == 1}
    return "," if marks == {","} else "." if marks == {"."} else None


def _tidy(text: str) -> str:
    if len(text) > 60:
        return ""
    word = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text))
    return re.sub(r"^([-+]) +", r"\1", word.translate(_SPELLING).strip()).lower()


def _with_point(word: str, mark: DecimalMark) -> str:
    if _EITHER.fullmatch(word):
        if mark == "." and "," in word:
            return word.replace(",", "")
        if mark != "," and "." in word:
            return word
        if mark in (",", "either") and "," in word:
            return word.replace(",", ".")
        raise InputError(
            f"{word!r} could be decimals or thousands. Write {word}0 for the one, "
            f"or {re.sub('[.,]', '', word)} for the other."
        )
    if grouped := _GROUPED.fullmatch(word):
        word = word.replace(grouped[1], "")
    return word.replace(",", ".")
