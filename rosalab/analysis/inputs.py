"""Check what `cross_validate` is given, before any fit."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, Seed, as_labels, as_points, as_targets, whole_number
from .._core.estimator import Learner, Model
from ..learners.classifier import Classifier
from ..learners.knn import KNN
from .batches import Batch, layers
from .splits import Split, as_splits, v_fold


def checked_data(model: Any, X: Any, y: ArrayLike) -> tuple[Array, Array, bool]:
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


def chosen_splits(folds: Any, n: int, seed: Seed, labels: Array | None) -> list[Split] | None:
    if n < 2:
        raise ValueError("X has one row, which leaves none to train on. Give it at least two.")
    if isinstance(folds, str) and folds == "loo":
        return None
    if isinstance(folds, int | np.integer):
        return v_fold(n, int(folds), seed, labels)
    return as_splits(folds, n)


def check_k(work: list[Batch], fewest: int) -> None:
    for batch in work:
        if isinstance(learner := layers(batch.model)[-1], KNN):
            k = max(
                whole_number("k", k) for k in (batch.values if batch.parameter else [learner.k])
            )
            if k > fewest:
                raise ValueError(
                    f"k = {k} is more than the {fewest} points in the smallest training fold. "
                    f"Use k ≤ {fewest}."
                )
