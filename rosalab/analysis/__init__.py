"""Choosing parameters, testing models, bias and variance, and what learning theory says."""

from . import bounds, curse
from .bias_variance import exact_bias_variance, simulated_bias_variance
from .cross_validation import cross_validate
from .evaluation import evaluate
from .splits import hold_out, v_fold
from .tradeoff import measure_tradeoff

__all__ = [
    "bounds",
    "cross_validate",
    "curse",
    "evaluate",
    "exact_bias_variance",
    "hold_out",
    "measure_tradeoff",
    "simulated_bias_variance",
    "v_fold",
]
