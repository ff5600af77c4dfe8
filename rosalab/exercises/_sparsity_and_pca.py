"""Sparsity and PCA: a step of OMP, soft thresholding, and the principal directions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.checks import Array
from ._exercise import Case, Compare, Exercise, Wrong, as_numbers, numbers, same, with_example

BY_Y = "It compares the columns with y. Compare them with the residual, y − Xw."


def fit(X: Array, y: Array, columns: list[int]) -> Array:
    w = np.zeros(X.shape[1])
    w[columns] = np.linalg.lstsq(X[:, columns], y)[0]
    return w


def omp_inputs(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    inputs = []
    for n, d, chosen in [(4, 3, []), (5, 4, [2]), (12, 8, [5, 0]), (10, 25, [3, 17, 8])]:
        X = numbers(rng, n, d) + 1  # columns that overlap, so that refitting matters
        X /= np.linalg.norm(X, axis=0)
        y = (numbers(rng, n) + 9 * X[:, chosen].sum(axis=1)).round(2)
        inputs += [(X, y, chosen), (X, -y, chosen)]
    return inputs


def read_step(result: Any, case: Case) -> tuple[list[int], Array]:
    X, y, before = case.values()
    try:
        columns, w = result
        chosen = sorted(map(range(X.shape[1]).index, columns))
    except (TypeError, ValueError):
        mend = "It should return a pair: the list of chosen column numbers, then w."
        raise Wrong(with_example(mend, case, yours=result)) from None
    w = as_numbers(w)
    if w.shape != X.shape[1:]:
        raise Wrong(
            f"w has shape {w.shape}, but it should have shape {X.shape[1:]}: one weight for "
            "each column of X, with zeros for those not chosen."
        )
    if len(chosen) != len(before) + 1 or not set(before) <= set(chosen):
        mend = "The new list should hold the columns already chosen, and one more."
        raise Wrong(with_example(mend, case, yours=chosen))
    return chosen, w


def judge_steps(cases: list[Case], results: list[tuple[list[int], Array]]) -> None:
    def choose(score: Callable[..., Array]) -> list[list[int]]:
        """The new lists, if columns are scored from Xᵀ·residual, Xᵀy and which are unused."""
        lists = []
        for X, y, before in (case.values() for case in cases):
            unused = ~np.isin(np.arange(X.shape[1]), before)
            scores = score(X.T @ (y - X @ fit(X, y, before)), X.T @ y, unused)
            lists.append(sorted([*before, int(scores.argmax())]))
        return lists

    yours = [chosen for chosen, _ in results]
    for case, chosen, wanted in zip(cases, yours, choose(lambda r, y, new: abs(r)), strict=True):
        if chosen != wanted:
            diagnosis = "It adds the wrong column. Take the largest |column · residual|."
            if yours in (choose(lambda r, y, new: r), choose(lambda r, y, new: r - 1e9 * ~new)):
                diagnosis = "A large negative correlation is as useful: take the absolute value."
            if yours in (choose(lambda r, y, new: abs(y)), choose(lambda r, y, new: abs(y) * new)):
                diagnosis = BY_Y
            raise Wrong(with_example(diagnosis, case, expected=wanted, yours=chosen))
    for case, (chosen, w) in zip(cases, results, strict=True):
        if not same(w, expected := fit(case["X"], case["y"], chosen)):
            mend = "The column is right, but w is not. Refit all the chosen columns together to y."
            raise Wrong(with_example(mend, case, expected=expected, yours=w))


def shrink(z: Array, t: float) -> Array:
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def one_sign(rows: Array) -> Array:
    """v and −v are the same direction: take the one whose largest entry is positive."""
    if rows.ndim != 2 or rows.size == 0:
        return rows
    return rows * np.sign(np.take_along_axis(rows, np.abs(rows).argmax(axis=1)[:, None], axis=1))


def axes(X: Array) -> Array:
    return one_sign(np.linalg.svd(X)[2])


def centred(X: Array) -> Array:
    return X - X.mean(axis=0)


EXERCISES = [
    Exercise(
        "omp_step",
        "X, y, chosen",
        omp_inputs,
        judge_steps,
        [
            "Fit y with the columns already chosen. The residual is what they leave unexplained "
            "(all of y, if there are none).",
            "The next column is `np.argmax(np.abs(X.T @ residual))`. Add it to a new list.",
            "Refit them all: `w = np.zeros(X.shape[1])`, then "
            "`w[new] = np.linalg.lstsq(X[:, new], y)[0]`.",
        ],
        read_step,
    ),
    Exercise(
        "soft_threshold",
        "z, t",
        lambda rng: [
            (np.array([-2.0, -0.3, 0.0, 0.4, 1.5]), 0.5),
            (numbers(rng, 12), 0.8),
            (numbers(rng, 4), 0.0),
        ],
        Compare(
            shrink,
            [
                (
                    "This is hard thresholding. The values that survive must also shrink by t.",
                    lambda z, t: z * (np.abs(z) > t),
                ),
                ("The signs are lost. Multiply by `np.sign(z)`.", lambda z, t: abs(shrink(z, t))),
                (
                    "Negative values all become 0. Shrink |z|, then put the sign back.",
                    lambda z, t: np.maximum(z - t, 0),
                ),
                (
                    "Small values overshoot zero. Stop them there, with `np.maximum(..., 0)`.",
                    lambda z, t: z - t * np.sign(z),
                ),
                ("It shrinks by t/2. Shrink by t.", lambda z, t: shrink(z, t / 2)),
            ],
        ),
        [
            "Move each value towards 0 by t, and stop at 0.",
            "The new size is `np.maximum(np.abs(z) - t, 0)`. (`np.max` does something else.)",
            "Multiply that size by `np.sign(z)`.",
        ],
    ),
    Exercise(
        "principal_directions",
        "X, m",
        lambda rng: [
            ((numbers(rng, n, d) @ numbers(rng, d, d) + 4 * numbers(rng, d)).round(2), m)
            for n, d, m in [(5, 2, 1), (20, 3, 2), (30, 6, 3)]
        ],
        Compare(
            lambda X, m: axes(centred(X))[:m],
            [
                (
                    "X is not centred, so the first direction leans towards the mean. "
                    "Subtract `X.mean(axis=0)` first.",
                    lambda X, m: axes(X)[:m],
                ),
                (
                    "One mean is taken from all columns. Each has its own: `X.mean(axis=0)`.",
                    lambda X, m: axes(X - X.mean())[:m],
                ),
                (
                    "These have the least variance. `eigh` lists the smallest eigenvalue first.",
                    lambda X, m: axes(centred(X))[::-1][:m],
                ),
                (
                    "The order is reversed. Put the direction of most variance first.",
                    lambda X, m: axes(centred(X))[:m][::-1],
                ),
                (
                    "The features are standardised, which turns the directions. Only centre them.",
                    lambda X, m: axes(centred(X) / X.std(axis=0))[:m],
                ),
            ],
        ),
        [
            "Centre first: subtract each column's mean.",
            "The directions are the eigenvectors of the covariance matrix with the largest "
            "eigenvalues. They are also the right singular vectors of the centred X.",
            "After `U, s, Vt = np.linalg.svd(centred, full_matrices=False)`, they are `Vt[:m]`.",
        ],
        lambda result, case: one_sign(as_numbers(result)),
    ),
]
