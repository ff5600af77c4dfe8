"""Find the table among the rows: no titles, totals or footnotes, and a name for each column."""

import math
import re
from collections import Counter

from ..dataset import first_few
from .cells import Column, Row, folded, is_amount, is_verbatim, number, tidied, unquoted
from .header import filled, find_header, numbers_and_words, numeric_columns
from .limits import check_cells

_TOTAL = re.compile(r"((grand |sub-?)?total[se]?|sum|summe|gesamt|somme):?", re.IGNORECASE)
_SUMMARY = re.compile(r"(mean|average|avg|median|min|max|std|sd|count):?", re.IGNORECASE)


def find_columns(
    rows: list[Row], header: int | bool | None, notes: list[str], keep_empty: bool
) -> list[Column]:
    """With `keep_empty`, an empty column holds its place in a table that has no header."""
    if not rows:
        raise ValueError("It is empty.")
    numeric = numeric_columns(rows)
    names, body = find_header(rows, numeric) if header is None else _given_header(rows, header)
    used = {row.line for row in body} | {names.line if names else 0}
    if above := [row for row in rows if row.line not in used]:
        notes.append(f"Left out text above the table: {_quote(above)}.")
    if body:
        body = _only_data(body, names, numeric, notes)
    if not body:
        raise ValueError("It has no rows of data. If its first row is data, pass header=False.")
    headings, body = _align(names, body, notes)

    lines = [row.line for row in body]
    columns: list[Column] = []
    for j, heading in enumerate(headings):
        cells = [row.cells[j] if j < len(row.cells) else "" for row in body]
        if heading or any(cells) or keep_empty and not names and 0 < j < len(headings) - 1:
            name = unquoted(heading) if heading and is_verbatim(heading) else tidied(heading or "")
            name = name if heading else f"column {len(columns)}"
            columns.append(Column(name, heading, cells, lines))
    columns = tell_apart(columns, notes)
    if len(body) > 4 and _ends_in_sums(columns):
        notes.append(f"Line {lines[-1]} was kept, but looks like totals. If so, delete it.")
    return columns


def tell_apart(columns: list[Column], notes: list[str]) -> list[Column]:
    seen: Counter[str] = Counter()
    for column in columns:
        seen[name := column.name] += 1
        if seen[name] > 1:
            column.name = f"{name} ({seen[name]})"
            notes.append(f"Renamed another column {name!r} to {column.name!r}.")
    return columns


def _given_header(rows: list[Row], header: int | bool) -> tuple[Row | None, list[Row]]:
    if header is False:
        return None, rows
    for i, row in enumerate(rows):
        if header is True or row.line == header:
            return row, rows[i + 1 :]
    raise ValueError(
        f"header={header!r} is not a line that holds cells. Give the header's line number, "
        f"counting from 1, as in header={rows[0].line}, or header=False if there is none."
    )


def _only_data(
    body: list[Row], names: Row | None, numeric: set[int], notes: list[str]
) -> list[Row]:
    usual = Counter(map(filled, body)).most_common(1)[0][0]
    header = [folded(cell) for cell in names.cells if cell] if names else []
    firsts = Counter(row.cells[0] for row in body)
    full = [row for row in body if filled(row) > usual / 2]
    labels = {row.cells[0] for row in full} - {""}  # a row that starts with one is no remark
    # Between two ordinary rows, SD is a state and Max is a person.
    ordinary = [n for n, row in full if not any(p.fullmatch(row[0]) for p in (_SUMMARY, _TOTAL))]
    interior = range(ordinary[0], ordinary[-1]) if ordinary else range(0)
    row_names = len(firsts) == len(body)
    data: list[Row] = []
    extras: dict[str, list[Row]] = {"a repeated header": [], "totals": [], "remarks": []}
    for row in body:
        j, first = next((j, cell) for j, cell in enumerate(row.cells) if cell)
        if is_amount(first):
            data.append(row)
            continue
        numbers, words = numbers_and_words(row, numeric)
        is_total = _TOTAL.fullmatch(first) and (j in numeric or firsts[first] == 1)
        is_summary = _SUMMARY.fullmatch(first) and (
            j in numeric or row_names and row.line not in interior
        )
        is_sparse = filled(row) <= usual / 2 and (usual > 2 or len(row.cells) == 1)
        if numeric and [folded(cell) for cell in row.cells if cell] == header:
            extras["a repeated header"].append(row)
        elif is_total or is_summary:
            extras["totals"].append(row)
        elif not numbers and is_sparse and row.cells[0] not in labels:
            extras["remarks"].append(row)
        elif not numbers and words > max(1, len(numeric) / 2):
            raise ValueError(
                f"A header seems to be in the middle of the data: {_quote([row])}. If the rows "
                "were sorted, move it back to the top. If a second table starts there, save each "
                f"by itself, or pass header={row.line} to read only what is below."
            )
        else:
            data.append(row)
    notes += [f"Left out {kind}: {_quote(rows)}." for kind, rows in extras.items() if rows]
    return data


def _align(
    names: Row | None, body: list[Row], notes: list[str]
) -> tuple[list[str | None], list[Row]]:
    """One heading for each column, and the rows that have the right number of cells."""
    extents = [max(j for j, cell in enumerate(row.cells, 1) if cell) for row in body]
    usual = Counter(extents).most_common(1)[0][0]
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    headings: list[str | None] = list(names.cells) if names else [None] * width
    if names and usual == len(headings) + 1 and len({row.cells[0] for row in body}) == len(body):
        headings.insert(0, "")  # R gives the row names no heading
    if names and any(headings[max(len(row.cells) for row in body) :]):
        raise ValueError(
            f"The header on line {names.line} has more names than any row has cells. Put quotes "
            "around a name that holds a space or the separator."
        )
    check_cells(len(headings) * len(body))
    for row, extent in zip(body, extents, strict=True):
        if extent > len(headings):
            raise ValueError(
                f"Line {row.line} has {extent} cells, but the table has {len(headings)} columns. "
                "Put quotes around a cell that holds the separator, or pass separator= or header=."
            )
    if short := [row for row in body if len(row.cells) < usual]:
        notes.append(f"Left out rows with too few cells: {_quote(short)}.")
    return headings, [row for row in body if len(row.cells) >= usual]


def _ends_in_sums(columns: list[Column]) -> bool:
    def adds_up(cells: list[str], decimal: str) -> bool:
        *terms, last = (number(cell, decimal) or 0 for cell in cells)
        return last not in (0, *terms) and math.isclose(sum(terms), last, rel_tol=1e-4)

    ending = [column.cells for column in columns if is_amount(column.cells[-1])][:3]
    return sum(adds_up(cells, ".") or adds_up(cells, ",") for cells in ending) > 1


def _quote(rows: list[Row]) -> str:
    shown = [f"line {row.line} ({' '.join(filter(None, row.cells))[:40]!r})" for row in rows]
    return first_few(shown, most=3)
