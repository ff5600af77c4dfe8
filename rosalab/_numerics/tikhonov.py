"""Solve (K + ridge·I)c = y, however small the ridge."""

from contextlib import suppress

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from .._core.checks import Array
from .spectrum import Spectrum, is_well_conditioned


def solve_tikhonov(K: Array, ridge: float, y: Array) -> Array:
    """The c with (K + ridge·I)c = y."""
    if is_well_conditioned(np.trace(K), ridge):
        G = K.copy().T  # the same symmetric matrix, in the order that LAPACK need not copy again
        G[np.diag_indices_from(G)] += ridge
        with suppress(np.linalg.LinAlgError):  # a user's kernel may carry more rounding
            return cho_solve(cho_factor(G, lower=True, overwrite_a=True, check_finite=False), y)
    spectrum = Spectrum.of(K)
    return spectrum.apply(spectrum.tikhonov(ridge), y)
