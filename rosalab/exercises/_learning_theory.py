"""Learning theory: a learning curve."""

from functools import partial
from typing import Any

import numpy as np

from .._core.checks import Array
from ..learners.kernel_rls import KernelRLS
from ..learners.kernels import Gaussian
from ..learners.parzen import Parzen
from ._exercise import Compare, Exercise, Function


class Sampler:
    """The same n points at each call, in a new order.

    So the curve has one right value, yet taking X and y from separate calls still shows.
    """

    def __init__(self) -> None:
        self.shuffler = np.random.default_rng(0)

    def __call__(self, n: int) -> tuple[Array, Array]:
        rng = np.random.default_rng(n)
        x = rng.uniform(-1, 1, n)
        y = np.sin(3 * x) + 0.3 * rng.normal(size=n)
        order = self.shuffler.permutation(n)
        return x[order, None], y[order]

    def __repr__(self) -> str:
        return "<gives n noisy points of sin(3x)>"


def curve(
    learner: Any,
    sample: Function,
    sizes: list[int],
    X_test: Array,
    f_test: Array,
    size_of: Function = lambda gap: np.mean(gap**2),
) -> list[float]:
    return [size_of(learner.fit(*sample(n)).predict(X_test) - f_test) for n in sizes]


def on_training_points(learner: Any, sample: Function, sizes: list[int], *_: Array) -> list[float]:
    return [np.mean((learner.fit(X, y).predict(X) - y) ** 2) for X, y in map(sample, sizes)]


def inputs(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    x = np.array([-0.8, -0.1, 0.5]), rng.uniform(-1, 1, 30)
    return [
        (Parzen(sigma=0.3), Sampler(), [5, 20], x[0][:, None], np.sin(3 * x[0])),
        (KernelRLS(Gaussian(0.5), 0.01), Sampler(), [10, 30, 90], x[1][:, None], np.sin(3 * x[1])),
    ]


EXERCISES = [
    Exercise(
        "learning_curve",
        "learner, sample, sizes, X_test, f_test",
        inputs,
        Compare(
            curve,
            [
                (
                    "This is the error on the training points. Predict X_test, and compare that "
                    "with f_test.",
                    on_training_points,
                ),
                (
                    "X and y come from different samples. Draw once: `X, y = sample(n)`.",
                    lambda f, draw, *rest: curve(f, lambda n: (draw(n)[0], draw(n)[1]), *rest),
                ),
                (
                    "This is the root of the mean square. Leave out the root.",
                    lambda *given: np.sqrt(curve(*given)),
                ),
                (
                    "This is the sum of the squares. Take their mean.",
                    partial(curve, size_of=lambda gap: np.sum(gap**2)),
                ),
                (
                    "The differences are not squared. Square them, then take the mean.",
                    partial(curve, size_of=lambda gap: np.mean(np.abs(gap))),
                ),
                (
                    "The mean is taken before squaring, so errors cancel. Square first.",
                    partial(curve, size_of=lambda gap: np.mean(gap) ** 2),
                ),
            ],
        ),
        [
            "For each n in sizes, draw a training set with `X, y = sample(n)`.",
            "`f = learner.fit(X, y).predict(X_test)` is what was learnt, at the test points.",
            "That n's error is `np.mean((f - f_test) ** 2)`. Return a list of them.",
        ],
    ),
]
