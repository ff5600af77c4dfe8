"""Two-class problems in the plane whose truth is known.

A point is a place on its class's shape, plus Gaussian noise. Then a fraction of the labels is
flipped. So each class has a known density, and Bayes' rule gives the best possible classifier:

    P(y = +1 | x) = flip + (1 − 2·flip) · p₊(x) / (p₊(x) + p₋(x))
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.special import ndtr

from .._core import checks
from .._core.checks import Array, Seed
from .._core.memory import in_blocks
from ..learners.parzen import window_weights


def flip_labels(y: ArrayLike, fraction: float, seed: Seed = None) -> Array:
    """A copy of y in which exactly round(fraction · n) labels are changed to another class."""
    labels = checks.as_labels(y, len(np.atleast_1d(y))).copy()
    count = round(checks.fraction("fraction", fraction) * len(labels))
    rng = checks.random_generator(seed)
    classes = np.unique(labels)
    if len(classes) == 1 and labels.dtype.kind in "if" and abs(classes[0]) == 1:
        classes = np.array([-1, 1])
    if count and len(classes) == 1:
        raise ValueError("y holds one class, so there is none to flip to. Give it at least two.")
    if count:
        rows = rng.permutation(len(labels))[:count]
        steps = rng.integers(1, len(classes), count)
        labels[rows] = classes[(np.searchsorted(classes, labels[rows]) + steps) % len(classes)]
    return labels.reshape(np.shape(y))


@dataclass(frozen=True)
class Problem:
    """Two equally likely classes. A subclass gives their shapes in `place`."""

    noise: float = 0.2
    flip: float = 0.0

    def __post_init__(self) -> None:
        checks.non_negative("noise", self.noise)
        checks.fraction("flip", self.flip)

    def place(self, label: int, t: Array) -> Array:
        """The points of a class's shape, as t runs from 0 to 1."""
        raise NotImplementedError

    def sample(self, n: int, seed: Seed = None) -> tuple[Array, Array]:
        """n points in random order, half from each class, and their labels −1 and +1."""
        n = checks.whole_number("n", n)
        rng = checks.random_generator(seed)
        y = rng.permutation(np.where(np.arange(n) % 2, 1, -1))
        t = rng.random(n)
        X = np.where(y[:, None] > 0, self.place(1, t), self.place(-1, t))
        return X + self.noise * rng.normal(size=X.shape), flip_labels(y, self.flip, rng)

    def probability(self, X: ArrayLike) -> Array:
        """P(y = +1 | x) for each row of X, flips included."""
        negative, positive = self._centres(-1), self._centres(1)
        centres = np.vstack([negative, positive])
        points = checks.as_points(np.atleast_2d(X))
        if points.shape[1] != centres.shape[1]:
            raise ValueError(f"X has shape {np.shape(X)}. Give it {centres.shape[1]} columns.")

        def before_flips(block: Array) -> Array:
            w = window_weights(cdist(block, centres), max(self.noise, 1e-9), "gaussian")
            p_minus, p_plus = w[:, : len(negative)].mean(axis=1), w[:, len(negative) :].mean(axis=1)
            return p_plus / (p_plus + p_minus)

        return self.flip + (1 - 2 * self.flip) * in_blocks(before_flips, points, len(centres))

    def bayes(self, X: ArrayLike) -> Array:
        """The mean of y at x. Its sign is the Bayes classifier; its zero level, the boundary."""
        return 2 * self.probability(X) - 1

    def bayes_error(self) -> float:
        """The least error that any classifier can have, from ½ ∫ min(p₊, p₋) on a fine grid."""
        centres = [self._centres(-1), self._centres(1)]
        noise = max(self.noise, 1e-9)
        low, high = np.vstack(centres).min(axis=0), np.vstack(centres).max(axis=0)
        edges = np.linspace(low - 6 * noise, high + 6 * noise, 601)  # (601, 2)

        def mass_per_cell(mu: Array) -> Array:
            across, up = (np.diff(ndtr((edges[:, [j]] - mu[:, j]) / noise), axis=0) for j in (0, 1))
            return across @ up.T / len(mu)  # a round Gaussian factors along the axes

        overlap = np.minimum(*map(mass_per_cell, centres)).sum() / 2
        return float(min(self.flip, 1 - self.flip) + abs(1 - 2 * self.flip) * overlap)

    def _centres(self, label: int) -> Array:
        """A class's density is a mixture of equal Gaussians, on these centres."""
        return self.place(label, (np.arange(200) + 0.5) / 200)


@dataclass(frozen=True)
class Moons(Problem):
    """Two interlocking half circles of radius 1."""

    def place(self, label: int, t: Array) -> Array:
        arc = _on_circle(np.pi * t)
        return arc if label < 0 else [1, 0.5] - arc


@dataclass(frozen=True)
class Circles(Problem):
    """A ring of radius 0.5, labelled +1, inside a ring of radius 1.3."""

    def place(self, label: int, t: Array) -> Array:
        return (1.3 if label < 0 else 0.5) * _on_circle(2 * np.pi * t)


@dataclass(frozen=True)
class Spirals(Problem):
    """Two arms that wind around each other, one and a quarter times."""

    def place(self, label: int, t: Array) -> Array:
        along = np.sqrt(0.02 + 0.98 * t)  # spreads the points evenly along an arm
        return label * 2 * along[:, None] * _on_circle(2.5 * np.pi * along)


@dataclass(frozen=True)
class GaussianMixture(Problem):
    """Round Gaussian clouds, on the centres listed for each class."""

    negative: Any = ((-0.5, -0.2), (0.7, 0.9))
    positive: Any = ((0.4, -0.3), (-0.1, 0.7), (1.3, 0.3))

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("negative", "positive"):
            if checks.as_points(getattr(self, name), name).shape[1] != 2:
                raise ValueError(f"{name} must list centres in the plane, as in [(0, 1), (2, 0)].")

    def place(self, label: int, t: Array) -> Array:
        centres = self._centres(label)
        return centres[(t * len(centres)).astype(int)]

    def _centres(self, label: int) -> Array:
        return checks.as_points(self.negative if label < 0 else self.positive)


@dataclass(frozen=True)
class XOR(GaussianMixture):
    """Four clouds, with the same label on opposite corners: no line does well."""

    negative: Any = ((-0.5, 0.5), (0.5, -0.5))
    positive: Any = ((-0.5, -0.5), (0.5, 0.5))


def _on_circle(angle: Array) -> Array:
    return np.column_stack([np.cos(angle), np.sin(angle)])
