import numpy as np
import pytest
from sklearn.linear_model import Ridge

from rosalab import RLS, KernelRLS, Linear
from rosalab._numerics.svd import SVD
from tests.learners.helpers import close, exact_rls, refit_without_each, sample

SHAPES = [(30, 4), (8, 20), (9, 8), (10, 1)]
SYSTEMS = ["auto", "primal", "dual"]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("system", ["primal", "dual"])
def test_both_systems_give_the_w_of_scikit_learn(shape, intercept, system):
    X, y, _ = sample(*shape)
    f = RLS(0.03, intercept, system).fit(X + 2, y)
    oracle = Ridge(len(X) * 0.03, fit_intercept=intercept).fit(X + 2, y)
    assert f.system_ == system
    close(f.w_, oracle.coef_)
    close(f.b_, oracle.intercept_)


def test_auto_takes_the_smaller_system_unless_it_is_singular():
    assert RLS(0).fit(*sample(30, 4)[:2]).system_ == "primal"
    assert RLS().fit(*sample(4, 30)[:2]).system_ == "dual"
    assert RLS(0).fit(*sample(4, 30)[:2]).system_ == "svd"


def test_without_an_offset_it_is_kernel_rls_with_the_linear_kernel():
    X, y, Q = sample()
    close(RLS(0.1, False).fit(X, y).predict(Q), KernelRLS(Linear(), 0.1).fit(X, y).predict(Q))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("lam", [0, 1e-15, 1e-6, 1])
@pytest.mark.parametrize("degree", [5, 9])
def test_wamplers_polynomial_design(system, lam, degree):
    x = np.arange(21.0)
    X = x[:, None] ** np.arange(1, degree + 1)
    y = 1 + X[:, :5].sum(axis=1) + 100 * np.random.default_rng(0).normal(size=21)
    f, (w, b) = RLS(lam, system=system).fit(X, y), exact_rls(X, y, lam)
    np.testing.assert_allclose([*f.w_, f.b_], [*w, b], rtol=1e-6)


@pytest.mark.parametrize("lam", [0, 1e-12, 1e-3])
def test_collinear_trends_far_from_the_origin_as_in_longleys_data(lam):
    rng, year = np.random.default_rng(1), np.arange(1947.0, 1963)
    trends = np.outer(year - 1900, [2, 2e4, 50, 30, 1500]) * rng.normal(1, 1e-3, (16, 5))
    X, y = np.column_stack([trends, year]), 700 * year + rng.normal(0, 300, 16)
    f, (w, b) = RLS(lam).fit(X, y), exact_rls(X, y, lam)
    np.testing.assert_allclose([*f.w_, f.b_], [*w, b], rtol=1e-7)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("lam", [0, 1e-14, 1e-3])
@pytest.mark.parametrize("shape", [(25, 6), (6, 9)])
@pytest.mark.parametrize("unit", [1e3, 1e6, 1e12])
def test_columns_in_millions_beside_columns_in_millionths(system, lam, shape, unit):
    X, y, _ = sample(*shape)
    X = X * np.resize([1 / unit, unit, 1], shape[1])
    f, (w, b) = RLS(lam, system=system).fit(X, y), exact_rls(X, y, lam)
    np.testing.assert_allclose([*f.w_, f.b_], [*w, b], rtol=1e-6)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("lam", [0, 1e-18])
@pytest.mark.parametrize("n", [12, 5000])
def test_dependent_columns_get_the_minimum_norm_solution(system, lam, n):
    X, y, _ = sample(n if system != "dual" else 40)
    w = RLS(0).fit(X, y).w_
    # A copy in other units, one with an offset (Celsius and Kelvin), and a constant.
    wide = np.column_stack([X, 2 * X[:, 0], X[:, 1] + 273.15, np.full(len(X), 0.1)])
    expected = [w[0] / 5, w[1] / 2, w[2], 2 * w[0] / 5, w[1] / 2, 0]
    close(RLS(lam, system=system).fit(wide, y).w_, expected)


def test_a_full_set_of_indicator_columns_gives_the_group_means():
    rng = np.random.default_rng(0)
    group, y = rng.integers(0, 7, 20_000), rng.normal(size=20_000)
    f = RLS(0).fit(np.eye(7)[group], y)
    close(f.predict(np.eye(7)), [y[group == g].mean() for g in range(7)])
    close(f.w_.sum(), 0)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("lam", [0, 1e-13, 1e-3, 10])
def test_leave_one_out_equals_refitting(shape, intercept, lam):
    X, y, _ = sample(*shape)
    for targets in (y, np.column_stack([y, y**2])):
        shortcut = SVD.of(X, intercept).leave_one_out((len(X) - 1) * lam, targets)
        close(shortcut, refit_without_each(RLS(lam, intercept), X, targets), 1e-7)


@pytest.mark.parametrize("lam", [0, 1e-13, 0.1])
def test_leave_one_out_with_a_feature_that_only_one_point_has(lam):
    X, y, _ = sample(15)
    X = np.column_stack([X, np.eye(15)[4]])
    close(SVD.of(X).leave_one_out(14 * lam, y), refit_without_each(RLS(lam), X, y), 1e-7)


@pytest.mark.parametrize("intercept", [True, False])
def test_degrees_of_freedom_are_the_trace_of_the_influence(intercept):
    X, y, _ = sample()
    f = RLS(0.5, intercept).fit(X, y)
    close(f.degrees_of_freedom(), np.trace(f.influence(X)))
    close(RLS(0, intercept).fit(X, y).degrees_of_freedom(), 3 + intercept)
