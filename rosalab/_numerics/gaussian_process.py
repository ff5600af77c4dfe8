"""How unsure f(x) is, when kernel RLS is read as a Gaussian process."""

import numpy as np

from .._core.checks import Array
from .._core.memory import in_blocks
from .kernel_matrices import Kernel, gram_matrix, kernel_diagonal, kernel_matrix
from .spectrum import Spectrum


def deviation(kernel: Kernel, X: Array, ridge: float, intercept: bool, queries: Array) -> Array:
    """The root of K(x, x) − kᵀ(K + ridge·I)⁻¹k at each query x, where kᵢ = K(xᵢ, x).

    An offset with a flat prior centres the features, and adds the variance of ȳ, ridge / n.
    """
    K = gram_matrix(kernel, X, copies=5)
    spectrum, means = Spectrum.of(K, intercept), K.mean(axis=0)
    gains = spectrum.tikhonov(ridge)

    def variance(block: Array) -> Array:
        k, prior = kernel_matrix(kernel, block, X), kernel_diagonal(kernel, block)
        if intercept:
            k, prior = k - means, prior - 2 * k.mean(axis=1) + means.mean() + ridge / len(X)
        return prior - (k @ spectrum.U) ** 2 @ gains

    return np.sqrt(np.maximum(in_blocks(variance, queries, len(X)), 0))
