"""Choose the table's target, its features, and the rows to use."""

import re
from itertools import compress
from numbers import Integral

import numpy as np

from ..dataset import first_few
from .cells import Column, folded
from .identifiers import might_be_identifier, why_no_feature

Key = str | int  # a column's name, or its position from 0


def choose_columns(
    columns: list[Column], target: Key | None, wishes: dict[str, list[Key]], notes: list[str]
) -> list[Column]:
    """The features, and then the target. `wishes` are the user's drop, keep and categories."""
    drop, keep, categories = (
        {_find(columns, key, argument).name for key in wishes[argument]}
        for argument in ("drop", "keep", "categories")
    )
    for column in columns:
        column.is_kept, column.is_categorical = column.name in keep, column.name in categories
    wanted = [column for column in columns if column.name not in drop]
    if len(wanted) < 2:
        raise ValueError(
            "It has fewer than two columns to use, and needs a feature and a target. "
            "If its cells were not split, pass separator=."
        )
    goal = _last(wanted) if target is None else _find(columns, target, "target")

    if target is None and goal.name != "target" and (reason := why_no_feature(goal, False)):
        notes.append(f"The target is the last column, {goal.name!r}, but {reason}. Pass target=.")

    features = []
    for column in wanted:
        if column is goal:
            continue
        absent, is_first = column.gaps, column is columns[0]
        if not column.is_kept and not column.is_categorical:
            mostly_empty = absent.mean() > 0.5 and f"{absent.sum():,} of its values are missing"
            if reason := mostly_empty or why_no_feature(column.rows(~absent), is_first):
                notes.append(f"Left out {column.name!r}: {reason}. keep={column.name!r} keeps it.")
                continue
            if doubt := _doubt(column, goal, is_first):
                notes.append(f"{column.name!r} may be {doubt}. If so, pass drop={column.name!r}.")
        features.append(column)
    if not features:
        raise ValueError(" ".join(["No column is left as a feature.", *notes]))
    return [*features, goal]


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


def _last(columns: list[Column]) -> Column:
    """The last column, apart from jottings beside the table."""
    last = ([c for c in columns if c.heading or c.gaps.mean() <= 0.5] or columns)[-1]
    if last.gaps.mean() > 0.5:
        raise ValueError(f"The last column, {last.name!r}, is mostly empty. Choose with target=.")
    return last


def _doubt(column: Column, goal: Column, is_first: bool) -> str | None:
    if all(re.fullmatch(r"(y|target|output)[ _]?\d", c.name.lower()) for c in (column, goal)):
        return "a second target"
    return "an identifier" if might_be_identifier(column, is_first) else None


def complete_rows(columns: list[Column], notes: list[str]) -> list[Column]:
    incomplete = np.any([column.gaps for column in columns], axis=0)
    where = first_few([f"{c.name!r} ({n:,})" for c in columns if (n := c.gaps.sum())])
    if incomplete.all():
        raise ValueError(f"Every row has a missing value, in {where}. drop= leaves out columns.")
    if incomplete.any():
        notes.append(
            f"Left out {incomplete.sum():,} of {len(incomplete):,} rows for a missing value, in "
            f"{where}: line {first_few(list(compress(columns[0].lines, incomplete)))}."
        )
    return [column.rows(~incomplete) for column in columns]
