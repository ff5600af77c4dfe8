"""Beyond Tikhonov: gradient descent, and averaging the pieces."""

from typing import Any

import numpy as np

from .._core.checks import Array
from ._exercise import Compare, Exercise, numbers, signs
from ._gaussian import MISSING_N, Exponent, gaussian, gaussian_mistakes, kernel_rls, right


def descend(K: Array, y: Array, steps: int, rate: float = 1, start: Any = 0) -> Array:
    c = np.zeros(len(y)) + start
    for _ in range(steps):
        c = c + rate * (y - K @ c) / len(y)
    return c


def descent_inputs(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    inputs = []
    for n, steps in [(3, 2), (5, 1), (8, 6), (20, 25)]:
        X = numbers(rng, n, 2)
        inputs.append((gaussian(X, X, 1).round(3), numbers(rng, n), steps))
    return inputs


def pieces(
    X: Array,
    y: Array,
    queries: Array,
    n_pieces: int,
    sigma: float,
    lam: float,
    n: int | None = None,  # in nλ, in place of each piece's own size
    exponent: Exponent = right,
) -> Array:
    """Each piece's predictions, one row a piece."""
    return np.array(
        [
            kernel_rls(A, b, queries, sigma, lam * (n or len(A)) / len(A), exponent)
            for A, b in zip(np.array_split(X, n_pieces), np.array_split(y, n_pieces), strict=True)
        ]
    )


def average(*given: Any, **slips: Any) -> Array:
    return pieces(*given, **slips).mean(axis=0)


def without_remainder(X: Array, y: Array, queries: Array, n_pieces: int, *rest: float) -> Array:
    kept = len(X) // n_pieces * n_pieces
    return average(X[:kept], y[:kept], queries, n_pieces, *rest)


EXERCISES = [
    Exercise(
        "gradient_descent",
        "K, y, steps",
        descent_inputs,
        Compare(
            descend,
            [
                (
                    "The step is not divided by n, so it is too long and c can blow up.",
                    lambda K, y, steps: descend(K, y, steps, rate=len(y)),
                ),
                (
                    "It walks uphill. Add the residual y − Kc, and do not subtract it.",
                    lambda K, y, steps: descend(K, y, steps, rate=-1),
                ),
                (
                    "It takes one step too few. Loop over `range(steps)`.",
                    lambda K, y, steps: descend(K, y, steps - 1),
                ),
                (
                    "It takes one step too many. Loop over `range(steps)`.",
                    lambda K, y, steps: descend(K, y, steps + 1),
                ),
                (
                    "It stops after one step. Is `return` inside the loop?",
                    lambda K, y, steps: descend(K, y, 1),
                ),
                (
                    "The residual is never updated. Compute y − Kc inside the loop.",
                    lambda K, y, steps: steps * y / len(y),
                ),
                (
                    "It starts from c = y. Start from zeros.",
                    lambda K, y, t: descend(K, y, t, start=y),
                ),
                (
                    "It starts from ones. Start from zeros.",
                    lambda K, y, t: descend(K, y, t, start=1),
                ),
                ("This is Kc, the fitted values. Return c.", lambda *a: a[0] @ descend(*a)),
            ],
        ),
        [
            "Start from `c = np.zeros(len(y))`, and repeat one update `steps` times.",
            "`K @ c` is f at the training points, so `y - K @ c` is what is left to fit.",
            "The update is `c = c + (y - K @ c) / len(y)`.",
        ],
    ),
    Exercise(
        "average_of_pieces",
        "X, y, queries, n_pieces, sigma, lam",
        lambda rng: [
            (numbers(rng, n, d), signs(rng, n), numbers(rng, q, d), *settings)
            for n, d, q, *settings in [
                (6, 1, 3, 2, 0.8, 0.1),
                (23, 2, 5, 4, 0.6, 0.01),
                (40, 3, 7, 3, 1.5, 0.02),
                (9, 2, 4, 1, 0.7, 0.05),
            ]
        ],
        Compare(
            average,
            [
                (MISSING_N, lambda *given: average(*given, n=1)),
                (
                    "nλ uses the size of the whole set. Each piece uses its own size.",
                    lambda X, *rest: average(X, *rest, n=len(X)),
                ),
                (
                    "This is the sum of the pieces' predictions. Divide it by n_pieces.",
                    lambda *given: pieces(*given).sum(axis=0),
                ),
                ("Only the last piece counts. Keep them all.", lambda *a: pieces(*a)[-1]),
                ("Only the first counts. Is `return` in the loop?", lambda *a: pieces(*a)[0]),
                (
                    "It averages over the queries. Average over the pieces, with `axis=0`.",
                    lambda *given: pieces(*given).mean(axis=1),
                ),
                (
                    "Every fit sees all the data. Fit each to its own piece.",
                    lambda X, y, Q, n_pieces, sigma, lam: kernel_rls(X, y, Q, sigma, lam),
                ),
                ("The last rows are lost. `np.array_split` shares them out.", without_remainder),
                *gaussian_mistakes(average),
            ],
        ),
        [
            "`np.array_split(np.arange(len(X)), n_pieces)` gives the rows of each piece.",
            "Fit `KernelRLS(Gaussian(sigma), lam)` to `X[rows], y[rows]`, and predict the queries.",
            "Collect the predictions in a list, and return `np.mean(predictions, axis=0)`.",
        ],
    ),
]
