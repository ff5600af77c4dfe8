"""From a table's columns to features and a target."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from numbers import Integral

import numpy as np

from ..._core.checks import Array
from ..dataset import Dataset, first_few, guess_classes
from . import values
from .cells import folded, is_amount, is_verbatim, unquoted
from .identifiers import might_be_identifier, why_no_feature
from .layout import Column
from .limits import check_cells

Key = str | int  # a column's name, or its position from 0


def to_dataset(
    columns: list[Column],
    target: Key | None,
    wishes: dict[str, list[Key]],  # the columns that the user gave as drop, keep and categories
    notation: values.Notation,
    notes: list[str],
) -> Dataset:
    drop, keep, categories = (
        {_find(columns, key, argument).name for key in wishes[argument]}
        for argument in ("drop", "keep", "categories")
    )
    gaps = {column.name: values.gaps(column, notation) for column in columns}
    wanted = [column for column in columns if column.name not in drop]
    if len(wanted) < 2:
        raise ValueError(
            "It has fewer than two columns to use, and needs a feature and a target. "
            "If its cells were not split, pass separator=."
        )
    goal = _last(wanted, gaps) if target is None else _find(columns, target, "target")

    if target is None and goal.name != "target" and (reason := why_no_feature(goal, False)):
        notes.append(f"The target is the last column, {goal.name!r}, but {reason}. Pass target=.")

    features = []
    for column in wanted:
        if column is goal:
            continue
        absent, is_first = gaps[column.name], column is columns[0]
        if column.name not in keep | categories:
            mostly_empty = absent.mean() > 0.5 and f"{absent.sum():,} of its values are missing"
            if reason := mostly_empty or why_no_feature(_rows(column, ~absent), is_first):
                notes.append(f"Left out {column.name!r}: {reason}. keep={column.name!r} keeps it.")
                continue
            if doubt := _doubt(column, goal, is_first):
                notes.append(f"{column.name!r} may be {doubt}. If so, pass drop={column.name!r}.")
        features.append(column)
    if not features:
        raise ValueError(" ".join(["No column is left as a feature.", *notes]))
    complete = _complete_rows([*features, goal], gaps, notes)

    def convert(column: Column) -> Array:
        column = _rows(column, complete)
        if column.name not in categories:
            if column.name in keep and values.holds_dates(column):
                notes.append(f"In {column.name!r}, dates became years with a fraction.")
                return values.as_years(column)
            if (truths := values.as_truths(column)) is not None:
                return truths
            if values.holds_numbers(column):
                return values.as_numbers(column, notation, notes)
        return values.as_labels(column, column.name not in keep, notes)

    X, names = _encode({column.name: convert(_bare(column)) for column in features}, notes)
    y = convert(goal)
    return Dataset(X, y, names, target_name=goal.name, class_names=guess_classes(y), notes=notes)


def _find(columns: list[Column], key: Key, argument: str) -> Column:
    if isinstance(key, Integral) and not isinstance(key, bool):
        if -len(columns) <= int(key) < len(columns):
            return columns[key]
        named = []
    else:
        named = [c for c in columns if key in (c.name, c.heading)]
        named = named or [c for c in columns if folded(c.name) == folded(str(key))]
    if len(named) == 1:
        return named[0]
    raise ValueError(
        f"{argument}={key!r} fits {'several columns' if named else 'no column'}. Give a position "
        f"from 0 to {len(columns) - 1}, or one of {first_few([repr(c.name) for c in columns], 30)}."
    )


def _last(columns: list[Column], gaps: dict[str, Array]) -> Column:
    """The last column, apart from jottings beside the table."""
    last = ([c for c in columns if c.heading or gaps[c.name].mean() <= 0.5] or columns)[-1]
    if gaps[last.name].mean() > 0.5:
        raise ValueError(f"The last column, {last.name!r}, is mostly empty. Choose with target=.")
    return last


def _doubt(column: Column, goal: Column, is_first: bool) -> str | None:
    if all(re.fullmatch(r"(y|target|output)[ _]?\d", c.name.lower()) for c in (column, goal)):
        return "a second target"
    return "an identifier" if might_be_identifier(column, is_first) else None


def _complete_rows(columns: list[Column], gaps: dict[str, Array], notes: list[str]) -> Array:
    incomplete = np.any([gaps[column.name] for column in columns], axis=0)
    where = first_few([f"{c.name!r} ({n:,})" for c in columns if (n := gaps[c.name].sum())])
    if incomplete.all():
        raise ValueError(f"Every row has a missing value, in {where}. drop= leaves out columns.")
    if incomplete.any():
        notes.append(
            f"Left out {incomplete.sum():,} of {len(incomplete):,} rows for a missing value, in "
            f"{where}: line {first_few(list(compress(columns[0].lines, incomplete)))}."
        )
    return ~incomplete


def _rows(column: Column, chosen: Iterable[bool]) -> Column:
    chosen = list(chosen)
    cells, lines = compress(column.cells, chosen), compress(column.lines, chosen)
    return replace(column, cells=list(cells), lines=list(lines))


def _bare(column: Column) -> Column:
    """Some programs put every number in single quotes."""
    if all(is_verbatim(cell) and is_amount(unquoted(cell)) for cell in column.cells):
        return replace(column, cells=list(map(unquoted, column.cells)))
    return column


def _encode(features: dict[str, Array], notes: list[str]) -> tuple[Array, list[str]]:
    """Numbers stay as they are. Each category becomes a column of 0 and 1."""
    levels = {name: np.unique(x) for name, x in features.items() if x.dtype.kind in "UO"}
    n = len(next(iter(features.values())))
    check_cells(n * sum(map(len, levels.values())), "Use drop= on columns with many categories.")
    encoded = []
    for name, x in features.items():
        if name in levels:
            encoded += [(f"{name}={level}", x == level) for level in levels[name]]
        else:
            encoded.append((name, x))
    if levels:
        counts = [f"{name!r} ({len(found)})" for name, found in levels.items()]
        notes.append(f"Made a column of 0 and 1 for each category of {first_few(counts, 30)}.")
    if truths := [repr(name) for name, x in features.items() if x.dtype == bool]:
        notes.append(f"Read true as 1 and false as 0 in {first_few(truths, 30)}.")
    return np.column_stack([x for _, x in encoded]).astype(float), [name for name, _ in encoded]
