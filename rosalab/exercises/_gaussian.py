"""The Gaussian and kernel RLS, with the ways to get them wrong that several labs share."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from .._core.checks import Array
from ._exercise import Function

Exponent = Callable[[Array, float], Array]  # from distances d and the width σ

MISSING_N = "The n in nλ is missing. The loss is a mean over n points, so add `n * lam`, not `lam`."
NO_IDENTITY = "nλ is added to every entry of the matrix. Add it to the diagonal, with `np.eye`."
NO_LAMBDA = "λ has no effect: this is plain least squares. Add nλI to the matrix before solving."

SLIPS: dict[str, Exponent] = {
    "The 2 is missing from the Gaussian: divide by 2σ², not by σ².": lambda d, s: -(d**2) / s**2,
    "σ is not squared: divide by 2σ², not by 2σ.": lambda d, s: -(d**2) / (2 * s),
    "The distance is not squared: the Gaussian needs ‖x − x′‖².": lambda d, s: -d / (2 * s**2),
    "The 2 is squared along with σ: write `2 * sigma**2`.": lambda d, s: -(d**2) / (2 * s) ** 2,
    "`/ 2 * sigma**2` multiplies by σ². Put brackets round it: `/ (2 * sigma**2)`.": (
        lambda d, s: -(d**2) / 2 * s**2
    ),
    "The exponent's minus sign is missing, so far points weigh most.": (
        lambda d, s: d**2 / (2 * s**2)
    ),
}


def right(d: Array, sigma: float) -> Array:
    return -(d**2) / (2 * sigma**2)


def gaussian(A: Array, B: Array, sigma: float, exponent: Exponent = right) -> Array:
    return np.exp(exponent(cdist(A, B), sigma))


def kernel_rls(
    X: Array, y: Array, queries: Array, sigma: float, lam: float, exponent: Exponent = right
) -> Array:
    c = np.linalg.solve(gaussian(X, X, sigma, exponent) + len(X) * lam * np.eye(len(X)), y)
    return gaussian(queries, X, sigma, exponent) @ c


def gaussian_mistakes(answer: Function) -> list[tuple[str, Function]]:
    """The answer, with each wrong exponent in turn."""
    return [(diagnosis, partial(answer, exponent=slip)) for diagnosis, slip in SLIPS.items()]
