"""From real functions to labels.

Two classes: code them −1 and +1, learn f, and predict by its sign. The boundary is f = 0.
More classes: learn one f per class against all the others, and predict the largest.
Either way, a tie goes to the smallest label.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_labels, as_points
from .._core.estimator import Model, check_learner, with_params

_MOST_CLASSES = 1000


@dataclass(eq=False)
class Classifier(Model):
    """Makes any learner of real functions predict labels: numbers, text or booleans."""

    learner: Any

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_learner(self.learner)
        points = as_points(X)
        self.classes_, Y = encode(as_labels(y, len(points)))
        all_at_once = Y.ndim == 1 or getattr(self.learner, "many_outputs", False)
        self.learners_ = [
            with_params(self.learner, {}) for _ in range(1 if all_at_once else Y.shape[1])
        ]
        for learner, targets in zip(self.learners_, [Y] if all_at_once else Y.T, strict=True):
            learner.fit(points, targets)
        self._mark_fitted(X, points)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x), positive for classes_[1]; with more than two classes, one column per class."""
        queries = self._queries(X)
        scores = [learner.predict(queries) for learner in self.learners_]
        return scores[0] if len(scores) == 1 else np.column_stack(scores)

    def predict(self, X: ArrayLike) -> Array:
        scores = self.decision_function(X)
        return decode(self.classes_, scores)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The fraction of correct labels."""
        predicted = self.predict(X)
        labels = as_labels(y, len(predicted))
        if isinstance(labels[0], str) != isinstance(predicted[0], str):
            raise ValueError(
                "y has text where fit had numbers, or the reverse, so no label could be right. "
                f"Give labels like those in fit: {self.classes_[:5].tolist()}."
            )
        return float(np.mean(predicted == labels))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


def encode(labels: Array) -> tuple[Array, Array]:
    """The sorted classes, and the ±1 targets: a vector for two classes, else a column each."""
    classes, index = np.unique(labels, return_inverse=True)
    if len(classes) > _MOST_CLASSES:
        raise ValueError(
            f"y has {len(classes):,} different labels, and the limit is {_MOST_CLASSES:,}. "
            "If y is a quantity, use the learner without Classifier."
        )
    if labels.dtype.kind == "f" and len(classes) > max(20, len(labels) / 2) and (classes % 1).any():
        raise ValueError(
            f"y has {len(classes):,} different values, with fractions, so it is a quantity and "
            "not labels. Use the learner without Classifier."
        )
    if len(classes) <= 2:
        return classes, np.where(index == 1, 1.0, -1.0)
    return classes, np.where(index[:, None] == np.arange(len(classes)), 1.0, -1.0)


def decode(classes: Array, scores: Array) -> Array:
    """The label that each score, or row of scores, stands for."""
    if len(classes) > 2:
        return classes[scores.argmax(axis=-1)]
    return np.where(scores > 0, classes[-1:], classes[:1])
