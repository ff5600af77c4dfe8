"""How far a test error can be trusted, and whether two of them really differ.

Each function takes the losses at the n test rows: 0 or 1 for classes, (y − f)² for a quantity.
"""

import numpy as np
from scipy.special import bdtr, stdtr, stdtrit

from ..._core.checks import Array

_LEVEL = 0.05


def rmse_interval(losses: Array) -> tuple[float, float]:
    """Student's 95% interval for the logarithm of the mean loss, which is less skewed than it."""
    n, mean = len(losses), losses.mean()
    if not mean > 0:
        return float(mean), float(mean)
    # A few rows seldom show the rare large misses, so assume at least a normal error's spread.
    spread = max((losses / mean).std(ddof=1), np.sqrt(2))
    half = stdtrit(n - 1, 1 - _LEVEL / 2) * spread / np.sqrt(n)
    return float(np.sqrt(mean * np.exp(-half))), float(np.sqrt(mean * np.exp(half)))


def differ(a: Array, b: Array, has_classes: bool) -> bool:
    """Whether luck would give so large a difference less than one time in twenty.

    Both models met the same rows, so they are compared row by row. That is sharper than asking
    whether their intervals overlap.
    """
    d = a - b
    if has_classes:  # McNemar: of the rows that just one gets wrong, each is a coin toss
        return bool(2 * bdtr(min(np.sum(d > 0), np.sum(d < 0)), np.sum(d != 0), 0.5) < _LEVEL)
    if np.allclose(a, b, rtol=1e-9, atol=0):
        return False
    with np.errstate(divide="ignore"):
        t = abs(d.mean()) / (d.std(ddof=1) / np.sqrt(len(d)))
    return bool(2 * stdtr(len(d) - 1, -t) < _LEVEL)
