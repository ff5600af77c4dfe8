"""Cross-validation: choose a parameter by the error on points that the fit has not seen.

    error(value) = (1/V) Σᵥ mean of (f(xᵢ) − yᵢ)² over fold v,   with f fitted to the other folds

Every value meets the same V folds, so that luck favours none of them.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, Seed, as_labels, as_points, as_targets
from .._core.estimator import Learner, Model
from .._core.progress import Progress
from .._core.threads import one_thread
from ..learners.classifier import Classifier
from .batches import Batch, batches, candidate, layers
from .grid import as_grid, settings_at
from .losses import Loss, LossChoice
from .result import CrossValidation
from .splits import Split, chosen_splits


def best_value(
    predict: "Callable", X: np.ndarray, y: np.ndarray, values: list, V: int = 5, seed: int = 0
) -> tuple:
    """The best of the values, and all their errors. f = predict(X, y, queries, value)."""
    fold = np.argsort(np.random.default_rng(seed).permutation(len(y))) % V  # of each point
    errors = np.zeros(len(values))
    for v in range(V):
        train, held_out = fold != v, fold == v
        for j, value in enumerate(values):
            f = predict(X[train], y[train], X[held_out], value)
            errors[j] += np.mean((f - y[held_out]) ** 2) / V
    return values[np.argmin(errors)], errors


PLAIN = (best_value,)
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
    X, y, is_classifier = _checked_data(work[0].model, X, y)
    judge = Loss(loss, y, is_classifier)
    has_classes = is_classifier or loss == "zero_one" or (y.ndim == 1 and len(judge.classes) == 2)
    splits = chosen_splits(folds, len(y), seed, y if has_classes else None)
    for batch in work:
        batch.check_k(len(y) - 1 if splits is None else min(len(train) for train, _ in splits))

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


def _checked_data(model: Any, X: Any, y: ArrayLike) -> tuple[Array, Array, bool]:
    """X and y as the model needs them, and whether it predicts labels."""
    parts = layers(model)
    is_sklearn = [hasattr(p, "__sklearn_tags__") and not isinstance(p, Model) for p in parts]
    if not (is_sklearn[0] and hasattr(X, "columns")):  # a pipeline may pick its columns by name
        X = as_points(X)
    if any(isinstance(part, Classifier) for part in parts) or (
        is_sklearn[-1] and parts[-1].__sklearn_tags__().estimator_type == "classifier"
    ):
        return X, as_labels(y, len(X)), True
    if isinstance(parts[-1], Learner) or np.shape(y)[1:] not in ((), (1,)):
        return X, as_targets(y, len(X)), False
    labels = as_labels(y, len(X))  # whole numbers stay whole, for a student's own classifier
    return X, labels, isinstance(labels[0], str | bytes)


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
