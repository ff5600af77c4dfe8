"""Divide the data into a test part and a training part, and that into folds."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..._core.checks import Array, fraction
from ..._core.wording import counted
from ...datasets import Dataset, as_dataset
from ...datasets.dataset import first_few
from ...datasets.sources import is_data
from ..repeats import copied_rows, same_rows
from ..splits import Split, as_groups, dealing_order, v_fold

_ENOUGH_TO_VALIDATE = 1200  # rows; more would cost time, and seldom change the choice
_FEWEST_ROWS = 8


@dataclass(frozen=True, eq=False)
class Parts:
    data: Dataset
    columns: list[str]  # the features' names, if they came with any
    X: Array
    y: Array
    X_test: Array
    y_test: Array
    splits: list[Split]  # of X and y

    @property
    def has_classes(self) -> bool:
        return self.data.has_classes

    def notes(self) -> list[str]:
        notes, n = [], len(self.y)
        if self.has_classes and (unseen := set(self.y_test.tolist()) - set(self.y.tolist())):
            notes.append(f"No training row has these test labels: {first_few(sorted(unseen))}.")
        X, y = np.vstack([self.X, self.X_test]), np.concatenate([self.y, self.y_test])
        rows = same_rows(X)
        seen = np.isin(rows[n:], rows[:n])
        if seen.mean() > 0.05 and copied_rows(X, y):
            notes.append(
                f"{seen.sum():,} of the {len(seen):,} test rows are also training rows. "
                "If they are copies, the test errors are too low."
            )
        return notes


def divided(
    given: Any, target: Any, reading: Any, test: Any, folds: Any, groups: Any, rng: Any, steps: Any
) -> Parts:
    data = _as_dataset(given, target, **reading)
    X, y, has_classes = np.asarray(data.X, float), np.asarray(data.y), data.has_classes
    if len(y) < _FEWEST_ROWS or y.ndim > 1 or len(np.unique(y)) < 2:
        raise ValueError(
            f"evaluate needs at least {_FEWEST_ROWS} rows, and one target that varies. "
            f"{data.target_name} has shape {y.shape} and {counted(len(np.unique(y)), 'value')}."
        )
    kind = f"{len(np.unique(y))} classes" if has_classes else "a quantity"
    steps.append(f"Took {data.target_name} as {kind}, and used {counted(X.shape[1], 'feature')}.")
    group = _groups(groups, X, y, steps)
    if isinstance(test, Real) or test is None and data.y_test is None:
        share = 0.25 if test is None else fraction("test", test)
        held = _held_out(share, dealing_order(len(y), rng, y if has_classes else None, group))
        X, y, X_test, y_test = X[~held], y[~held], X[held], y[held]
        group = None if group is None else group[~held]
        fairly = ", with their share of each class" * has_classes
        steps.append(f"Held out {held.sum():,} of the {len(held):,} rows at random{fairly}.")
    else:
        own = (data.X_test, data.y_test) if test is None else test
        other = _as_dataset(own, None, like=data)
        X_test, y_test = other.X, other.y
        steps.append(f"Kept the {len(y_test):,} given test rows for the test.")
    if len(y_test) < 2 or len(y) < 4:
        raise ValueError(f"{len(y)} training rows and {len(y_test)} test rows are too few.")
    if isinstance(y[0], str) != isinstance(y_test[0], str):
        raise ValueError("The training and test targets must both be text, or both be numbers.")

    units = len(y) if group is None else len(np.unique(group))
    splits = v_fold(len(y), folds or min(5, units), rng, y if has_classes else None, group)
    used = splits if folds else splits[: math.ceil(len(splits) * _ENOUGH_TO_VALIDATE / len(y))]
    which = f"{len(used)} of {len(splits)}" if len(used) < len(splits) else len(splits)
    steps.append(
        f"Chose parameters by validating on {which} folds of the {len(y):,} training rows."
    )
    is_named = is_data(given[0] if isinstance(given, tuple) else given)
    return Parts(data, data.feature_names if is_named else [], X, y, X_test, y_test, used)


def _as_dataset(data: Any, target: Any, gaps: str = "keep", **reading: Any) -> Dataset:
    pair = data if isinstance(data, tuple) and len(data) == 2 else (data, target)
    return as_dataset(*pair, gaps=gaps, **reading)


def _groups(groups: Any, X: Array, y: Array, steps: list[str]) -> Array | None:
    if groups is None and not copied_rows(X, y):
        return None
    if groups is None or isinstance(groups, str) and groups == "repeats":
        rows = same_rows(X)
        repeats = counted(len(y) - 1 - rows.max(), "repeated row")
        steps.append(f"Found {repeats}, and kept equal rows on one side of every split.")
        return rows
    group = as_groups(groups, len(y))
    steps.append(f"Kept each of the {group.max() + 1:,} groups on one side of every split.")
    return group


def _held_out(share: float, turn: Array) -> Array:
    """Evenly spaced turns, so that each class gives up the same share."""
    return np.floor((turn + 1) * share + 0.5) > np.floor(turn * share + 0.5)
