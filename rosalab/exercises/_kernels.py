"""Kernels: the Gaussian kernel matrix, and kernel RLS."""

import numpy as np

from .._core.checks import Array
from ._exercise import Compare, Exercise, numbers
from ._gaussian import MISSING_N, NO_IDENTITY, NO_LAMBDA, gaussian, gaussian_mistakes, kernel_rls
from ._local_methods import local_inputs


def without_identity(X: Array, y: Array, queries: Array, sigma: float, lam: float) -> Array:
    return gaussian(queries, X, sigma) @ np.linalg.solve(gaussian(X, X, sigma) + len(X) * lam, y)


def coefficients(X: Array, y: Array, queries: Array, sigma: float, lam: float) -> Array:
    return np.linalg.solve(gaussian(X, X, sigma) + len(X) * lam * np.eye(len(X)), y)


EXERCISES = [
    Exercise(
        "gaussian_kernel",
        "A, B, sigma",
        lambda rng: [
            (numbers(rng, a, d), numbers(rng, b, d), sigma)
            for a, b, d, sigma in [(2, 3, 2, 0.8), (7, 4, 1, 0.4), (6, 6, 5, 3.0)]
        ],
        Compare(
            gaussian,
            [
                *gaussian_mistakes(gaussian),
                (
                    "This is only the exponent. Apply `np.exp` to it.",
                    lambda A, B, sigma: np.log(gaussian(A, B, sigma)),
                ),
                (
                    "This is the normal density. The kernel has no factor in front: K(x, x) = 1.",
                    lambda A, B, sigma: gaussian(A, B, sigma) / (sigma * np.sqrt(2 * np.pi)),
                ),
            ],
        ),
        [
            "Entry (i, j) compares `A[i]` with `B[j]`. Find all the squared distances first.",
            "`A[:, None, :] - B[None, :, :]` holds every difference. Square it, and sum its "
            "last axis.",
            "With those squared distances in `d2`, return `np.exp(-d2 / (2 * sigma**2))`.",
        ],
    ),
    Exercise(
        "kernel_rls_predict",
        "X, y, queries, sigma, lam",
        lambda rng: [
            (*given, lam)
            for given, lam in zip(
                local_inputs(rng, [0.8, 0.15, 0.4, 1.5]), [0.1, 0.05, 0.01, 0.001], strict=True
            )
        ],
        Compare(
            kernel_rls,
            [
                (MISSING_N, lambda X, y, Q, s, lam: kernel_rls(X, y, Q, s, lam / len(X))),
                (
                    "λ is multiplied by the number of queries. n counts the training points.",
                    lambda X, y, Q, s, lam: kernel_rls(X, y, Q, s, lam * len(Q) / len(X)),
                ),
                (NO_LAMBDA, lambda X, y, Q, s, lam: kernel_rls(X, y, Q, s, 0)),
                (NO_IDENTITY, without_identity),
                ("These are the coefficients c. Multiply K(queries, X) by them.", coefficients),
                (
                    "This is f at the training points. Use the kernel between `queries` and X.",
                    lambda X, y, Q, s, lam: kernel_rls(X, y, X, s, lam),
                ),
                ("This is the sign of f. Return f itself.", lambda *a: np.sign(kernel_rls(*a))),
                *gaussian_mistakes(kernel_rls),
            ],
        ),
        [
            "Three steps: the kernel matrix of X with itself, the coefficients c, the prediction.",
            "`c = np.linalg.solve(K + n * lam * np.eye(n), y)`, where n is `len(X)`.",
            "f(q) = Σ cᵢ K(xᵢ, q), so return `gaussian_kernel(queries, X, sigma) @ c`.",
        ],
    ),
]
