"""Choose parameters by the error on points that the fit has not seen.

For each split, fit every candidate to one part and measure its loss on the other. The best
candidate has the lowest mean. All see the same splits, so that luck favours none of them.
"""

from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, Seed
from .._core.progress import Progress
from .._core.threads import one_thread
from .batches import Batch, batches, candidate
from .grid import as_grid, settings_at
from .inputs import check_k, checked_data, chosen_splits
from .losses import Loss, LossChoice
from .result import CrossValidation
from .splits import Split

_SMALL = 1000  # up to this many points, one thread is quickest


def cross_validate(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    grid: Mapping[str, Iterable[Any]],
    folds: int | str | Iterable[tuple[ArrayLike, ArrayLike]] = 5,
    loss: LossChoice = "squared",
    seed: Seed = 0,
) -> CrossValidation:
    """Try any model with `fit` and `predict` on every combination of the values in `grid`.

    `grid` is as in {"lam": lams, "kernel__sigma": sigmas}, or {"learner__k": ks} for a Classifier.
    `folds` is a number of folds, "loo", or (train, validation) pairs such as `hold_out` gives.
    `loss` is "squared", "zero_one", or your function of y_true and the prediction.
    """
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise ValueError(f"model must have fit and predict, as KNN() has, but it is {model!r}.")
    values = as_grid(grid)
    shape = tuple(map(len, values.values()))
    work = list(batches(model, values))
    X, y, is_classifier = checked_data(work[0].model, X, y)
    judge = Loss(loss, y, is_classifier)
    has_classes = is_classifier or loss == "zero_one" or (y.ndim == 1 and len(judge.classes) == 2)
    splits = chosen_splits(folds, len(y), seed, y if has_classes else None)
    check_k(work, len(y) - 1 if splits is None else min(len(train) for train, _ in splits))

    fold_errors, train_errors = np.empty((*shape, len(splits or y))), np.empty(shape)
    with one_thread(when=len(y) <= _SMALL), closing(Progress(fold_errors.size)) as progress:
        for batch in work:
            fold_errors[batch.place], train_errors[batch.place] = (
                _leave_one_out(batch, judge, X, y, progress)
                if splits is None
                else _on_splits(batch, judge, X, y, splits, progress)
            )
        errors = fold_errors.mean(axis=-1)
        if not (errors < np.inf).any():
            raise ValueError(
                "Every candidate's error is NaN or infinite, so none is best. "
                "Check what the model predicts, and what the loss returns."
            )
        best = np.unravel_index(np.nanargmin(errors), shape)
        best_model = candidate(model, values, best)
        best_model.fit(X, y)
    best_params, lowest = settings_at(values, best), float(errors[best])
    return CrossValidation(
        values, judge.name, splits, fold_errors, train_errors, best_params, lowest, best_model
    )


def _on_splits(
    batch: Batch, loss: Loss, X: Array, y: Array, splits: list[Split], progress: Progress
) -> tuple[Array, Array]:
    validation_errors, train_errors = [], []
    for train, validation in splits:
        both = X.take(np.concatenate([train, validation]), axis=0)
        f = batch.predict(loss, X.take(train, axis=0), y[train], both)
        train_errors.append(loss.mean(train, f[:, : len(train)]))
        validation_errors.append(loss.mean(validation, f[:, len(train) :]))
        progress.advance(len(f))
    return np.column_stack(validation_errors), np.mean(train_errors, axis=0)


def _leave_one_out(
    batch: Batch, loss: Loss, X: Array, y: Array, progress: Progress
) -> tuple[Array, Array]:
    rows = refits = np.arange(len(y))
    errors = np.empty((len(batch.values), len(y)))
    if batch.can_leave_all_out():
        errors = loss.each(rows, batch.leave_all_out(loss, X, y, progress))
        refits = rows[:0]
        if loss.is_classifier:  # a class's only point takes the class with it
            _, first, counts = np.unique(y, return_index=True, return_counts=True)
            refits = first[counts == 1]
        progress.advance(-len(errors) * len(refits))
    for i in refits:
        others, left_out = np.delete(rows, i), rows[[i]]
        f = batch.predict(loss, X.take(others, axis=0), y[others], X.take(left_out, axis=0))
        errors[:, i] = loss.mean(left_out, f)
        progress.advance(len(f))
    return errors, loss.mean(rows, batch.predict(loss, X, y, X))
