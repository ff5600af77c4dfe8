"""What the linear learners share: f(x) = w·x + b.

The offset b is never penalised, so the best one is b = ȳ − w·x̄ whatever w is. That leaves
a problem in w alone, on the centred X and y.
"""

from numpy.typing import ArrayLike

from .._core.checks import Array, as_points, fraction, non_negative
from .._core.estimator import Learner
from .centring import centre
from .sparse_paths import lasso_path


class LinearLearner(Learner):
    intercept: bool
    w_: Array  # (d,), or (d, outputs)
    b_: Array  # a number, or (outputs,)

    def _set_weights(self, w: Array, X: Array, y: Array) -> None:
        self.w_, self.b_ = w, centre(y, self.intercept)[1] - centre(X, self.intercept)[1] @ w

    def _predict(self, X: Array) -> Array:
        return X @ self.w_ + self.b_

    def _numbers_per_query(self) -> int:
        return self.b_.size


class L1Learner(LinearLearner):
    """Least squares under the penalty λ(a‖w‖₁ + (1 − a)‖w‖²), where a is `l1_share`."""

    lam: float
    l1_share: float = 1.0
    many_outputs = False

    def _fit(self, X: Array, y: Array) -> None:
        self._set_weights(self.path(X, y, [non_negative("lam", self.lam)])[1][0], X, y)

    def path(
        self, X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None
    ) -> tuple[Array, Array]:
        """The values of λ, and W, whose rows are w at each of them.

        By default, 50 values fall from the least λ that gives w = 0 to a thousandth of it.
        """
        points, a = as_points(X), fraction("l1_share", self.l1_share)
        return lasso_path(points, self._targets(y, len(points)), lams, self.intercept, a)
