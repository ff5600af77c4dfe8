"""A plane explorer's points, taken from the user's own data."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._core.checks import Array, as_labels, as_points
from ...datasets import Dataset
from ...learners.pca import PCA
from ...plot.grid import Grid
from ...plot.regions import class_names
from ...plot.theme import CLASS_COLOURS
from ..controls import Choice, Control, Settings, Toggle
from .scene import MOST_POINTS, Scene, some_rows


class Supplied:
    """The user's X and y, or a Dataset, seen through two features or principal components."""

    keys = ("across", "up", "standardize")

    def __init__(self, X: Any, y: Any, most_points: int) -> None:
        if isinstance(X, Dataset) == (y is not None) or X is None:
            raise ValueError(
                "Give X with its labels y, or a data set alone. For generated data, give neither, "
                "and name each setting, as in n=200."
            )
        data = X if isinstance(X, Dataset) else Dataset(X, y, list(getattr(X, "columns", [])))
        self.arguments = ["data"] if data is X else ["X", "y"]
        self.X, self.y = _sample(data.X, data.y, most_points)
        self.has_test_set = data.X_test is not None and data.y_test is not None
        self.test = _sample(data.X_test, data.y_test) if self.has_test_set else None
        classes = np.union1d(self.y, self.test[1] if self.test else self.y)
        self.class_names = class_names(classes, data.class_names)
        d, n = self.X.shape[1], len(data.y)
        if d < 2:
            raise ValueError("X has 1 feature, and a picture of the plane needs at least 2.")
        if len(classes) > len(CLASS_COLOURS):
            raise ValueError(
                f"y has {len(classes)} different labels, and an explorer shows at most "
                f"{len(CLASS_COLOURS)}. If y is a quantity, make classes of it: y > np.median(y)."
            )
        self.note = f"Showing {len(self.X):,} of {n:,} points. " if len(self.X) < n else ""
        names = [str(name) for name in data.feature_names] or [f"x{j + 1}" for j in range(d)]
        components = [f"PC {j + 1}" for j in range(min(d, len(self.X), 5))]
        if len(set(names + components)) < d + len(components):
            names = [f"{name} (column {j + 1})" for j, name in enumerate(names)]
        self.names = names + components

    def controls(self) -> Iterator[Control]:
        d, spread = self.X.shape[1], self.X.std(axis=0)
        first, second = self.names[d : d + 2] if 2 < d < len(self.names) - 1 else self.names[:2]
        yield Choice("across", "across", self.names, start=first)
        yield Choice("up", "up", self.names, start=second)
        has_mixed_units = bool(np.percentile(spread, 90) > 5 * np.percentile(spread, 40))
        has_mixed_units |= d == 2 and bool(spread.max() > 10 * spread.min() > 0)
        yield Toggle("standardize", "standardise", start=has_mixed_units, folded=True)

    def scene(self, s: Settings) -> Scene:
        d = self.X.shape[1]
        columns = [self.names.index(s["across"]), self.names.index(s["up"])]
        mean, spread = self.X.mean(axis=0), np.where(np.ptp(self.X, axis=0), self.X.std(axis=0), 1)
        if not s["standardize"]:
            mean, spread = np.zeros(d), np.ones(d)
        pca = PCA(len(self.names) - d).fit((self.X - mean) / spread) if max(columns) >= d else None

        def view(X: Array) -> Array:
            return (np.c_[X, pca.transform((X - mean) / spread)] if pca else X)[:, columns]

        shift, scale = np.r_[mean, np.zeros(5)][columns], np.r_[spread, np.ones(5)][columns]
        raw = view(self.X)
        shown = (raw - shift) / scale
        suffix = [" (standardised)" * (s["standardize"] and column < d) for column in columns]
        return Scene(
            raw,
            self.y,
            self.class_names,
            Grid.around(shown),
            names=(s["across"] + suffix[0], s["up"] + suffix[1]),
            shift=shift,
            scale=scale,
            X_test=(view(self.test[0]) - shift) / scale if self.test else None,
            y_test=self.test[1] if self.test else None,
            unit=10.0 ** round(np.log10(shown.std(axis=0).max() or 1)),
        )


def _sample(X: Any, y: Any, most: int = MOST_POINTS) -> tuple[Array, Array]:
    """Clean copies, of a fixed random part if there are too many."""
    points = as_points(X)
    labels = as_labels(y, len(points))
    rows = some_rows(len(points), most)
    return points[rows], labels[rows]
