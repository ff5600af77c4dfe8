"""The rows of an Excel workbook. Formulas are never run: their saved results are read."""

import warnings
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any

from ..dataset import first_few
from .cells import Row, Stored, is_number
from .limits import CELLS, UNPACKED_BYTES, check_bytes, check_cells

_DAMAGED = "It is damaged, has a password, or is no workbook. Save it again as .xlsx or CSV."


def read_workbook(path: Path, sheet: str | int | None, notes: list[str]) -> list[Row]:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        raise ValueError(_DAMAGED) from None
    check_bytes(unpacked, UNPACKED_BYTES, "Unpacked, it")

    values = _sheets(path, formulas=False)
    tables = {name: _rows(cells) for name, cells in values.items()}
    name = _choose(tables, sheet, notes)
    if any(None in row for row in values[name]):
        written = _sheets(path, formulas=True)[name]
        for line, (results, formulas) in enumerate(zip(values[name], written, strict=True), 1):
            if any(r is None and f is not None for r, f in zip(results, formulas, strict=True)):
                raise ValueError(
                    f"Line {line} has a formula with no saved result. Open the file in a "
                    "spreadsheet program and save it again."
                )
    return tables[name]


def _sheets(path: Path, formulas: bool) -> dict[str, list[tuple[Any, ...]]]:
    import openpyxl  # slow to import, and seldom needed

    sheets: dict[str, list[tuple[Any, ...]]] = {}
    size = 0
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:  # about styles
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=not formulas)
            with closing(book):
                for sheet in book.worksheets:
                    sheet.reset_dimensions()  # the declared range is often wrong
                    sheets[sheet.title] = []
                    for row in sheet.iter_rows():
                        if (size := size + max(len(row), 1)) > CELLS:
                            break
                        # A formula whose result is empty text has the type "str" and no value.
                        cells = (
                            "" if c.data_type == "str" and not c.value else c.value for c in row
                        )
                        sheets[sheet.title].append(tuple(cells))
        except Exception as error:  # openpyxl lets through whatever its parsers raise
            raise ValueError(_DAMAGED) from error
    check_cells(size)
    return sheets


def _rows(values: list[tuple[Any, ...]]) -> list[Row]:
    rows = [Row(line, [_text(value) for value in row]) for line, row in enumerate(values, start=1)]
    rows = [row for row in rows if any(row.cells)]
    width = max((len(row.cells) for row in rows), default=0)
    check_cells(width * len(rows))
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _text(value: Any) -> str:
    if type(value) in (int, float):
        return Stored(value)
    return "" if value is None else str(value).strip()


def _choose(tables: dict[str, list[Row]], sheet: str | int | None, notes: list[str]) -> str:
    names = list(tables)
    if sheet is not None:
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            return names[sheet]
        for name in names:
            if name.strip().casefold() == str(sheet).strip().casefold():
                return name
        raise ValueError(f"sheet={sheet!r} is not among its sheets: {first_few(names, 20)}.")
    filled = [name for name in names if tables[name]]
    if not filled:
        raise ValueError("It is empty.")
    numeric = [n for n in filled if sum(any(map(is_number, r.cells)) for r in tables[n][:50]) > 1]
    chosen, *others = numeric or filled
    if others:
        raise ValueError(
            f"Several sheets hold data: {first_few([chosen, *others], 20)}. "
            f"Choose one, as in sheet={chosen!r}."
        )
    if len(filled) > 1:
        notes.append(f"Read only the sheet {chosen!r}. sheet= chooses another.")
    return chosen
