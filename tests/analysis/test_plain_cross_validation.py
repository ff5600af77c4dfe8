"""The few lines that students are shown give what the real search gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rosalab import KNN, RLS, KernelRLS, Parzen, cross_validate
from rosalab.datasets import Sine
from rosalab.exercises import show_source


def test_it_fits_on_a_screen():
    assert len(repr(show_source(cross_validate)).splitlines()) <= 40


@pytest.mark.parametrize("seed, folds", [(0, 5), (1, 3), (2, 23)])
@pytest.mark.parametrize(
    "learner, parameter, values",
    [
        (KNN, "k", [1, 3, 8]),
        (Parzen, "sigma", [0.02, 0.1, 1]),
        (RLS, "lam", np.logspace(-4, 1, 6)),
        (KernelRLS, "lam", np.logspace(-6, 0, 7)),
    ],
)
def test_the_search_equals_it(learner, parameter, values, seed, folds):
    def predict(X, y, queries, value):
        return learner(**{parameter: value}).fit(X, y).predict(queries)

    exec(repr(show_source(cross_validate)), cell := {})
    X, y = Sine().sample(23, seed)
    best, errors = cell["best_value"](predict, X, y, values, folds, seed)
    result = cross_validate(learner(), X, y, {parameter: values}, folds, seed=seed)
    assert_allclose(result.errors, errors, rtol=1e-6)
    assert result.best_params == {parameter: best}
