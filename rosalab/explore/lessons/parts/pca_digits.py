"""For the PCA explorer: digits that PCA has not seen, rebuilt from their first coordinates."""

from dataclasses import dataclass

import numpy as np
from matplotlib import colormaps

from .... import datasets
from ...._core.checks import Array
from ....learners.classifier import Classifier
from ....learners.pca import PCA
from ....learners.rls import RLS
from ....plot.panel import Panel


@dataclass
class Rebuilt:
    originals: Array  # (10, 64): one of each digit
    rebuilt: Array
    components: Array  # all 64
    used: int
    curves: Array  # variance kept and test error, with 1 to 64 components
    variance_kept: float
    test_error: float


class Digits:
    """The costly half: one PCA and one classifier serve every number of components."""

    def __init__(self) -> None:
        data = datasets.load("digits")
        assert data.X_test is not None and data.y_test is not None
        self.X, self.y, self.pca = data.X_test.copy(), data.y_test.copy(), PCA().fit(data.X)
        # The coordinates are uncorrelated, so dropping some leaves the others' weights as they are.
        rls = Classifier(RLS(lam=1e-3)).fit(self.pca.transform(data.X), data.y).learners_[0]
        Z = self.pca.transform(self.X)
        guesses = [(Z[:, :m] @ rls.w_[:m] + rls.b_).argmax(axis=1) for m in range(1, 65)]
        errors = np.mean(guesses != self.y, axis=1)
        self.curves = np.array([self.pca.explained_variance_ratio_.cumsum(), errors])

    def rebuild(self, m: int, seed: int) -> Rebuilt:
        rng, V, mean = np.random.default_rng(seed), self.pca.components_[:m], self.pca.mean_
        X = np.array([rng.choice(self.X[self.y == digit]) for digit in range(10)])
        rebuilt = mean + (X - mean) @ V.T @ V
        return Rebuilt(X, rebuilt, self.pca.components_, m, self.curves, *self.curves[:, m - 1])


def draw_digits(digits: Panel, components: Panel, result: Rebuilt) -> None:
    rows = [images[half] for half in np.s_[:5, 5:] for images in (result.originals, result.rebuilt)]
    ink = colormaps["gray_r"](0.06 + np.vstack(rows) / 17)
    names = {"yticks": [0.5, 1.5, 2.5, 3.5], "yticklabels": ["rebuilt", "real"] * 2}
    digits.axes("Digits", "", "", (0, 5), (0, 4), aspect="equal", xticks=[], **names)
    digits.image(_mosaic(ink, across=5), (0, 5, 0, 4))

    last = max(result.used, 9)
    shown = np.r_[:6, last - 3 : last]  # the first six, and the latest three
    V = result.components[shown]
    V = V / np.abs(V).max(axis=1, keepdims=True) * np.where(shown < result.used, 1, 0.2)[:, None]
    colours = colormaps["PRGn_r"](0.5 + V / 2)
    bare = {"aspect": "equal", "xticks": [], "yticks": []}
    components.axes("Components", "purple +, green −, pale unused", "", (0, 26), (34, 0), **bare)
    for row in range(3):  # in pixels: each row of pictures has its numbers above it
        top, three = 3 + 11.5 * row, slice(3 * row, 3 * row + 3)
        components.image(_mosaic(colours[three], across=3), (0, 26, top + 8, top))
        for column, index in enumerate(shown[three]):
            components.text(4 + 9 * column, top - 0.5, str(index + 1), ha="center")


def _mosaic(images: Array, across: int) -> Array:
    """One picture of many, each 64 RGBA pixels, with white gaps between them."""
    tiles = (255 * images).astype(np.uint8).reshape(-1, across, 8, 8, 4)
    tiles = np.pad(tiles, [(0, 0), (0, 0), (0, 1), (0, 1), (0, 0)], constant_values=255)
    return tiles.swapaxes(1, 2).reshape(-1, 9 * across, 4)[:-1, :-1]
