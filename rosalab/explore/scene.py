"""Where a plane explorer's points come from: a generated problem, or the user's own data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..datasets import XOR, Circles, Dataset, GaussianMixture, Moons, Spirals
from ..datasets.problems import Problem
from ..learners.checks import Array, as_labels, as_points
from ..learners.pca import PCA
from ..plot.grid import Grid
from ..plot.regions import Field, class_names
from ..plot.theme import CLASS_COLOURS
from .controls import Choice, Control, Settings, Slider, Toggle, seed_controls, steps
from .edits import Edits, apply_edits

MOST_POINTS = 2000
SIZES = (2, 3, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, MOST_POINTS)


@dataclass(frozen=True, eq=False)
class Truth:
    """What only a generated problem can tell."""

    problem: Problem
    X: Array  # the population: fresh points that stand for all future data
    y: Array
    probability: Array  # P(y = +1 | x) at those points
    boundary: list[Array]
    error: float


@dataclass(frozen=True, eq=False)
class Scene:
    """Labelled points in the plane. X is as shown and learnt; `raw` is in the data's own units."""

    raw: Array
    y: Array
    class_names: dict[Any, str]  # by label, in sorted order
    grid: Grid
    names: tuple[str, str] = ("x₁", "x₂")
    shift: Any = 0.0
    scale: Any = 1.0
    X_test: Array | None = None
    y_test: Array | None = None
    truth: Truth | None = None
    unit: float = 1.0  # the order of magnitude of distances, which sets the range of σ

    @property
    def classes(self) -> Array:
        return np.array(list(self.class_names))

    @property
    def X(self) -> Array:
        return (self.raw - self.shift) / self.scale

    def edited(self, edits: Edits) -> "Scene":
        raw, y = apply_edits(self.raw, self.y, self.classes, edits)
        return replace(self, raw=raw, y=y)

    def test_error(self, predicted: Array) -> Array:
        """The fraction of wrong labels at X_test, along the last axis."""
        if self.truth is None:
            return np.mean(predicted != self.y_test, axis=-1)
        # Knowing the chance that each label is wrong is steadier than drawing the labels.
        p = self.truth.probability
        return p.mean() + (predicted > 0) @ (1 - 2 * p) / len(p)


# Each problem's class, the words for it, and the centre and half-width of its window.
_PROBLEMS: dict[str, tuple[type[Problem], str, tuple[float, float], float]] = {
    "moons": (Moons, "two moons", (0.5, 0.25), 2.0),
    "gaussians": (GaussianMixture, "Gaussian mixture", (0.4, 0.3), 1.75),
    "xor": (XOR, "XOR", (0, 0), 1.5),
    "circles": (Circles, "circles", (0, 0), 2.0),
    "spirals": (Spirals, "spirals", (0, 0), 2.5),
}


class Generated:
    keys = ("data", "n", "noise", "flip", "seed")
    has_test_set = True
    note = ""
    arguments: list[str] = []  # as written in code

    def __init__(self, most_points: int = MOST_POINTS, **starts: Any) -> None:
        self.sizes = [n for n in SIZES if n <= most_points]
        self.starts = {"data": "moons", "n": 20, "noise": 0.2, "flip": 0.05, "seed": 0, **starts}

    def controls(self) -> Iterator[Control]:
        start, words = self.starts, {name: entry[1] for name, entry in _PROBLEMS.items()}
        yield Choice("data", "data", words, start=start["data"], folded=True)
        yield Slider("n", "points n", self.sizes, start=start["n"], folded=True)
        yield Slider("noise", "noise", steps(0, 0.6, 0.02), start=start["noise"], folded=True)
        yield Slider("flip", "flipped", steps(0, 0.5, 0.01), start=start["flip"], folded=True)
        yield from seed_controls(start["seed"])

    def scene(self, s: Settings) -> Scene:
        grid, truth = _world(s["data"], s["noise"], s["flip"])
        X, y = truth.problem.sample(s["n"], s["seed"])
        names = class_names(np.array([-1, 1]))
        return Scene(X, y, names, grid, X_test=truth.X, y_test=truth.y, truth=truth)


@lru_cache(maxsize=8)
def _world(name: str, noise: float, flip: float) -> tuple[Grid, Truth]:
    kind, _, (x, y), half = _PROBLEMS[name]
    problem, grid = kind(noise, flip), Grid((x - half, x + half), (y - half, y + half))
    X, labels = problem.sample(MOST_POINTS, np.random.default_rng([1, 1]))  # no user's seed
    coarse = replace(grid, size=80)
    # Flips shrink the mean of y, but do not move its zero level.
    boundary = Field(coarse, kind(noise).bayes(coarse.points)).level()
    return grid, Truth(problem, X, labels, problem.probability(X), boundary, problem.bayes_error())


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
    rows = np.sort(np.random.default_rng(0).permutation(len(points))[:most])
    return points[rows], labels[rows]
