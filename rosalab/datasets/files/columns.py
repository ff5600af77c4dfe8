"""Choose the table's target, its features, and the rows to use."""

import re
from collections import Counter
from contextlib import suppress
from itertools import compress
from numbers import Integral

import numpy as np

from ..._core.checks import Array
from ..dataset import first_few
from .cells import Column, folded
from .identifiers import might_be_identifier, why_no_feature
from .values import as_years, holds_dates
from .wishes import Key, Wishes


def choose_columns(
    columns: list[Column], wishes: Wishes, notes: list[str]
) -> tuple[list[Column], Column]:
    """The features, and the target."""
    drop, keep, categories = (
        {find(columns, key, argument) for key in getattr(wishes, argument)}
        for argument in ("drop", "keep", "categories")
    )
    for column in columns:
        column.is_kept, column.is_categorical = column in keep, column in categories
    wanted = [column for column in columns if column not in drop]
    if len(wanted) < 2:
        raise ValueError(
            "It has fewer than two columns to use, and needs a feature and a target. "
            "If its cells were not split, pass separator=."
        )
    goal = _last(wanted, notes) if wishes.target is None else find(columns, wishes.target, "target")

    features = []
    for column in wanted:
        if column is goal:
            continue
        absent, is_first = column.gaps, column is columns[0]
        if not column.is_kept and not column.is_categorical:
            present = column.rows(~absent)
            mostly_empty = absent.mean() > 0.5 and f"{absent.sum():,} of its values are missing"
            if reason := mostly_empty or why_no_feature(present, is_first):
                notes.append(f"Left out {column.name!r}: {reason}.{_how_to_keep(present, wishes)}")
                continue
            if doubt := _doubt(column, goal, is_first):
                advice = wishes.plus("drop", column.name)
                notes.append(f"{column.name!r} may be {doubt}. If so, pass {advice}.")
        features.append(column)
    if not features:
        raise ValueError(" ".join(["No column is left as a feature.", *notes]))
    return features, goal


def choose_rows(
    features: list[Column], goal: Column | None, wishes: Wishes, notes: list[str]
) -> Array:
    """True for each row to use. One that lacks its target is never used."""
    first, keep = features[0], wishes.keeps_gaps(has_target=goal is not None)
    needed = ([] if keep else features) + ([goal] if goal else [])
    lost = np.any([np.zeros_like(first.gaps), *(column.gaps for column in needed)], axis=0)
    could_stay = lost & ~goal.gaps if goal else lost
    advice = " gaps='keep' keeps rows that lack only features." if could_stay.any() else ""
    if lost.all():
        raise ValueError(f"Every row has a missing value, in {_gaps_in(needed)}.{advice}")
    if lost.any():
        notes.append(
            f"Left out {lost.sum():,} of {len(lost):,} rows for a missing value, in "
            f"{_gaps_in(needed)}: {first.line_word} {first_few([*compress(first.lines, lost)])}."
            f"{_shift_in_shares(goal, lost) if goal else ''}{advice}"
        )
    if where := _gaps_in([column.rows(~lost) for column in features]):
        notes.append(f"X has NaN for the gaps in {where}. Filled(learner) fills them.")
    return ~lost


def find(columns: list[Column], key: Key, argument: str) -> Column:
    named = [c for c in columns if str(key) in (c.name, c.heading)]
    is_label = named and named[0].line_word == "row"  # as in pandas, a frame's 2 is its label 2
    if isinstance(key, Integral) and not isinstance(key, bool) and not is_label:
        if -len(columns) <= int(key) < len(columns):
            return columns[key]
    elif len(named) > 1 and argument != "target":
        named = [c for c in named if c.name == key]  # the notes speak of 'a' and 'a (2)'
    elif not named:
        named = [c for c in columns if folded(c.name) == folded(str(key))]
    if len(named) == 1:
        return named[0]
    raise ValueError(
        f"{argument}={key!r} fits {'several columns' if named else 'no column'}. Give a position "
        f"from 0 to {len(columns) - 1}, or one of {first_few([repr(c.name) for c in columns], 30)}."
    )


def _last(columns: list[Column], notes: list[str]) -> Column:
    """The last column, apart from jottings beside the table."""
    last = ([c for c in columns if c.heading or c.gaps.mean() <= 0.5] or columns)[-1]
    if last.gaps.mean() > 0.5:
        fullest = min(reversed(columns), key=lambda column: column.gaps.mean() > 0.5)
        raise ValueError(
            f"The last column, {last.name!r}, is mostly empty. Choose the target, as in "
            f"target={fullest.name!r}. For a test table with no target, use like=."
        )
    if last.name.rstrip("_") != "target":
        reason = why_no_feature(last, False)
        ending = f", but {reason}. Pass target=." if reason else ". target= chooses another."
        notes.append(f"The target is the last column, {last.name!r}{ending}")
    return last


def _how_to_keep(column: Column, wishes: Wishes) -> str:
    if not column.cells:
        return ""
    with suppress(ValueError):
        if not holds_dates(column) or as_years(column).size:
            return f" {wishes.plus('keep', column.name)} keeps it."
    return " Only dates written year first, as in 2024-01-31, can be kept."


def _doubt(column: Column, goal: Column, is_first: bool) -> str | None:
    if all(re.fullmatch(r"(y|target|output)[ _]?\d", c.name.lower()) for c in (column, goal)):
        return "a second target"
    return "an identifier" if might_be_identifier(column, is_first) else None


def _gaps_in(columns: list[Column]) -> str:
    return first_few([f"{c.name!r} ({n:,})" for c in columns if (n := c.gaps.sum())])


def _shift_in_shares(goal: Column, lost: Array) -> str:
    """Gaps may favour one class. Then the complete rows give a false picture of the whole."""
    before, after = (Counter(goal.rows(~gone).cells) for gone in (goal.gaps, lost))
    shares = {c: (before[c] / before.total(), after[c] / after.total()) for c in before}
    label, (was, now) = max(shares.items(), key=lambda item: item[1][0] - item[1][1])
    if len(before) > min(20, before.total() / 2) or was - now < 0.05:
        return ""
    return f" The share of {label!r} falls from {was:.2f} to {now:.2f}."
