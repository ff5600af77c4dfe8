"""Labels of any kind as −1 and +1, and back."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_labels

_MOST_CLASSES = 1000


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


def fraction_correct(y: ArrayLike, predicted: Array, classes: Array) -> float:
    labels = as_labels(y, len(predicted))
    if isinstance(labels[0], str) != isinstance(predicted[0], str):
        raise ValueError(
            "y has text where fit had numbers, or the reverse, so no label could be right. "
            f"Give labels like those in fit: {classes[:5].tolist()}."
        )
    return float(np.mean(predicted == labels))
