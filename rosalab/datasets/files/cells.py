"""Rows and columns of cells, and what one cell means: a number, a gap, a date or a word."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

from ..._core.checks import Array


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet shows it, from 1
    cells: list[str]


@dataclass(eq=False)
class Column:
    name: str
    heading: str | None  # as the file has it; None if there is no header
    cells: list[str]
    lines: list[int]
    line_word: str = "line"  # a data frame has rows, counted from 0
    gaps: Array = None  # type: ignore[assignment]  # true for each missing value, once marked
    is_kept: bool = False  # named in keep=
    is_categorical: bool = False  # named in categories=
    is_nominal: bool = False  # its source declares it to hold categories

    def quote(self, cell: str) -> str:
        line = self.lines[self.cells.index(cell)]
        return f"{self.line_word.title()} {line} has {cell[:60]!r} in {self.name!r}"

    def rows(self, chosen: Array) -> Self:
        if chosen.all():
            return self
        flags = chosen.tolist()
        cells, lines = [*compress(self.cells, flags)], [*compress(self.lines, flags)]
        return replace(self, cells=cells, lines=lines, gaps=self.gaps[chosen])


class Stored(str):
    """A number that the file stored as a number, so that its point is surely a decimal point."""


MISSING = {"", "na", "n/a", "n.a.", "nan", "?", ".", "null", "<na>", "#n/a", "#div/0!", "#value!"}
MISSING_NUMBER = {"-", "--", "–", "—", "none"}  # among words, these can be categories
TRUTH = {"true": True, "false": False}

_SPELLINGS = str.maketrans("−–\u00a0\u202f\u2009’－．０１２３４５６７８９", "--   '-.0123456789")
_NUMBER = {
    decimal: re.compile(
        rf"[+-]?(([0-9]+|[1-9][0-9]{{0,2}}(([{group} '][0-9]{{3}})+|(,[0-9]{{2}})+,[0-9]{{3}}))"
        rf"([{decimal}][0-9]*(?<!,))?|[{decimal}][0-9]+)([eE][+-]?[0-9]+)?"
    )
    for decimal, group in (".,", ",.")
}
_PLAIN = re.compile(r"-?[0-9]{1,99}(\.[0-9]+)?")  # most cells, and quick to check
_AS_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_UNIT = re.compile(r"^([+-]?)([$€£¥])\s?|\s?([%$€£¥]|°[CF]?)$|(?<=\d)\s([^\W\d]{1,8})$")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}|"
    rf"{_MONTH}[- ]\d\d?,?[- ]\d{{4}})"
    r"([ T]\d.*)?|[12]\d{3}[-/M](0[1-9]|1[0-2])|\d\d?:\d\d(:\d\d)?( ?[ap]m)?",
    re.IGNORECASE,
)


def number(cell: str, decimal: str) -> float | None:
    """The finite number in a cell, if `decimal` is the decimal mark."""
    decimal = "." if isinstance(cell, Stored) else decimal
    if decimal == "." and _PLAIN.fullmatch(cell):
        return float(cell)
    text = cell if cell.isascii() else cell.translate(_SPELLINGS)
    if not _NUMBER[decimal].fullmatch(text):
        return None
    value = float(text.translate(_AS_PYTHON[decimal]))
    return value if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def split_unit(cell: str) -> tuple[str, str]:
    """("-5", "$") for "-$5", and ("12", "kg") for "12 kg". Other cells have the unit ""."""
    starts_and_ends_in_digits = cell.lstrip("+-")[:1].isdigit() and cell[-1].isdigit()
    if not starts_and_ends_in_digits and not cell[:1].isalpha() and (found := _UNIT.search(cell)):
        sign, *units = found.groups("")
        if is_number(bare := sign + cell[: found.start()] + cell[found.end() :]):
            return bare, "".join(units)
    return cell, ""


def is_amount(cell: str) -> bool:
    """A number, with or without a unit."""
    return bool(_PLAIN.fullmatch(cell) or is_number(cell) or split_unit(cell)[1])


def is_word(cell: str) -> bool:
    text = cell.lower()
    return text not in MISSING and text not in MISSING_NUMBER and not is_amount(cell)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def decimal_marks(cells: Iterable[str]) -> Iterator[str]:
    """The decimal mark of each cell that allows only one: "7,4" does, "1,234" and "7" do not."""
    for cell in cells:
        if ("." in cell or "," in cell) and not isinstance(cell, Stored):
            bare, _ = split_unit(cell)
            fitting = [mark for mark in ".," if number(bare, mark) is not None]
            if len(fitting) == 1:
                yield fitting[0]


def is_verbatim(cell: str) -> bool:
    """Single quotes protect text: '007' and 'NA' are labels, to be taken letter for letter."""
    return len(cell) >= 2 and cell[0] == cell[-1] == "'"


def unquoted(cell: str) -> str:
    return cell[1:-1] if is_verbatim(cell) else cell


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(text: str) -> str:
    """One spelling for texts that differ only in letter case, spaces or a final full stop."""
    return unicodedata.normalize("NFKC", tidied(text)).casefold().removesuffix(".")
