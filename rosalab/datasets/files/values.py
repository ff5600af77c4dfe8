"""The values of one column, as numbers or as labels."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice

import numpy as np

from ..._core.checks import Array
from ..dataset import first_few
from . import cells
from .cells import Column
from .wishes import Wishes

_COMPACT_DATE = re.compile(r"[12]\d{3}[01]\d[0-3]\d")
_YEAR_FIRST = re.compile(r"^(\d{4})[-/.M](\d\d?)(?:[-/.](\d\d?))?")


@dataclass
class Notation:
    """How the file writes its values."""

    wishes: Wishes
    usual_decimal: str | None  # as the whole file suggests
    trust_points: bool  # whether 1.234 with no other clue is a little over one
    units: dict[str, str | None] = field(default_factory=dict)  # by column, as they are met


def mark_gaps(columns: list[Column], wishes: Wishes, trust_points: bool) -> Notation:
    seen = {mark for column in columns for mark in cells.decimal_marks(column.cells[:100])}
    notation = Notation(wishes, seen.pop() if len(seen) == 1 else None, trust_points)
    marks = cells.MISSING | {str(mark).strip().lower() for mark in wishes.missing}
    for column in columns:
        column.gaps = _gaps(column, marks, wishes.decimal or notation.usual_decimal or ".")
    return notation


def _gaps(column: Column, marks: set[str], decimal: str) -> Array:
    distinct = set(column.cells)
    absent = {cell for cell in distinct if cell.lower() in marks}
    if codes := {cells.number(mark, ".") for mark in marks} - {None}:  # such as -999
        absent |= {cell for cell in distinct if cells.number(cell, decimal) in codes}
    dashes = {cell for cell in distinct if cell.lower() in cells.MISSING_NUMBER}
    if dashes and (rest := distinct - absent - dashes) and all(map(cells.is_amount, rest)):
        absent |= dashes
    return np.array([cell in absent for cell in column.cells])


def convert(column: Column, notation: Notation, notes: list[str], is_target: bool = False) -> Array:
    """The values of a column with no gaps: years, truths, numbers or labels."""
    wishes = notation.wishes
    if not column.cells:
        return np.empty(0)
    # Declared categories that are numbers stay numbers as a target, and are still classes.
    is_nominal = column.is_nominal and not wishes.like
    if is_nominal and not (is_target and all(map(cells.is_number, set(column.cells)))):
        return as_labels(column, wishes, notes)
    if not column.is_categorical:
        if column.is_kept and holds_dates(column):
            notes.append(f"In {column.name!r}, dates became years with a fraction.")
            notation.units[column.name] = "dates"
            return as_years(column)
        if all(cell.lower() in cells.TRUTH for cell in column.cells):
            return np.array([cells.TRUTH[cell.lower()] for cell in column.cells])
        if wishes.like or is_target and wishes.kind == "quantity" or holds_numbers(column):
            return as_numbers(column, notation, notes, is_target)
    return as_labels(column, wishes, notes)


def unquote_numbers(column: Column) -> Column:
    """Some programs put every number in single quotes."""
    if all(cells.is_verbatim(c) and cells.is_amount(cells.unquoted(c)) for c in column.cells):
        return replace(column, cells=list(map(cells.unquoted, column.cells)))
    return column


def holds_numbers(column: Column) -> bool:
    """Whether a column with no gaps is numeric, but for a few stray words."""
    distinct = set(column.cells)
    words = {cell for cell in distinct if not cells.is_amount(cell)}
    if not words and len(distinct) > 1 and _are_numbered_labels(distinct):
        return False
    if not words or words == distinct:
        return not words
    count, n = sum(cell in words for cell in column.cells), len(column.cells)
    return count <= max(1, n / 5) or len(words) <= 5 and len(distinct - words) > 10


def holds_dates(column: Column) -> bool:
    if "date" in column.name.lower() and all(map(_COMPACT_DATE.fullmatch, column.cells)):
        return True
    return sum(map(cells.is_date, column.cells)) > len(column.cells) / 2


def as_numbers(column: Column, notation: Notation, notes: list[str], is_target: bool) -> Array:
    """Integers if all were written so, and otherwise floats."""
    parts = {cell: cells.split_unit(cell) for cell in dict.fromkeys(column.cells)}
    units = Counter(parts[cell][1] for cell in column.cells)
    unit = units.most_common(1)[0][0]
    is_stored = isinstance(column.cells[0], cells.Stored)  # then 0.1 may have been shown as 10%
    notation.units[column.name] = unit or (None if is_stored else "")
    whole = all(cell.removeprefix("-").isdecimal() for cell in parts)
    if whole and all(abs(int(cell)) < 2**63 for cell in parts):
        return np.array([int(cell) for cell in column.cells])
    if words := [cell for cell in parts if not cells.is_amount(cell)]:
        raise _stray(column, words, notation.wishes, is_target)
    decimal = _decimal_mark(column, [bare for bare, _ in parts.values()], notation)
    values, strays = {}, []
    for cell, (bare, its_unit) in parts.items():
        value = cells.number(bare, decimal)
        if value is None or its_unit != unit:
            strays.append(cell)
        else:
            values[cell] = value / 100 if unit == "%" else value
    if strays:
        raise _stray(column, strays, notation.wishes, is_target)
    if unit:
        change = "percentages became fractions" if unit == "%" else f"left out the unit {unit!r}"
        notes.append(f"In {column.name!r}, {change}.")
    if not notation.wishes.decimal:
        group = "," if decimal == "." else "."
        grouped = (cell for cell in parts if group in cell and not isinstance(cell, cells.Stored))
        if example := next(grouped, None):
            notes.append(f"In {column.name!r}, read {example} as {values[example]:.15g}.")
    return np.array([values[cell] for cell in column.cells])


def as_labels(column: Column, wishes: Wishes, notes: list[str]) -> Array:
    """Text. Labels that differ in case or spaces take their commonest spelling."""
    commonest: dict[str, str] = {}
    labels, changes = {}, []
    for cell, _ in Counter(column.cells).most_common():
        labels[cell] = cells.unquoted(cell)
        if not column.is_kept and not cells.is_verbatim(cell):
            labels[cell] = commonest.setdefault(cells.folded(cell), cells.tidied(cell))
            changes += [f"{cell!r} as {labels[cell]!r}"] if labels[cell] != cell else []
    if changes:
        advice = wishes.plus("keep", column.name)
        notes.append(f"In {column.name!r}, read {first_few(changes)}. {advice} keeps them apart.")
    longest = max(map(len, labels.values()))  # numpy gives every label the room of the longest
    return np.array([labels[cell] for cell in column.cells], str if longest < 100 else object)


def as_years(column: Column) -> Array:
    years = []
    for cell in column.cells:
        try:
            day = _YEAR_FIRST.sub(lambda m: f"{m[1]}-{m[2]:0>2}-{m[3] or 1:0>2}", cell)
            moment = datetime.fromisoformat(day).replace(tzinfo=None)
            start, end = datetime(moment.year, 1, 1), datetime(moment.year + 1, 1, 1)
        except ValueError:
            raise ValueError(
                f"{column.quote(cell)}. To keep dates, write them year "
                "first, as in 2024-01-31, so that day and month cannot be confused."
            ) from None
        years.append(moment.year + (moment - start) / (end - start))
    return np.array(years)


def _are_numbered_labels(distinct: set[str]) -> bool:
    """Such as "1 low" and "2 high", whose words are no units."""
    endings = {cells.split_unit(cell)[1] for cell in distinct}
    return len(endings) == len(distinct) and all(map(str.isalpha, endings))


def _decimal_mark(column: Column, numbers: list[str], notation: Notation) -> str:
    if notation.wishes.decimal:
        return notation.wishes.decimal
    if marks := Counter(islice(cells.decimal_marks(numbers), 50)):
        return marks.most_common(1)[0][0]
    if notation.usual_decimal:
        return notation.usual_decimal
    for cell in column.cells:
        doubtful = "," in cell or "." in cell and not notation.trust_points
        if doubtful and not isinstance(cell, cells.Stored):
            bare, _ = cells.split_unit(cell)
            raise ValueError(
                f"{column.quote(cell)}, which is ambiguous. Pass "
                f'decimal="." to read {cells.number(bare, "."):g}, or '
                f'decimal="," to read {cells.number(bare, ","):g}.'
            )
    return "."


def _stray(column: Column, strays: list[str], wishes: Wishes, is_target: bool) -> ValueError:
    """The likeliest remedy comes first, and each can be pasted as it stands."""
    remedies = []
    if len(repr(strays)) < 500:
        remedies.append(f"{wishes.plus('missing', *strays)} if that marks a gap")
    if not wishes.like and not (is_target and wishes.kind == "quantity"):
        are_few = len(set(column.cells)) <= min(10, len(column.cells) / 3)  # as in 0, 1, 2 and 3+
        remedy = f"{wishes.plus('categories', column.name)} if the column holds categories"
        remedies.insert(0 if are_few else 1, remedy)
    if not wishes.like and not is_target:
        remedies.append(wishes.plus("drop", column.name))
    return ValueError(
        f"{column.quote(strays[0])}, which is not a number like the others "
        f"{'in the training data' if wishes.like else 'there'}. "
        + ", or pass ".join(["Correct that cell", *remedies][:2])
        + "".join(f", or {remedy}" for remedy in remedies[1:])
        + "."
    )
