"""Tables that need no layout, as they name their own columns: frames, Bunches, ARFF and LIBSVM."""

import io
import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..dataset import Dataset
from .cells import Column, Stored, number, tidied
from .layout import tell_apart
from .limits import check_cells

_PAIRS = re.compile(r"[-+]?[\d.][-+.\deE]*(\s+\w+:[-+.\deE]+)*")


def is_frame(thing: Any) -> bool:
    return hasattr(thing, "columns") and hasattr(thing, "items")


def is_bunch(thing: Any) -> bool:
    return isinstance(thing, Mapping) and "data" in thing and "target" in thing


def frame_columns(frame: Any, notes: list[str]) -> list[Column]:
    check_cells(frame.size, "Take a sample of the rows.")
    if not frame.size:
        raise ValueError("It is empty.")
    columns = [_column(name, x.tolist(), x.dtype == "category") for name, x in frame.items()]
    return tell_apart(columns, notes)


def bunch_columns(bunch: Mapping[str, Any], notes: list[str]) -> list[Column]:
    """The features, and then the target."""
    bunch = {key: value for key, value in bunch.items() if value is not None}
    X, y = bunch.get("data", ()), bunch.get("target", ())
    if len(getattr(X, "shape", ())) != 2 or np.shape(y) not in ((X.shape[0],), (X.shape[0], 1)):
        raise ValueError("Its data must be a table, and its target must have one value a row.")
    if is_frame(X):
        columns = frame_columns(X, notes)
    else:
        check_cells(X.shape[0] * X.shape[1], "Take a sample of the rows.")
        names = bunch.get("feature_names", [f"x{j + 1}" for j in range(X.shape[1])])
        values = (X.toarray() if hasattr(X, "toarray") else X).T.tolist()
        columns = [_column(name, x) for name, x in zip(names, values, strict=True)]
    own = bunch.get("target_names", ())  # the names of the classes, or the one name of the target
    name = own[0] if len(own) == 1 else getattr(y, "name", None) or "target"
    is_categorical = len(own) > 1 or str(getattr(y, "dtype", "")) == "category"
    goal = _column(name, np.asarray(y, object).ravel().tolist(), is_categorical)
    return tell_apart([*columns, goal], notes)


def add_bunch_details(data: Dataset, bunch: Mapping[str, Any]) -> None:
    """The names of the classes, and the shape of the pictures."""
    names, labels = bunch.get("target_names"), np.unique(data.y).tolist()
    if names is not None and len(names) > 1 and set(labels) <= set(range(len(names))):
        data.class_names = {label: str(names[int(label)]) for label in labels}
    shape = np.shape(bunch.get("images", ()))[1:]
    if len(shape) == 2 and np.prod(shape) == data.X.shape[1]:
        data.image_shape = (shape[0], shape[1])


def arff_columns(text: str, notes: list[str]) -> list[Column]:
    from scipy.io import arff  # slow to import, and seldom needed

    check_cells(text.count(","))
    try:
        table, about = arff.loadarff(io.StringIO(text.strip(), newline=None))
    except Exception as error:  # scipy lets through whatever a damaged file causes
        raise ValueError(
            f"It cannot be read as ARFF ({str(error) or 'there is no @data line'}). Sparse rows, "
            "string attributes and labels outside ASCII are not supported: save those as CSV."
        ) from None
    if not len(table):
        raise ValueError("It has no rows of data.")
    columns = []
    for name, kind in zip(about.names(), about.types(), strict=True):
        values = table[name].astype(str) if kind == "nominal" else table[name]
        columns.append(_column(name, values.tolist(), kind == "nominal"))
    return tell_apart(columns, notes)


def is_libsvm(text: str) -> bool:
    """Whether the lines look like `+1 3:0.5 7:1`: a label, and the features that are not zero."""
    start = [line for _, line in _data_lines(text[:100_000])][:5]
    return any(":" in line and _PAIRS.fullmatch(line) for line in start)


def libsvm_columns(text: str, like: Dataset | None, notes: list[str]) -> list[Column]:
    """The label, and then x1, x2 and so on."""
    check_cells(text.count(":") + text.count("\n"))
    lines, labels, rows = [], [], []
    for line, content in _data_lines(text):
        label, *pairs = content.split()
        row = dict(pair.partition(":")[::2] for pair in pairs)
        is_sound = all(re.fullmatch(r"0|[1-9]\d{0,8}", j) and row[j] for j in row)
        if not is_sound or len(row) < len(pairs) or number(label, ".") is None:
            raise ValueError(
                f"Line {line} is not in LIBSVM's form, a label and then pairs such as 3:0.5, each "
                "number once. If the file is an ordinary table, pass separator=' '."
            )
        lines.append(line)
        labels.append(Stored(label.removeprefix("+")))
        rows.append(row)
    used = {int(j) for row in rows for j in row}
    used |= {int(n[1:]) for n in (like.feature_names if like else ()) if re.fullmatch(r"x\d+", n)}
    check_cells(len(rows) * max(used))
    notes.append("Read as LIBSVM: a label, and then features by number. Those not given are 0.")
    cells: dict[str, list[str]] = {"label": [*labels]}
    for j in map(str, range(min(1, *used), max(used) + 1)):
        cells[f"x{j}"] = [Stored(row.get(j, 0)) for row in rows]
    return [Column(name, name, cells[name], lines) for name in cells]


def _data_lines(text: str) -> Iterable[tuple[int, str]]:
    lines = enumerate((line.partition("#")[0].strip() for line in text.splitlines()), start=1)
    return ((line, content) for line, content in lines if content)


def _column(name: Any, values: list[Any], is_categorical: bool = False) -> Column:
    heading, cells = tidied(str(name)), list(map(_cell, values))
    rows = list(range(len(cells)))
    return Column(heading or "unnamed 0", heading, cells, rows, "row", is_nominal=is_categorical)


def _cell(value: Any) -> str:
    if type(value) in (float, int) or isinstance(value, Real) and not isinstance(value, bool):
        return Stored(value)
    return "" if value is None or type(value).__name__ == "NaTType" else str(value).strip()
