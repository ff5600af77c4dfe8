"""Who votes on each judged point, and which label wins, for every k of k-NN."""

from dataclasses import dataclass

import numpy as np

from .._core.checks import Array
from .._core.labels import decode, encode
from .._core.memory import in_blocks
from .._numerics.neighbours import Neighbours
from ..learners.knn import running_means
from .leave_one_out import without_self


@dataclass
class NeighbourVotes:
    """Column k − 1 of each array is for k neighbours."""

    neighbours: Array  # (judged points, ks): training rows, nearest first
    labels: Array  # (judged points, ks): the label that wins
    train_errors: Array
    errors: Array


def neighbour_votes(
    X: Array, y: Array, test: tuple[Array, Array] | None, largest_k: int
) -> NeighbourVotes:
    """Judges the test points; with none, each training point, by the others."""
    search, (classes, Y) = Neighbours(X), encode(y)
    own = search.nearest(X, largest_k + (test is None))
    nearest = search.nearest(test[0], largest_k) if test else without_self(own, np.arange(len(X)))

    def winners(rows: Array) -> Array:
        return in_blocks(
            lambda r: decode(classes, running_means(Y[r])), rows, largest_k * Y[0].size
        )

    labels, truth = winners(nearest), test[1] if test else y
    train_errors = np.mean(winners(own[:, :largest_k]) != y[:, None], axis=0)
    errors = np.mean(labels != truth[:, None], axis=0)
    return NeighbourVotes(nearest.astype(np.int16), labels, train_errors, errors)
