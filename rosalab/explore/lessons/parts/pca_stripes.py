"""For the PCA explorer: two classes that differ in x₂, while x₁ is noise of any size."""

from dataclasses import dataclass

import numpy as np

from ...._core.checks import Array
from ....learners.classifier import Classifier
from ....learners.pca import PCA
from ....learners.rls import RLS
from ....plot.panel import Panel
from ....plot.regions import class_names, draw_points
from ....plot.theme import PURPLE, class_colour
from ...controls import steps

STRETCHES = steps(0.2, 2.5, 0.1)
_SHOWN, _REACH = 200, 6  # training points, and the half-width of the window


@dataclass
class Projected:
    X: Array
    y: Array
    pca: PCA
    curves: Array  # variance kept and test error, along STRETCHES
    variance_kept: float
    test_error: float


def project(stretch: float, seed: int, curves: Array) -> Projected:
    """`stretch` is the standard deviation of x₁. The classes lie at x₂ = −1 and x₂ = +1."""
    labels = np.tile([-1, 1], 1000)
    points = np.random.default_rng(seed).normal(size=(len(labels), 2)) * [stretch, 0.3]
    points[:, 1] += labels
    (X, X_test), (y, y_test) = np.split(points, [_SHOWN]), np.split(labels, [_SHOWN])
    pca = PCA(1).fit(X)
    accuracy = Classifier(RLS()).fit(pca.transform(X), y).score(pca.transform(X_test), y_test)
    return Projected(X, y, pca, curves, pca.explained_variance_ratio_[0], 1 - accuracy)


def stripe_curves(seed: int) -> Array:
    results = [project(stretch, seed, np.empty(0)) for stretch in STRETCHES]
    return np.array([(result.variance_kept, result.test_error) for result in results]).T


def draw_stripes(plane: Panel, histogram: Panel, result: Projected) -> None:
    X, y, pca, window = result.X, result.y, result.pca, (-_REACH, _REACH)
    plane.axes("Two classes", "x₁", "x₂", window, window, aspect="equal")
    draw_points(plane, X, y, class_names(np.array([-1, 1])))
    ends = pca.inverse_transform([[-2 * _REACH], [2 * _REACH]])
    plane.line(*ends.T, color=PURPLE, linewidth=2.5, zorder=4, label="first component")

    z, edges = pca.transform(X)[:, 0], np.linspace(*window, 25)
    histogram.axes("What PCA keeps", "place along the component", "", window, (0, 1.3), yticks=[])
    counts = np.array([np.histogram(z[y == c].clip(*window), edges)[0] for c in (-1, 1)])
    for index, heights in enumerate(counts / counts.max()):
        histogram.bars(edges[:-1] + 0.25, heights, 0.46, facecolor=class_colour(index), alpha=0.65)
