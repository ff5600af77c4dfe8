"""Kernel logistic regression: kernel RLS with another loss, for labels −1 and +1.

    minimise  (1/n) Σ log(1 + exp(−yᵢ f(xᵢ))) + λ‖f‖²

f estimates the log-odds, so P(y = +1 | x) = 1 / (1 + exp(−f(x))). There is no formula for c,
but the problem is smooth and convex, and Newton's method solves it in a few steps.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit

from .._core.checks import Array, positive, require_signs
from .._core.convergence import warn_unconverged
from .._numerics.kernel_matrices import Kernel, gram_matrix
from .._numerics.spectrum import Spectrum
from .kernel_machine import KernelMachine
from .kernels import Gaussian

_MOST_STEPS = 200


@dataclass(eq=False)
class KernelLogistic(KernelMachine):
    """Logistic loss, with no offset. `predict` gives f, and `probability` the chance of +1."""

    kernel: Kernel = Gaussian()
    lam: float = 1e-3
    many_outputs = False

    def _fit(self, X: Array, y: Array) -> None:
        lam = positive("lam", self.lam)
        require_signs(y, "KernelLogistic")
        K = gram_matrix(self.kernel, X, copies=8)
        T = Spectrum.of(K).whitening()  # with c = Tw, f is KTw and ‖f‖ is ‖w‖
        self.X_, self.c_ = X.copy(), T @ _linear_logistic(K @ T, y, lam)

    def probability(self, X: ArrayLike) -> Array:
        """P(y = +1 | x) for each row x of X."""
        return expit(self.predict(X))


def _linear_logistic(Phi: Array, y: Array, lam: float) -> Array:
    """The w that minimises (1/n) Σ log(1 + exp(−yᵢ Φᵢ·w)) + λ‖w‖²."""
    n, d = Phi.shape
    units = np.sqrt(np.mean(Phi**2, axis=0) + lam)  # in v = units · w, all curvatures are alike
    A, penalty = y[:, None] * Phi / units, lam / units**2

    def objective(v: Array) -> tuple[float, Array]:
        margins = A @ v
        value = np.mean(np.logaddexp(0, -margins)) + penalty @ v**2
        return value, 2 * penalty * v - expit(-margins) @ A / n

    def hessian(v: Array) -> Array:
        p = expit(A @ v)
        return (A.T * (p * (1 - p))) @ A / n + np.diag(2 * penalty)

    if d == 0:  # a kernel that is 0 on all the points
        return np.zeros(0)
    options = {"gtol": 1e-11, "maxiter": _MOST_STEPS, "initial_trust_radius": 10}
    found = minimize(
        objective, np.zeros(d), jac=True, hess=hessian, method="trust-exact", options=options
    )
    if not np.abs(found.jac).max() < 1e-7:
        warn_unconverged("KernelLogistic", lam)
    return found.x / units
