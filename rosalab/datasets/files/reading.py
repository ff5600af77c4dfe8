"""Read the user's own file."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..._core.checks import one_of
from ..dataset import Dataset, guess_classes
from .cells import MISSING, Row, Stored
from .columns import Key, choose_columns, complete_rows
from .indicators import encode
from .layout import find_columns
from .limits import FILE_BYTES, check_bytes
from .matlab import load_arrays, pair_up
from .text import read_text
from .values import Notation, convert, mark_gaps, unquote_numbers
from .workbook import read_workbook

_OTHER_FORMATS = ".xls .xlsb .ods .numbers .npy .npz .pkl .pickle .json .parquet .arff .zip .gz"


def read(
    path: str | PathLike[str],
    target: Key | None = None,
    *,
    drop: Key | Iterable[Key] = (),
    keep: Key | Iterable[Key] = (),
    categories: Key | Iterable[Key] = (),
    missing: str | float | Iterable[str | float] = (),
    header: int | bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
    sheet: str | int | None = None,
    variables: Sequence[str] | None = None,
) -> Dataset:
    """Read a table (CSV, TSV, white space, .xlsx) or a MATLAB .mat file, of up to 50 MB.

    Whatever is left out or changed is printed, and kept in the result's `notes`.
    Give a column by its name, or by its position from 0.

    target      the column to predict; by default the last
    drop        columns to leave out
    keep        columns to keep, though they look like identifiers, dates or mostly gaps
    categories  columns whose numbers are categories
    missing     further marks of a missing value, such as -999
    header      the header's line, counting from 1, or False if there is none
    separator   one character; " " is any run of white space
    decimal     "." or ","
    encoding    of a text file, such as "cp1252"
    sheet       of a workbook: its name, or its position from 0
    variables   of a .mat file: the names of (X, y) or (X, y, X_test, y_test)
    """
    if not isinstance(path, str | PathLike):
        raise ValueError(f'path must name a file, as in "my.csv", not be a {type(path).__name__}.')
    path = Path(path).expanduser()
    one_of("decimal", decimal, (None, ".", ","))
    is_character = isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n'
    if separator is not None and not is_character:
        raise ValueError(f'separator must be one character, such as ";", but it is {separator!r}.')
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Put it in {Path.cwd()}, or give its full path."
        )
    wishes = {"drop": _listed(drop), "keep": _listed(keep), "categories": _listed(categories)}
    marks = {str(mark).strip().lower() for mark in _listed(missing)}
    notes: list[str] = []
    try:
        check_bytes(path.stat().st_size, FILE_BYTES, "It")
        suffix, data = path.suffix.lower(), None
        if suffix in _OTHER_FORMATS.split():
            raise ValueError(f"{suffix} files cannot be read. Save the table as CSV or .xlsx.")
        if suffix == ".mat":
            notes += _unused("a .mat file", header=header, separator=separator, sheet=sheet)
        if suffix in (".xlsx", ".xlsm"):
            notes += _unused("a workbook", separator=separator, variables=variables)
            rows, separator = read_workbook(path, sheet, notes), None
        elif suffix != ".mat":
            notes += _unused("a text file", sheet=sheet, variables=variables)
            rows, separator = read_text(path, encoding, separator, notes)
        elif len(arrays := load_arrays(path, notes)) == 1 and variables is None:
            rows, header = _matrix_rows(*arrays.values()), False
        elif marks or any(wishes.values()):
            raise ValueError("drop=, keep=, categories= and missing= are for tables. Index data.X.")
        else:
            data = pair_up(arrays, variables, target, notes)
        if data is None:
            columns = find_columns(rows, header, notes)
            notation = Notation(MISSING | marks, decimal, separator in (",", " "))
            mark_gaps(columns, notation)
            *features, goal = complete_rows(choose_columns(columns, target, wishes, notes), notes)
            values = {c.name: convert(unquote_numbers(c), notation, notes) for c in features}
            X, names = encode(values, notes)
            y = convert(goal, notation, notes)
            data = Dataset(X, y, names, target_name=goal.name, class_names=guess_classes(y))
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    data.description, data.notes = f"Read from {path.name}.", notes
    for note in notes:
        print(note)
    return data


def _unused(kind: str, **arguments: Any) -> list[str]:
    given = [name for name, value in arguments.items() if value is not None]
    return [f"Ignored {name}=, which does not apply to {kind}." for name in given]


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _matrix_rows(matrix: Any) -> list[Row]:
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise ValueError("Its only variable is not a matrix of real numbers.")
    return [Row(i, list(map(Stored, row))) for i, row in enumerate(matrix.tolist(), start=1)]
