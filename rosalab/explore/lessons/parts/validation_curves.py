"""The errors of k-NN for every k: on each split's held-out points, and on new data."""

from dataclasses import dataclass

import numpy as np

from ...._core.checks import Array
from ....analysis.cross_validation import cross_validate
from ....analysis.sweeps import sweep
from ....learners.classifier import Classifier, decode, encode
from ....learners.knn import KNN
from ...plane.scene import Scene
from .folds import Folds

_LARGEST_K = 75


@dataclass
class Curves:
    ks: Array
    by_split: Array  # (splits, ks) validation errors
    test: Array  # after training on all the points; NaN with no test set

    @property
    def validation(self) -> Array:
        return self.by_split.mean(axis=0)

    @property
    def best_k(self) -> int:
        """The smallest of those with the lowest validation error."""
        return int(self.ks[self.validation.round(12).argmin()])


def odd_ks(folds: Folds) -> range:
    """Odd, so that two classes cannot tie."""
    return range(1, min(folds.fewest_to_train_on, _LARGEST_K) + 1, 2)


def measure_curves(scene: Scene, folds: Folds, ks: list[int]) -> Curves:
    by_split, test = np.full((1, len(ks)), np.nan), np.full(len(ks), np.nan)
    if folds.n > 1:
        model, grid = Classifier(KNN()), {"learner__k": ks}
        search = cross_validate(
            model, scene.X, scene.y, grid, folds.splits or "loo", "zero_one", show_notes=False
        )
        by_split = search.fold_errors.T
    if scene.X_test is not None:
        classes, Y = encode(scene.y)
        test = scene.test_error(decode(classes, sweep(KNN(), "k", ks, scene.X, Y, scene.X_test)))
    return Curves(np.array(ks), by_split, test)
