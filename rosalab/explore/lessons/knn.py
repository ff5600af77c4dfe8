"""k nearest neighbours, from k = 1, which follows every point, to k = n, which follows none."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.checks import Array
from ..._core.memory import blocks
from ..._numerics.neighbours import Neighbours
from ...learners.classifier import Classifier
from ...learners.knn import KNN
from ...plot.regions import Field
from ..controls import Changes, Choice, Control, Settings, Slider
from ..plane import Fit
from ..plane.scene import Scene
from ..plane.tuning import TuningExplorer

_LARGEST_K = 400


class KNNExplorer(TuningExplorer):
    """k-NN in the plane: explore.knn(n=200, k=5), or explore.knn(X, y) on your own data."""

    name = "knn"
    parameter, axis_label = "k", "neighbours k"
    starts = {"seed": 14}  # its one flipped label is easy to spot

    def learner_controls(self, s: Settings, scene: Scene) -> Iterator[Control]:
        ks = range(1, min(len(scene.y), _LARGEST_K) + 1)
        yield Slider("k", "neighbours k", ks, start=1, beyond="cap")
        metrics = {"euclidean": "Euclidean", "manhattan": "Manhattan"}
        yield Choice("metric", "distance", metrics, start="euclidean", folded=True)

    def learner(self, s: Settings) -> KNN:
        return KNN(s["k"], s["metric"])

    def fit_now(self, s: Settings, scene: Scene) -> Fit:
        # Sort each grid point's neighbours once, and every k is a count of the first k of them.
        k, depth = s["k"], min(len(scene.y), 64 if s["k"] <= 64 else _LARGEST_K)
        key, grid = (scene, s["metric"], depth), replace(scene.grid, size=220)
        if self.moving and not self.remembers("neighbours", key):
            return super().fit_now(s, scene)
        model = Classifier(self.learner(s)).fit(scene.X, scene.y)

        def classes_by_distance() -> Array:
            index = np.searchsorted(model.classes_, scene.y).astype(np.uint8)
            search, points = Neighbours(scene.X, s["metric"]), grid.points
            table = np.empty((depth, len(points)), np.uint8)
            for block in blocks(len(points), 4 * depth):
                table[:, block] = index[search.nearest(points[block], depth)].T
            return table

        nearest = self.remember("neighbours", key, classes_by_distance)[:k]
        counted = range(len(model.classes_)) if len(model.classes_) > 2 else [1]
        votes = np.column_stack([(nearest == c).sum(axis=0, dtype=np.int16) for c in counted])
        return Fit(model, scene, Field(grid, np.squeeze((2 * votes - k) / k)))

    def leave_one_out(self, s: Settings, scene: Scene, values: Any, Y: Array) -> Array:
        possible = [k for k in values if k < len(Y)]  # with one left out, n − 1 remain
        scores = super().leave_one_out(s, scene, possible, Y)
        return np.concatenate([scores, np.full((len(values) - len(possible), *Y.shape), np.nan)])

    def parameter_axis(self) -> Changes:
        axis = super().parameter_axis()
        top = axis["xlim"][1]
        ticks = [k for k in ((1, 2, 5, 10, 20) if top < 40 else (1, 3, 10, 30, 100)) if k < top]
        return axis | {"xticks": ticks, "xticklabels": list(map(str, ticks))}
