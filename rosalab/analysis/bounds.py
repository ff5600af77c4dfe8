"""The bounds in section 3 of Poggio and Smale's paper, in its letters.

There are m examples, γ is our λ, and |f(x) − y| ≤ M. The paper gives no values for the constants
C and c₁, so what comes out is the shape of a bound, never a guarantee.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, fraction, instance_of, non_negative, positive, whole_number
from .._numerics.kernel_matrices import Kernel, gram_matrix
from .._numerics.spectrum import Spectrum
from ..datasets.regression import RegressionProblem

__all__ = [
    "approximation_bound",
    "ball_approximation_bound",
    "failure_probability",
    "sample_bound",
    "source_norm",
    "v_star",
]


def failure_probability(
    epsilon: float, m: int, M: float, covering: float | Callable[[float], float]
) -> float:
    """Theorem 3.1: δ = Cov(H, ε/24M) · exp(−mε/288M²).

    With probability 1 − δ the sample error is at most ε, so a δ above 1 says nothing.
    `covering` is the number of balls of radius ε/24M that cover H, or a function of the radius.
    """
    epsilon, m, M = positive("epsilon", epsilon), whole_number("m", m), positive("M", M)
    balls = positive("covering", covering(epsilon / (24 * M)) if callable(covering) else covering)
    return float(np.exp(np.log(balls) - m * epsilon / (288 * M**2)))


def ball_approximation_bound(R: float, r: float, s: float, norm: float) -> float:
    """Theorem 3.2: ‖f_ρ − f_H‖² ≤ (1/R)^(2r/(s−r)) · norm^(2s/(s−r)), for norm = ‖B^(−r) f_ρ‖."""
    R, r, s, norm = positive("R", R), positive("r", r), positive("s", s), non_negative("norm", norm)
    if r >= s:
        raise ValueError(f"The theorem needs r < s, but r = {r} and s = {s}. Lower r.")
    with np.errstate(over="ignore"):  # the same product, with no 0 · ∞ when r is close to s
        return float(norm**2 * np.power(norm / R, 2 * r / (s - r)))


def approximation_bound(gamma: ArrayLike, norm: float) -> Array:
    """A(γ) = γ^½ · norm², for norm = ‖L_K^(−¼) f_ρ‖."""
    return np.sqrt(_as_gammas(gamma)) * non_negative("norm", norm) ** 2


def sample_bound(gamma: ArrayLike, m: int, delta: float, M: float, C: float, c1: float) -> Array:
    """S(γ) = 32M²(γ + C)²/γ² · v*. The error of RLS is at most S(γ) + A(γ)."""
    M, C = positive("M", M), non_negative("C", C)
    return 32 * M**2 * (1 + C / _as_gammas(gamma)) ** 2 * v_star(m, delta, c1)


def v_star(m: int, delta: float, c1: float) -> float:
    """The positive root of (m/4)v³ − ln(4m/δ)·v − c₁ = 0."""
    m, delta = whole_number("m", m), positive("delta", fraction("delta", delta))
    roots = np.roots([m / 4, 0, -np.log(4 * m / delta), -non_negative("c1", c1)])
    return float(roots.real.max())  # the three roots sum to 0, and only one is to the right of it


def source_norm(kernel: Kernel, problem: RegressionProblem, population: int = 300) -> float:
    """‖L_K^(−¼) f_ρ‖, estimated on a grid, where the operator L_K is the matrix K / population.

    Directions whose eigenvalues are lost in rounding are left out. So the estimate is finite even
    where the norm is not, as for a step under a Gaussian kernel, and A(γ) is then no bound.
    """
    instance_of("problem", problem, RegressionProblem, "Sine()")
    grid = problem.grid(whole_number("population", population))
    spectrum = Spectrum.of(gram_matrix(kernel, grid) / len(grid))
    components = spectrum.U.T @ problem.truth(grid) / np.sqrt(len(grid))
    kept = spectrum.s > 0
    return float(np.linalg.norm(components[kept] * spectrum.s[kept] ** -0.25))


def _as_gammas(gamma: ArrayLike) -> Array:
    return np.reshape([positive("gamma", g) for g in np.ravel(gamma).tolist()], np.shape(gamma))
