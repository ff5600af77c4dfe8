"""The support vector machine: kernel RLS with the hinge loss, for labels −1 and +1.

    minimise  (1/n) Σ max(0, 1 − yᵢ f(xᵢ)) + λ‖f‖²

The solution has cᵢ = yᵢαᵢ, where α solves a smooth problem in a box, the dual:

    minimise  ½ αᵀQα − Σ αᵢ,   0 ≤ αᵢ ≤ C,   with Qᵢⱼ = yᵢyⱼ K(xᵢ, xⱼ) and C = 1 / (2nλ)

A point with margin yᵢ f(xᵢ) > 1 has αᵢ = 0. The others are the support vectors.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import Bounds, lsq_linear, minimize

from .._core.checks import Array, positive, require_signs
from .._core.convergence import warn_unconverged
from .._numerics.kernel_matrices import Kernel, gram_matrix
from .kernel_machine import KernelMachine
from .kernels import Gaussian

_MOST_ROUNDS = 200
_NEWCOMERS = 20  # points let off their bound in each round


@dataclass(eq=False)
class SVM(KernelMachine):
    """Hinge loss, with no offset. `support_` holds the row numbers of the support vectors."""

    kernel: Kernel = Gaussian()
    lam: float = 1e-3
    many_outputs = False

    def _fit(self, X: Array, y: Array) -> None:
        C = 1 / (2 * len(X) * positive("lam", self.lam))
        require_signs(y, "SVM")
        Q = gram_matrix(self.kernel, X, copies=4) * y * y[:, None]
        alpha = _solve_dual(Q, C)
        if not _duality_gap(Q, C, alpha) < 1e-5:
            warn_unconverged("SVM", self.lam)
        self.X_, self.c_, self.support_ = X.copy(), y * alpha, np.flatnonzero(alpha)


def _solve_dual(Q: Array, C: float) -> Array:
    alpha = _rough_solution(Q, C)
    for _ in range(_MOST_ROUNDS):
        if _duality_gap(Q, C, alpha) < 1e-9:
            break
        step = (better := _refine(Q, C, alpha)) - alpha
        if step @ (Q @ (alpha + step / 2) - 1) >= 0:  # no descent: only rounding is left
            break
        alpha = better
    return alpha


def _duality_gap(Q: Array, C: float, alpha: Array) -> float:
    """A bound on how far the objective is above its minimum, as a fraction of the objective."""
    margins = Q @ alpha
    primal = C * np.maximum(0, 1 - margins).sum() + alpha @ margins / 2
    dual = alpha.sum() - alpha @ margins / 2
    return (primal - dual) / primal


def _rough_solution(Q: Array, C: float) -> Array:
    """L-BFGS-B soon finds most of the α that are 0 or C, but is slow to settle the rest."""

    def objective(alpha: Array) -> tuple[float, Array]:
        margins = Q @ alpha
        return alpha @ margins / 2 - alpha.sum(), margins - 1

    options = {"maxiter": max(50, len(Q) // 2), "ftol": 0}
    start = np.zeros(len(Q))
    return minimize(
        objective, start, jac=True, method="L-BFGS-B", bounds=Bounds(0, C), options=options
    ).x


def _refine(Q: Array, C: float, alpha: Array) -> Array:
    """Solve exactly for the α inside the box, and for those that most want to leave a bound."""
    slope = Q @ alpha - 1
    inside = (alpha > 0) & (alpha < C)
    urge = np.where(inside, np.inf, np.where(alpha == 0, -slope, slope))
    rows = np.argsort(-urge)[: min(inside.sum() + _NEWCOMERS, np.sum(urge > 0))]
    # With Q = RᵀR, the best step is a bounded least-squares problem. The damping makes R exist.
    part = Q[np.ix_(rows, rows)]
    R = cholesky(part + 1e-13 * (part.trace() + 1 / C) * np.eye(len(rows)))
    target = -solve_triangular(R, slope[rows], trans="T")
    box = -alpha[rows], C - alpha[rows]
    step = lsq_linear(R, target, box, method="bvls", tol=1e-15, max_iter=20 * len(rows))
    alpha = alpha.copy()
    alpha[rows] += step.x
    alpha[rows[step.active_mask < 0]], alpha[rows[step.active_mask > 0]] = 0, C  # exactly
    return alpha.clip(0, C)
