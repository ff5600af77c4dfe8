"""A model of any make as a classifier, whether it learns labels or a real function."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .._core.checks import Array
from .._core.estimator import Model, fitted_copy
from ..learners.classifier import Classifier
from .splits import v_fold


def fit_classifier(model: Any, X: Array, y: Array, trial_points: Array) -> Any:
    """A fitted copy. A model that does not say what it is shows it, at the `trial_points`."""
    kind, classes = _kind(model), np.unique(y)
    if kind == "classifier":
        return fitted_copy(model, X, y)
    if kind is None and len(classes) > 2:  # with two, the labels −1 and +1 suit both kinds
        with suppress(Exception):  # a real fault shows again below
            numbered = _Numbered(model).fit(X, y)
            if np.isin(numbered.fitted_.predict(trial_points.copy()), range(len(classes))).all():
                return numbered
    return Classifier(model).fit(X, y)


def validation_error(classifier: Any, X: Array, y: Array, folds: int) -> float:
    """The fraction of labels that are wrong when held out. NaN if a part is too small to fit."""
    wrong = 0
    try:
        for train, held in v_fold(len(y), min(folds, len(y)), seed=0, labels=y):
            wrong += np.sum(fitted_copy(classifier, X[train], y[train]).predict(X[held]) != y[held])
    except ValueError:  # the fit to all the points has worked, so too few is the cause
        return np.nan
    return float(wrong / len(y))


@dataclass(eq=False)
class _Numbered(Model):
    """A model of labels, which is given them as 0, 1, 2, …"""

    model: Any

    def fit(self, X: Array, y: Array) -> Self:
        self.classes_, numbers = np.unique(y, return_inverse=True)
        self.fitted_ = fitted_copy(self.model, X, numbers)
        return self

    def predict(self, X: Array) -> Array:
        return self.classes_[np.ravel(self.fitted_.predict(X.copy())).astype(int)]


def _kind(model: Any) -> str | None:
    if hasattr(model, "_estimator_type"):  # ours say so here, and so need no scikit-learn
        return model._estimator_type
    if hasattr(model, "__sklearn_tags__"):
        return model.__sklearn_tags__().estimator_type
    return None
