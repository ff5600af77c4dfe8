"""What the kernel methods share. They differ only in how they choose c.

f(x) = Σ cᵢ K(xᵢ, x),   ‖f‖² = cᵀKc
"""

import numpy as np

from .._core.checks import Array
from .._core.estimator import Learner
from .kernel_matrices import Kernel, kernel_matrix


class KernelMachine(Learner):
    kernel: Kernel
    X_: Array  # the points xᵢ that carry a kernel
    c_: Array  # their coefficients

    def rkhs_norm(self) -> float | Array:
        """‖f‖, the size of f in the kernel's own space of functions; one for each output."""
        self._require_fitted()
        return np.sqrt(np.maximum(np.sum(self.c_ * self.predict(self.X_), axis=0), 0))

    def _predict(self, X: Array) -> Array:
        return kernel_matrix(self.kernel, X, self.X_) @ self.c_

    def _numbers_per_query(self) -> int:
        return len(self.X_)
