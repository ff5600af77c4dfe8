"""The lasso: least squares with a penalty that sets weights to exactly 0.

    minimise  (1/n) ‖Xw + b − y‖² + λ‖w‖₁

At the minimum, each column's correlation gⱼ = xⱼ·(y − Xw) with the residual obeys

    gⱼ = τ·sign(wⱼ) where wⱼ ≠ 0,   |gⱼ| ≤ τ where wⱼ = 0,   with τ = nλ/2

For orthonormal columns that is soft thresholding: wⱼ is xⱼ·y, moved τ towards 0. In general,
the first condition is a linear system once the signs are known. So solve it, drop a weight
that reaches 0 on the way, and take in the column that most breaks the second condition.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_points, non_negative
from .._core.convergence import warn_unconverged
from .._numerics.centring import centre, unit_columns
from .._numerics.svd import SVD
from .linear import LinearLearner

_STEPS_PER_WEIGHT = 100


@dataclass(eq=False)
class Lasso(LinearLearner):
    """The lasso. `lam` = 0 gives the minimum-norm least-squares solution."""

    lam: float = 0.1
    intercept: bool = True
    many_outputs = False

    def _fit(self, X: Array, y: Array) -> None:
        self._set_weights(self.path(X, y, [non_negative("lam", self.lam)])[1][0], X, y)

    def path(
        self, X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None
    ) -> tuple[Array, Array]:
        """The values of λ, and W, whose rows are w at each of them.

        By default, 50 values fall from the least λ that gives w = 0 to a thousandth of it.
        """
        points = as_points(X)
        n, d = points.shape
        Z, lengths = unit_columns(points, self.intercept)
        targets = self._targets(y, n)
        y0 = centre(targets, self.intercept)[0]
        if lams is None:
            lams = (2 / n * np.abs(y0 @ Z * lengths).max() or 1) * np.logspace(0, -3, 50)
        values = np.array([non_negative("each of lams", lam) for lam in np.ravel(lams).tolist()])
        if n > 2 * d:  # the same problem with only d rows
            Q, Z = np.linalg.qr(Z)
            y0 = y0 @ Q
        W, v = np.zeros((len(values), d)), np.zeros(d)  # v = lengths · w, the weights of Z
        for i in np.argsort(-values):  # each solution is a good start for the next smaller λ
            if values[i] == 0:
                W[i] = SVD.of(points, self.intercept).solve(0, targets)[0]
                continue
            if not _descend(Z, y0, n * values[i] / 2 / lengths, v):
                warn_unconverged("Lasso", values[i])
            W[i] = v / lengths
        return values, W


def _descend(Z: Array, y: Array, tau: Array, v: Array) -> bool:
    """Move v, in place, to the minimum of ½‖Zv − y‖² + Σ τⱼ|vⱼ|. Say whether it got there."""
    size = np.linalg.norm(y)
    for _ in range(_STEPS_PER_WEIGHT * min(Z.shape)):
        signs, active = np.sign(v), np.flatnonzero(v)
        g = (y - Z[:, active] @ v[active]) @ Z
        rounding = 1e-13 * (size + np.abs(v).sum())
        error = g[active] - tau[active] * signs[active]
        if np.all(np.abs(error) <= rounding):
            excess = np.where(v == 0, np.abs(g) - tau, 0)
            j = excess.argmax()
            if excess[j] <= 2 * rounding:
                return True
            signs[j] = np.sign(g[j])
            active, error = np.append(active, j), np.append(0 * error, signs[j] * excess[j])
        A = Z[:, active]
        # With dependent columns, the damping gives a long step that ends where a weight is 0.
        step = np.linalg.solve(A.T @ A + 1e-13 * np.eye(len(active)), error)
        shrinks = step * signs[active] < 0
        reach = np.divide(-v[active], step, out=np.full(len(step), np.inf), where=shrinks)
        t = min(1, reach.min())
        v[active] = np.where(reach <= t, 0, v[active] + t * step)
    return False
