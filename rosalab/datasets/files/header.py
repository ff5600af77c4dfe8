"""Find the header: the row of words above the columns of numbers."""

from collections import Counter
from itertools import pairwise

from .cells import Row, folded, is_amount, is_word, number


def numeric_columns(rows: list[Row]) -> set[int]:
    """The columns that hold more numbers than words, judged well below any title."""
    sample = rows[len(rows) // 2 :][:60]
    balance: Counter[int] = Counter()
    words: Counter[tuple[int, str]] = Counter()
    for row in sample:
        for j, cell in enumerate(row.cells):
            if is_amount(cell):
                balance[j] += 2
            elif is_word(cell):
                balance[j] -= 1
                words[j, cell] += 1
    # A word that keeps coming back makes its column one of categories, such as 2, 4 and "more".
    categories = {j for (j, _), count in words.items() if count > max(3, len(sample) / 5)}
    return {j for j, surplus in balance.items() if surplus > 0} - categories


def numbers_and_words(row: Row, numeric: set[int]) -> tuple[int, int]:
    """How many of each the row has where numbers belong."""
    cells = [cell for j, cell in enumerate(row.cells) if j in numeric]
    return sum(map(is_amount, cells)), sum(map(is_word, cells))


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def find_header(rows: list[Row], numeric: set[int]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of data. Titles and units are in neither."""
    usual = Counter(map(filled, rows[len(rows) // 2 :])).most_common(1)[0][0]
    full = [i for i, row in enumerate(rows) if filled(row) > usual / 2]
    if not numeric:
        first, *rest = rows[full[0] :]
        recurring = {j for r in rest for j, c in enumerate(r.cells) if [c] == first.cells[j:][:1]}
        return (None, [first, *rest]) if len(recurring) > usual / 2 else (first, rest)

    def is_data(row: Row) -> bool:
        numbers, words = numbers_and_words(row, numeric)
        return numbers > words

    start = next((i for i in full if is_data(rows[i])), len(rows))
    candidates = [rows[i] for i in full if i < start and _has_names(rows[i], numeric)]
    if not candidates:
        body = [r for r in rows[:start] if filled(r) > 1 and not is_word(r.cells[0])] + rows[start:]
        return (body[0], body[1:]) if body and _numbers_are_names(body) else (None, body)
    header = max(reversed(candidates), key=lambda row: (not _is_units(row), filled(row)))
    between = [row for row in rows[:start] if row.line > header.line]
    return header, [row for row in between if not _has_names(row, numeric)] + rows[start:]


def _has_names(row: Row, numeric: set[int]) -> bool:
    numbers, words = numbers_and_words(row, numeric)
    return words > numbers or words == numbers and is_word(row.cells[0]) and _all_words(row)


def _all_words(row: Row) -> bool:
    return sum(map(is_word, row.cells)) > filled(row) / 2 and not any(map(is_amount, row.cells))


def _is_units(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    return len(set(cells)) <= len(cells) / 2 or all(cell[0] in "([-" for cell in cells)


def _numbers_are_names(rows: list[Row]) -> bool:
    """Whether a first row that holds numbers is a header even so. In doubt, ask."""
    first, *rest = rows
    sample = rest[:200]
    steps = _even_steps(first)
    counts_up = bool(steps) and bool(sample) and not any(map(_even_steps, sample))
    fractional = any((number(c, ".") or 0) % 1 for row in sample for c in row.cells[:200])
    if counts_up and steps[:2] == [0, 1] and (fractional or not first.cells[0]):
        return True  # the column names that pandas gives by default
    are_years = len(steps) > 2 and steps[0] > 1800 and steps[-1] < 2200
    if counts_up and are_years and is_word(first.cells[0]):
        return True  # a name, and then years
    stands_out = counts_up and (fractional or len(steps) > 3 or steps[0] > 100)
    if stands_out or _has_lone_word(first, rest):
        raise ValueError(
            f"Line {first.line} ({' '.join(first.cells)[:60]!r}) could be a header or data. Pass "
            f"header={first.line} if it names the columns, or header=False if it is data."
        )
    return False


def _even_steps(row: Row) -> list[int]:
    """The row's numbers, if they go up evenly, as column numbers, years and wavelengths do."""
    numbers = [cell for cell in row.cells if is_amount(cell)]
    if len(numbers) < 2 or not all(cell.isdecimal() and len(cell) < 9 for cell in numbers):
        return []
    values = list(map(int, numbers))
    gaps = {b - a for a, b in pairwise(values)}
    enough = len(values) > 3 or gaps == {1}
    return values if len(gaps) == 1 and min(gaps) > 0 and enough else []


def _has_lone_word(first: Row, rest: list[Row]) -> bool:
    """A word above a column of numbers, or above a few categories of which it is not one."""
    for j, cell in enumerate(first.cells):
        if is_word(cell):
            below = Counter(folded(row.cells[j]) for row in rest if j < len(row.cells))
            settled = len(below) > 1 and min(below.values()) >= 5
            numeric = any(map(is_amount, below)) and not any(map(is_word, below))
            if folded(cell) not in below and (settled or numeric):
                return True
    return False
