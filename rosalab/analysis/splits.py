"""Ways to divide n rows into a part to train on and a part to validate on."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core import checks
from .._core.checks import Array, Seed

Split = tuple[Array, Array]  # the row numbers for training, and those for validation


def hold_out(n: int, fraction: float = 0.25, repeats: int = 1, seed: Seed = 0) -> list[Split]:
    """Set aside round(fraction · n) random rows for validation, afresh for each repeat."""
    n, rng = checks.whole_number("n", n), checks.random_generator(seed)
    held = round(checks.fraction("fraction", fraction) * n)
    if not 0 < held < n:
        raise ValueError(
            f"fraction = {fraction} holds out {held} of the {n} points. "
            "Choose one that leaves some for training and some for validation."
        )
    return [
        _split(rng.permutation(n) < held) for _ in range(checks.whole_number("repeats", repeats))
    ]


def v_fold(n: int, folds: int = 5, seed: Seed = 0, labels: ArrayLike | None = None) -> list[Split]:
    """Deal the shuffled rows into folds, and validate on each fold in turn.

    With `labels`, they are dealt one class after another, so each fold has its share of each.
    """
    n, folds = checks.whole_number("n", n), checks.whole_number("folds", folds, least=2)
    if folds > n:
        raise ValueError(f"folds = {folds} is more than the {n} points. Use fewer, or 'loo'.")
    order = checks.random_generator(seed).permutation(n)
    if labels is not None:
        order = order[np.argsort(checks.as_labels(labels, n)[order], kind="stable")]
    fold_of_row = np.argsort(order) % folds
    return [_split(fold_of_row == fold) for fold in range(folds)]


def chosen_splits(folds: Any, n: int, seed: Seed, labels: Array | None) -> list[Split] | None:
    if n < 2:
        raise ValueError("X has one row, which leaves none to train on. Give it at least two.")
    if isinstance(folds, str) and folds == "loo":
        return None
    if isinstance(folds, int | np.integer):
        return v_fold(n, int(folds), seed, labels)
    return _as_splits(folds, n)


def _as_splits(pairs: Any, n: int) -> list[Split]:
    """The user's own (train, validation) pairs, as row numbers."""
    try:
        given = [(train, validation) for train, validation in pairs]
    except (TypeError, ValueError):
        given = []
    if not given:
        raise ValueError(
            "folds must be a number of folds, 'loo', or a list of (train, validation) pairs of "
            "row numbers, such as hold_out(n) or KFold().split(X). A generator works only once."
        )
    splits = []
    for number, (train, validation) in enumerate(given):
        train = _as_rows(train, n, f"The training part of folds[{number}]")
        validation = _as_rows(validation, n, f"The validation part of folds[{number}]")
        if (shared := np.isin(validation, train, kind="table")).any():
            raise ValueError(
                f"folds[{number}] has row {validation[shared][0]} in both parts, which would "
                "flatter the model. Validate only on rows that it was not trained on."
            )
        splits.append((train, validation))
    return splits


def _split(is_held_out: Array) -> Split:
    # The rows keep their order, because that order settles ties between neighbours.
    return np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)


def _as_rows(part: Any, n: int, name: str) -> Array:
    rows = np.asarray(part)
    if rows.dtype == bool and rows.shape == (n,):
        rows = np.flatnonzero(rows)
    if rows.size == 0:
        raise ValueError(f"{name} is empty. Give it at least one row.")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
        raise ValueError(
            f"{name} must be a list of row numbers from 0 to {n - 1}, or a mask of {n} booleans."
        )
    return rows.astype(np.intp)
