"""Tell the columns that name a row from those that measure it."""

import re

from .cells import Column, is_amount, is_date, is_verbatim

_MOST_CATEGORIES = 50
_SURELY = re.compile(r"(.* )?(id|uuid|identifier)( .*)?|row ?names?|unnamed 0( \d+)?|level 0")
_DATES = re.compile(r"(.* )?(date|datetime|timestamp)( .*)?")
_PERHAPS = re.compile(r"|index|idx|row|obs|case|n|name|(.* )?(no|nr|num|number|code|key)")


def names_an_identifier(heading: str) -> bool:
    return any(pattern.fullmatch(_words(heading)) for pattern in (_SURELY, _PERHAPS, _DATES))


def why_no_feature(column: Column, is_first: bool) -> str | None:
    """The reason to leave out a column, given without its gaps."""
    distinct, n = set(column.cells), len(column.cells)
    numbers = {cell for cell in distinct if is_amount(cell)}
    if sum(map(is_date, distinct - numbers)) > len(distinct) / 2:
        return "it holds dates or times"
    whole = all(cell.removesuffix(".0").isdecimal() for cell in numbers)
    if column.heading is None:
        if is_first and n >= 5 and counts_rows(column):
            return "it numbers the rows"
    elif whole and not is_verbatim(column.heading):
        words = _words(column.heading)
        if _SURELY.fullmatch(words):
            return "it is an identifier"
        if _DATES.fullmatch(words) and numbers and min(map(len, numbers)) >= 5:
            return "it holds dates or times"  # such as 20240131, or a spreadsheet's 45322
        leads = is_first and words != "n" and _hardly_repeats(column)  # n may be a sample's size
        if _PERHAPS.fullmatch(words) and (leads or counts_rows(column)):
            return "it names or numbers the rows"
    texts = [cell for cell in column.cells if cell not in numbers]
    if not numbers or len(texts) > max(n / 5, 1) and len(set(texts)) > min(n / 5, 5):
        if len(distinct) == n > 2 or len(distinct) > max(10, n / 2):
            return "it holds names or free text"
        if len(distinct) > _MOST_CATEGORIES:
            return f"it has {len(distinct):,} categories, more than {_MOST_CATEGORIES}"
    return None


def might_be_identifier(column: Column, is_first: bool) -> bool:
    if len(column.cells) < 20 or _words(column.name) in ("year", "day", "time", "t", "x"):
        return False
    whole = all(map(str.isdecimal, column.cells))
    return whole and (is_first and _hardly_repeats(column) or counts_rows(column))


def counts_rows(column: Column) -> bool:
    return any(
        all(cell == str(i) for i, cell in enumerate(column.cells, start)) for start in (0, 1)
    )


def _hardly_repeats(column: Column) -> bool:
    """A long code may come back now and then, as a patient's number does."""
    share = 0.9 if min(map(len, column.cells), default=0) >= 5 else 1
    return len(set(column.cells)) >= share * len(column.cells)


def _words(heading: str) -> str:
    """PassengerId, passenger_id and Passenger.ID all become passenger id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()
