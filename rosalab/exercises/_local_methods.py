"""Local methods: k-NN, Parzen windows and label flips."""

from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from .._core.checks import Array
from ._exercise import Case, Compare, Exercise, Wrong, describe, numbers, signs, with_example
from ._gaussian import Exponent, gaussian, gaussian_mistakes, right

FARTHEST = "These are the k farthest points. `np.argsort` puts the nearest first: take `[:k]`."
ONLY_SIGN = "This is the sign of f. Return the average itself, which says how sure the vote is."


def knn(
    X: Array, y: Array, queries: Array, k: int, ranks: Any = None, metric: str = "euclidean"
) -> Array:
    order = cdist(queries, X, metric).argsort(axis=1)
    return y[order[:, ranks or slice(k)]].mean(axis=1)


def parzen(X: Array, y: Array, queries: Array, sigma: float, exponent: Exponent = right) -> Array:
    w = gaussian(queries, X, sigma, exponent)
    return w @ y / w.sum(axis=1)


def local_inputs(rng: np.random.Generator, settings: list[Any]) -> list[tuple[Any, ...]]:
    shapes = [(5, 2, 3), (12, 1, 4), (30, 2, 9), (40, 3, 7)]  # points, features, queries
    return [
        (numbers(rng, n, d), signs(rng, n) if d == 2 else numbers(rng, n), numbers(rng, q, d), s)
        for (n, d, q), s in zip(shapes, settings, strict=True)
    ]


def flip_inputs(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    sizes = [(10, 0.3), (10, 0.0), (10, 0.42), (7, 0.4), (100, 0.29), (40, 0.9), (20, 1.0)]
    inputs = [(signs(rng, n), fraction, rng.spawn(1)[0]) for n, fraction in sizes]
    y = signs(rng, 60)
    return inputs + [(y, 0.5, np.random.default_rng(seed)) for seed in (1, 1, 2)]


def judge_flips(cases: list[Case], results: list[Array]) -> None:
    for case, result in zip(cases, results, strict=True):
        if result.shape != case["y"].shape:
            raise Wrong(with_example(describe(result, case["y"]), case, yours=result))
        if not np.isin(result, [-1, 1]).all():
            mend = "The labels must stay −1 or +1. To flip one, multiply it by −1."
            raise Wrong(with_example(mend, case, yours=result))
    exact = np.array([case["fraction"] * len(case["y"]) for case in cases])
    counts = np.array([np.sum(r != case["y"]) for case, r in zip(cases, results, strict=True)])
    for case, result, count, wanted in zip(cases, results, counts, exact.round(), strict=True):
        if count != wanted:
            found = f"It flips {count} of {len(result)} labels, where {wanted:.0f} are wanted. "
            raise Wrong(with_example(found + miscount(counts, exact), case, yours=result))
    first, repeated, other = results[-3:]
    if np.array_equal(first, other):
        raise Wrong("It flips the same rows every time. Let `rng` choose them.")
    if not np.array_equal(first, repeated):
        raise Wrong("The same seed gives different flips. Draw from `rng`, not from `np.random`.")


def miscount(counts: Array, exact: Array) -> str:
    if np.array_equal(counts, exact.astype(int)):
        return "`int` rounds down: use `round`."
    if np.array_equal(counts, np.ceil(exact)):
        return "That is rounding up: use `round`."
    if not counts.any():
        return "Change the signs in your copy, and return that copy."
    if counts[exact == 20] == 20:  # all of them, when the fraction is 1
        return "A coin toss for each label is right only on average: choose that many rows."
    if (counts <= exact.round()).all():
        return "Is a row drawn twice? Draw with `replace=False`, and negate the rows drawn."
    return "Choose exactly `round(fraction * len(y))` different rows."


EXERCISES = [
    Exercise(
        "knn_predict",
        "X, y, queries, k",
        partial(local_inputs, settings=[3, 2, 7, 5]),
        Compare(
            knn,
            [
                (FARTHEST, lambda X, y, Q, k: knn(X, y, Q, k, slice(-k, None))),
                (ONLY_SIGN, lambda *given: np.sign(knn(*given))),
                ("This is the neighbours' sum. Divide it by k.", lambda *a: knn(*a) * a[-1]),
                (
                    "The nearest point is skipped. Python counts from 0: take `[:k]`.",
                    lambda X, y, Q, k: knn(X, y, Q, k, slice(1, k + 1)),
                ),
                (
                    "It averages k + 1 neighbours. `[:k]` gives exactly k.",
                    lambda X, y, Q, k: knn(X, y, Q, k + 1),
                ),
                (
                    "It averages k − 1 neighbours. `[:k]` gives exactly k.",
                    lambda X, y, Q, k: knn(X, y, Q, k - 1),
                ),
                (
                    "This is the Manhattan distance. Square the differences before adding them.",
                    partial(knn, metric="cityblock"),
                ),
            ],
        ),
        [
            "Take one query q at a time. How far is it from each row of X?",
            "`np.linalg.norm(X - q, axis=1)` gives the distances, and `np.argsort` lists the "
            "rows from nearest to farthest.",
            "With `nearest = np.argsort(distances)[:k]`, f(q) is `y[nearest].mean()`.",
        ],
    ),
    Exercise(
        "parzen_predict",
        "X, y, queries, sigma",
        partial(local_inputs, settings=[0.8, 0.4, 0.7, 1.5]),
        Compare(
            parzen,
            [
                *gaussian_mistakes(parzen),
                (ONLY_SIGN, lambda *given: np.sign(parzen(*given))),
                (
                    "This is the weighted sum. Divide it by the sum of the weights.",
                    lambda X, y, Q, sigma: gaussian(Q, X, sigma) @ y,
                ),
                (
                    "It divides by the number of points. Divide by the sum of the weights.",
                    lambda X, y, Q, sigma: gaussian(Q, X, sigma) @ y / len(y),
                ),
                (
                    "It divides by all queries' weights together. Sum them with `axis=1`.",
                    lambda X, y, Q, sigma: gaussian(Q, X, sigma) @ y / gaussian(Q, X, sigma).sum(),
                ),
            ],
        ),
        [
            "Every training point votes, with a weight that falls with its distance from q.",
            "With `d2 = ((X - q) ** 2).sum(axis=1)`, the weights are "
            "`w = np.exp(-d2 / (2 * sigma**2))`.",
            "f(q) is the weighted average, `w @ y / w.sum()`.",
        ],
    ),
    Exercise(
        "flip_some",
        "y, fraction, rng",
        flip_inputs,
        judge_flips,
        [
            "Work on `y.copy()`. How many labels must change?",
            "`rng.choice(len(y), size=count, replace=False)` draws that many different rows.",
            "With `count = round(fraction * len(y))`, finish with `flipped[rows] *= -1`.",
        ],
    ),
]
