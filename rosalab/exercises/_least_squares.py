"""Linear least squares: the d×d system and the n×n system."""

from typing import Any

import numpy as np

from .._core.checks import Array
from ._exercise import Compare, Exercise, Function, numbers
from ._gaussian import MISSING_N, NO_IDENTITY, NO_LAMBDA

D_FOR_N = "λ is multiplied by the number of features. n is the number of rows, `len(X)`."


def solve(G: Array, ridge: float, b: Array) -> Array:
    return np.linalg.pinv(G + ridge * np.eye(len(G)), rtol=1e-12) @ b


def primal(X: Array, y: Array, lam: float) -> Array:
    return solve(X.T @ X, len(X) * lam, X.T @ y)


def dual(X: Array, y: Array, lam: float) -> Array:
    return solve(X @ X.T, len(X) * lam, y)


def ridge_mistakes(answer: Function) -> list[tuple[str, Function]]:
    return [
        (MISSING_N, lambda X, y, lam: answer(X, y, lam / len(X))),
        (D_FOR_N, lambda X, y, lam: answer(X, y, lam * X.shape[1] / len(X))),
        ("nλI is subtracted. Add it.", lambda X, y, lam: answer(X, y, -lam)),
        (NO_LAMBDA, lambda X, y, lam: answer(X, y, 0)),
    ]


def inputs(rng: np.random.Generator, shapes: list[tuple[int, int]]) -> list[tuple[Any, ...]]:
    return [
        (numbers(rng, n, d), numbers(rng, n), lam)
        for (n, d), lam in zip(shapes, [0.5, 0.1, 0.01], strict=True)
    ]


# Each system is the cheaper one for its inputs, so that a wrong λ gives a result and no error.
EXERCISES = [
    Exercise(
        "rls_primal",
        "X, y, lam",
        lambda rng: inputs(rng, [(3, 2), (20, 4), (9, 7)]),
        Compare(
            primal,
            [
                *ridge_mistakes(primal),
                (NO_IDENTITY, lambda X, y, lam: solve(X.T @ X + len(X) * lam, 0, X.T @ y)),
                (
                    "It fits an offset too. Here f(x) = w·x, so do not centre X or y.",
                    lambda X, y, lam: primal(X - X.mean(axis=0), y, lam),
                ),
                (
                    "XᵀX is divided by n, but Xᵀy is not. Divide both, or neither and use nλ.",
                    lambda X, y, lam: primal(X, y, lam) * len(X),
                ),
            ],
        ),
        [
            "Setting the gradient to zero gives (XᵀX + nλI)w = Xᵀy. What size is I?",
            "With `n, d = X.shape`, the matrix is `X.T @ X + n * lam * np.eye(d)`.",
            "`np.linalg.solve(matrix, X.T @ y)` is quicker and more accurate than an inverse.",
        ],
    ),
    Exercise(
        "rls_dual",
        "X, y, lam",
        lambda rng: inputs(rng, [(2, 3), (4, 20), (7, 9)]),
        Compare(
            dual,
            [
                *ridge_mistakes(dual),
                (NO_IDENTITY, lambda X, y, lam: solve(X @ X.T + len(X) * lam, 0, y)),
                ("This is w = Xᵀc. Return c, which has one number for each point.", primal),
            ],
        ),
        [
            "Put w = Xᵀc into the normal equations. They hold if (XXᵀ + nλI)c = y.",
            "`X @ X.T` is n×n: it holds the dot product of each pair of points.",
            "Return `np.linalg.solve(X @ X.T + n * lam * np.eye(n), y)`.",
        ],
    ),
]
