"""A data set of images, what k-NN makes of them at every k, and their thumbnails."""

from dataclasses import dataclass
from math import ceil, prod
from typing import Any

import numpy as np

from ...._core.checks import Array, as_labels, as_points
from ...._core.memory import in_blocks
from ...._numerics.neighbours import Neighbours
from ....analysis.leave_one_out import without_self
from ....datasets import Dataset
from ....learners.classifier import decode, encode
from ....learners.knn import running_means
from ....plot.theme import shortened
from ...plane.scene import some_rows

_MOST_IMAGES, _MOST_CLASSES, _LARGEST_K = 4000, 100, 100
_THUMBNAIL = 48  # pixels along the longer side, at most


@dataclass
class Votes:
    """Column k − 1 of each array is for k neighbours."""

    neighbours: Array  # (judged images, ks): training rows, nearest first
    labels: Array  # (judged images, ks): the label that wins
    train_errors: Array
    errors: Array


class Images:
    """The test images are judged; with no test labels, each training image, by the others."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, Dataset) or data.image_shape is None:
            raise ValueError(
                'data must be a data set of images, such as datasets.load("digits"). For your '
                "own, with one row of pixels per image, set data.image_shape = (height, width)."
            )
        self.shape, self.names = data.image_shape, data.class_names
        self.X, self.y = self._sample(data.X, data.y)
        self.has_test_set = data.X_test is not None and data.y_test is not None
        judged = self._sample(data.X_test, data.y_test) if self.has_test_set else (self.X, self.y)
        self.queries, self.truth = judged
        self.labels = np.union1d(self.y, self.truth)
        classes, counts = np.unique(self.y, return_counts=True)
        if len(self.y) < 2 or len(classes) > _MOST_CLASSES:
            raise ValueError(
                f"data has {len(self.y):,} images in {len(classes):,} classes. "
                f"Give at least 2 images, in at most {_MOST_CLASSES} classes."
            )
        self.baseline = float(np.mean(self.truth != classes[counts.argmax()]))
        self.ks = range(1, min(len(self.y) - (not self.has_test_set), _LARGEST_K) + 1)
        self.error_name = "test error" if self.has_test_set else "leave-one-out error"
        is_cut = max(len(data.y), len(data.y_test) if data.y_test is not None else 0) > _MOST_IMAGES
        self.note = f"Using at most {_MOST_IMAGES:,} images of each set, at random. " * is_cut
        self.darkest, self.lightest = self.X.min(), self.X.max()
        if np.mean(self.darkest == self.X) > 0.25:  # writing on a blank page: show it as ink
            self.darkest, self.lightest = self.lightest, self.darkest

    def votes(self) -> Votes:
        search, depth = Neighbours(self.X), len(self.ks)
        own = search.nearest(self.X, depth + (not self.has_test_set))
        if self.has_test_set:
            nearest = search.nearest(self.queries, depth)
        else:
            nearest = without_self(own, np.arange(len(own)))
        classes, Y = encode(self.y)

        def winners(rows: Array) -> Array:
            return in_blocks(
                lambda r: decode(classes, running_means(Y[r])), rows, depth * Y[0].size
            )

        labels = winners(nearest)
        train_errors = np.mean(winners(own[:, :depth]) != self.y[:, None], axis=0)
        errors = np.mean(labels != self.truth[:, None], axis=0)
        return Votes(nearest.astype(np.int16), labels, train_errors, errors)

    def thumbnails(self, X: Array) -> Array:
        """Square pictures of the rows of X, from 0 (black) to 1 (white)."""
        grey = (X - self.darkest) / (self.lightest - self.darkest or 1)
        step = ceil(max(self.shape) / _THUMBNAIL)
        small = grey.clip(0, 1).reshape(-1, *self.shape)[:, ::step, ::step]
        side = max(small.shape[1:])
        margins = [((side - size) // 2, (side - size + 1) // 2) for size in small.shape[1:]]
        square = np.pad(small, [(0, 0), *margins], constant_values=1)
        return square.repeat(_THUMBNAIL // side, axis=1).repeat(_THUMBNAIL // side, axis=2)

    def name(self, label: Any) -> str:
        return shortened(self.names.get(label, str(label)), 11)

    def _sample(self, X: Any, y: Any) -> tuple[Array, Array]:
        """Clean copies, of a fixed random part if there are too many."""
        points = as_points(X)
        if np.shape(self.shape) != (2,) or prod(self.shape) != points.shape[1]:
            raise ValueError(
                f"data.image_shape is {self.shape!r}, but each row has {points.shape[1]} pixels. "
                "Set it to (height, width)."
            )
        rows = some_rows(len(points), _MOST_IMAGES)
        return points[rows], as_labels(y, len(points))[rows]
