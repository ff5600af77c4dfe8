"""The SVM's dual, solved to rounding: minimise ½ αᵀQα − Σ αᵢ over 0 ≤ αᵢ ≤ C = 1 / (2nλ)."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import Bounds, lsq_linear, minimize

from .._core.checks import Array
from .._core.convergence import warn_unconverged

_MOST_ROUNDS = 200
_NEWCOMERS = 20  # points let off their bound in each round


def solve_dual(Q: Array, lam: float) -> Array:
    C = 1 / (2 * len(Q) * lam)
    alpha = _rough_solution(Q, C)
    for _ in range(_MOST_ROUNDS):
        if _duality_gap(Q, C, alpha) < 1e-9:
            break
        step = (better := _refine(Q, C, alpha)) - alpha
        if step @ (Q @ (alpha + step / 2) - 1) >= 0:  # no descent: only rounding is left
            break
        alpha = better
    if not _duality_gap(Q, C, alpha) < 1e-5:
        warn_unconverged("SVM", lam)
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
