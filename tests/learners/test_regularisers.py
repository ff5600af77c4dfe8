import numpy as np
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from rosalab import (
    RLS,
    EarlyStopping,
    Gaussian,
    KernelRLS,
    Linear,
    Nystrom,
    Polynomial,
    SpectralCutoff,
)
from tests.learners.helpers import close, sample

METHODS = ["gradient", "accelerated", "conjugate"]


def training_errors(kernel, steps, method, X, y):
    C = np.array(list(EarlyStopping(kernel, steps, method).iterates(X, y)))
    return np.mean((C @ kernel(X, X) - y) ** 2, axis=1)


def test_cutoff_with_the_linear_kernel_is_principal_component_regression():
    X, y, Q = sample(d=5)
    s = np.linalg.eigvalsh(X.T @ X / 40)
    f = SpectralCutoff(Linear(), (s[-2] + s[-3]) / 2).fit(X, y)
    steps = TruncatedSVD(2, random_state=0), LinearRegression(fit_intercept=False)
    close(f.predict(Q), make_pipeline(*steps).fit(X, y).predict(Q))
    assert f.degrees_of_freedom() == 2


def test_cutoff_runs_from_least_squares_to_zero():
    X, y, Q = sample()
    close(SpectralCutoff(Linear(), 0).fit(X, y).predict(Q), Q @ np.linalg.lstsq(X, y)[0])
    close(SpectralCutoff(lam=1).fit(X, y).predict(Q), 0)


@pytest.mark.parametrize("t", [1, 7, 300])
def test_gradient_descent_equals_its_spectral_filter(t):
    X, y, _ = sample()
    s, U = np.linalg.eigh(Gaussian(0.6)(X, X))
    expected = U @ ((1 - (1 - s / 40) ** t) / s * (U.T @ y))
    close(EarlyStopping(Gaussian(0.6), t).fit(X, y).c_, expected)


@pytest.mark.parametrize("t", [30, 1000])
def test_t_steps_are_most_like_tikhonov_with_lambda_near_one_over_t(t):
    X, y, _ = sample(60, 2)
    f, lams = EarlyStopping(steps=t).fit(X, y).predict(X), np.logspace(-5, 0, 31)
    gaps = [np.linalg.norm(KernelRLS(lam=lam).fit(X, y).predict(X) - f) for lam in lams]
    assert 1 / 4 < t * lams[np.argmin(gaps)] < 4


def test_acceleration_meets_nesterovs_bound_which_plain_descent_misses():
    X, y, _ = sample(30)
    kernel, t = Gaussian(0.5), np.arange(1, 301)
    bound = 4 * y @ np.linalg.solve(kernel(X, X), y) / (t + 1) ** 2
    assert np.all(training_errors(kernel, 300, "accelerated", X, y) <= bound)
    assert np.any(training_errors(kernel, 300, "gradient", X, y) > bound)


@pytest.mark.parametrize("t", [1, 2, 5])
def test_conjugate_gradient_is_least_squares_over_the_krylov_space(t):
    X, y, _ = sample()
    K = Gaussian()(X, X)
    basis = np.column_stack([np.linalg.matrix_power(K, j) @ y for j in range(t)])
    expected = basis @ np.linalg.lstsq(K @ basis, y)[0]
    close(EarlyStopping(steps=t, method="conjugate").fit(X, y).c_, expected, 1e-7)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Gaussian(0.3), Gaussian(1e-3)])
@pytest.mark.parametrize("repeats", [0, 10])
@pytest.mark.parametrize("seed", range(3))
def test_conjugate_gradient_settles_at_least_squares_even_if_K_is_singular(kernel, repeats, seed):
    X, y, Q = sample(seed=seed)
    X[:repeats] = X[20 : 20 + repeats]
    f = EarlyStopping(kernel, 500, "conjugate").fit(X, y)
    points = np.vstack([X, Q])
    close(f.predict(points), KernelRLS(kernel, 0).fit(X, y).predict(points), 1e-4)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(4), Gaussian(100), Gaussian(3000)])
@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")  # which says to standardise
def test_no_method_diverges_on_large_inputs(method, kernel):
    X, y, _ = sample(100, 2)
    errors = training_errors(kernel, 1000, method, 100 * X, y)
    assert errors.max() < np.mean(y**2)
    if method != "accelerated":
        assert np.diff(errors).max() < 1e-3  # K reaches 10²⁰, so f carries rounding


@pytest.mark.parametrize("method", METHODS)
def test_each_iterate_is_the_fit_with_that_many_steps(method):
    X, y, _ = sample()
    fits = [EarlyStopping(steps=t, method=method).fit(X, y).c_ for t in range(1, 6)]
    close(list(EarlyStopping(steps=5, method=method).iterates(X, y)), fits)
    close(EarlyStopping(method=method).fit(X, 0 * y).c_, 0)


@pytest.mark.parametrize("kernel", [Gaussian(), Gaussian(3), Linear(), Polynomial(3)])
@pytest.mark.parametrize("n_centres", [40, 500])
def test_nystrom_with_every_centre_is_kernel_rls(kernel, n_centres):
    X, y, Q = sample()
    f, whole = Nystrom(kernel, 1e-3, n_centres).fit(X, y), KernelRLS(kernel, 1e-3).fit(X, y)
    close(f.predict(Q), whole.predict(Q), 1e-8)
    close(f.rkhs_norm(), whole.rkhs_norm(), 1e-7)


@pytest.mark.parametrize("lam", [0, 1e-12, 1e-8, 1e-2])
def test_nystrom_solves_its_problem_across_blocks_and_at_small_lambda(lam):
    X, y, Q = sample(12_000, 2)
    f = Nystrom(Gaussian(0.7), lam, 60).fit(X, y)
    root = np.linalg.cholesky(f.kernel(f.X_, f.X_)).T
    stacked = np.vstack([f.kernel(X, f.X_), np.sqrt(len(X) * lam) * root])
    c = np.linalg.lstsq(stacked, np.append(y, np.zeros(60)))[0]
    close(f.predict(Q), f.kernel(Q, f.X_) @ c, 1e-6)


def test_nystrom_with_dependent_centres():
    X, y, Q = sample(200)
    close(Nystrom(Linear(), 0, 50).fit(X, y).predict(Q), RLS(0, False).fit(X, y).predict(Q))


def test_the_seed_picks_the_centres():
    X, y, _ = sample()
    seeds = 1, np.random.default_rng(1), 2
    a, b, c = (Nystrom(n_centres=9, seed=seed).fit(X, y).X_ for seed in seeds)
    assert np.array_equal(a, b) and not np.array_equal(a, c)
    assert len(np.unique(a, axis=0)) == 9
