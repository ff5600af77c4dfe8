"""Kernels: K(x, x′) says how alike two points are, and is a dot product of their features.

Calling a kernel on two tables of points gives the matrix of K(A[i], B[j]).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_points, positive, whole_number
from .distances import pairwise, squared_distances
from .memory import require_memory

Kernel = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Linear:
    """K(x, x′) = x·x′"""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        return as_points(A) @ as_points(B).T


@dataclass(frozen=True)
class Polynomial:
    """K(x, x′) = (x·x′ + 1)^degree"""

    degree: int = 2

    def __post_init__(self) -> None:
        whole_number("degree", self.degree)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            K = (as_points(A) @ as_points(B).T + 1) ** int(self.degree)
        if not np.isfinite(K).all():
            raise ValueError(f"degree = {self.degree} overflows. Lower it, or standardise X.")
        return K


@dataclass(frozen=True)
class Gaussian:
    """K(x, x′) = exp(−‖x − x′‖² / 2σ²)"""

    sigma: float = 1.0

    def __post_init__(self) -> None:
        positive("sigma", self.sigma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        variance = min(max(float(self.sigma), 1e-100), 1e100) ** 2
        exponent = squared_distances(as_points(A), as_points(B), scale=variance)
        exponent *= -0.5 / variance
        return np.exp(exponent, out=exponent)  # in place: the matrix may fill most of the memory


def kernel_matrix(kernel: Kernel, A: Array, B: Array) -> Array:
    """K(A[i], B[j]), for our kernels and for a user's function of two points or two tables."""
    if isinstance(kernel, Linear | Polynomial | Gaussian):
        return kernel(A, B)
    if isinstance(kernel, type) or not callable(kernel):
        raise ValueError(
            "kernel must be Linear(), Polynomial(degree), Gaussian(sigma), or a function of two "
            f"points, but it is {kernel!r}."
        )
    return pairwise(kernel, A, B, "kernel")


def kernel_diagonal(kernel: Kernel, X: Array) -> Array:
    """K(x, x) for each row x of X, from a few rows at a time."""
    parts = np.array_split(X, -(-len(X) // 16))
    return np.concatenate([kernel_matrix(kernel, part, part).diagonal().copy() for part in parts])


def gram_matrix(kernel: Kernel, X: Array, copies: int = 2) -> Array:
    """The n × n matrix of the training points, if `copies` of that size fit in memory."""
    mend = "Nystrom(kernel, lam, n_centres=500) needs no n × n matrix: use it, or fewer points."
    is_ours = isinstance(kernel, Linear | Polynomial | Gaussian)
    require_memory(len(X), len(X), copies if is_ours else max(copies, 4), mend)
    K = kernel_matrix(kernel, X, X)
    if not is_ours:
        _require_true_kernel(K)
    return K


def _require_true_kernel(K: Array) -> None:
    if not np.allclose(K, K.T, atol=1e-8 * np.abs(K).max()):
        raise ValueError("kernel must be symmetric: kernel(a, b) has to equal kernel(b, a).")
    try:
        np.linalg.cholesky(K + (1e-7 * np.linalg.norm(K) or 1) * np.eye(len(K)))
    except np.linalg.LinAlgError:
        raise ValueError(
            "kernel must be positive semi-definite, but its matrix has a negative eigenvalue. "
            "Use a similarity such as Gaussian(sigma), not a distance."
        ) from None
