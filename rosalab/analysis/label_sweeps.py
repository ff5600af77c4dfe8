"""`sweep` and `sweep_leave_one_out` for a learner that is used as a classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core.checks import Array
from .._core.labels import decode, encode
from .sweeps import sweep, sweep_leave_one_out


def sweep_labels(
    learner: Any, parameter: str, values: Sequence[float], X: Array, y: Array, queries: Array
) -> Array:
    """The labels that Classifier(learner) predicts, with shape (values, queries)."""
    classes, Y = encode(y)
    return decode(classes, sweep(learner, parameter, values, X, Y, queries))


def left_out_scores(
    learner: Any, parameter: str, values: Sequence[float], X: Array, y: Array
) -> Array:
    """Each point's score from the others, for rising values. NaN where too few others remain."""
    Y = encode(y)[1]
    scores = np.full((len(values), *Y.shape), np.nan)
    if possible := [value for value in values if len(y) > (value if parameter == "k" else 1)]:
        scores[: len(possible)] = sweep_leave_one_out(learner, parameter, possible, X, Y)
    return scores


def mistakes(scores: Array, y: Array) -> Array:
    """1 where a score stands for a wrong label, with shape (values, n). NaN stays NaN."""
    is_unknown = np.isnan(scores).reshape(len(scores), len(y), -1).any(axis=2)
    return np.where(is_unknown, np.nan, decode(np.unique(y), scores) != y)
