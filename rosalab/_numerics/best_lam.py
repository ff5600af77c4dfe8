"""The λ that linear or kernel RLS would choose for itself, from one factorisation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core.checks import Array, positive
from .kernel_matrices import gram_matrix
from .spectrum import Spectrum, is_well_conditioned
from .svd import SVD


def best_lam(learner: Any, lams: Sequence[float], X: Array, y: Array) -> float:
    """The λ with the least leave-one-out error, or the largest if none can be judged."""
    if np.ndim(lams) != 1 or len(lams) == 0:
        raise ValueError("lams_per_piece must be a list of λ, such as [1e-4, 1e-2].")
    for lam in lams:
        positive("each of lams_per_piece", lam)
    others = len(X) - 1
    factors: SVD | Spectrum
    if not hasattr(learner, "kernel"):
        factors, usable = SVD.of(X, learner.intercept), list(lams) if others else []
    else:
        factors = Spectrum.of(gram_matrix(learner.kernel, X, copies=5), learner.intercept)
        usable = [lam for lam in lams if is_well_conditioned(factors.s.sum(), others * lam)]

    def error(lam: float) -> float:
        return np.mean((factors.leave_one_out(others * lam, y) - y) ** 2)

    return float(min(usable, key=error, default=max(lams)))
