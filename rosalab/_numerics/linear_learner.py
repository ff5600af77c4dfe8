"""What the linear learners share: f(x) = w·x + b.

The offset b is never penalised, so the best one is b = ȳ − w·x̄ whatever w is. That leaves
a problem in w alone, on the centred X and y.
"""

from .._core.checks import Array
from .._core.estimator import Learner
from .centring import centre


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
