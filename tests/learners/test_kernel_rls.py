import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, DotProduct
from sklearn.kernel_ridge import KernelRidge

from rosalab import RLS, Gaussian, KernelRLS, Linear, Polynomial
from rosalab._numerics.spectrum import Spectrum
from tests.learners.helpers import close, refit_without_each, sample

KERNELS = [
    (Linear(), {"kernel": "linear"}),
    (Polynomial(3), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    (Gaussian(0.7), {"kernel": "rbf", "gamma": 1 / (2 * 0.7**2)}),
    (lambda a, b: np.exp(-np.abs(a - b).sum()), {"kernel": "laplacian", "gamma": 1}),
    (lambda A, B: (A @ B.T) ** 2, {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 0}),
]


@pytest.mark.parametrize(("kernel", "theirs"), KERNELS)
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scikit_learn(kernel, theirs, seed):
    X, y, Q = sample(10 + 9 * seed, 1 + seed, seed)
    lam = 10.0**-seed
    f, oracle = KernelRLS(kernel, lam).fit(X, y), KernelRidge(len(X) * lam, **theirs).fit(X, y)
    close(f.c_, oracle.dual_coef_)
    close(f.predict(Q), oracle.predict(Q))


@pytest.mark.parametrize("sigma", [0.3, 1, 5])
def test_the_gaussian_is_its_formula_in_many_dimensions(sigma):
    X = sample(250, 20)[0] + 1000
    expected = np.exp(-np.sum((X[:, None] - X) ** 2, axis=2) / (2 * sigma**2))
    np.testing.assert_allclose(Gaussian(sigma)(X, X), expected, rtol=1e-12)


def test_each_coefficient_is_its_residual_over_n_lambda():
    X, y, _ = sample()
    f = KernelRLS(lam=0.01).fit(X, y)
    close(f.c_, (y - f.predict(X)) / (40 * 0.01))


@pytest.mark.parametrize("sigma", [1e-4, 1e-300])
def test_a_narrow_gaussian_is_a_look_up_table(sigma):
    X, y, Q = sample()
    f = KernelRLS(Gaussian(sigma), 0).fit(X, y)
    close(f.predict(X), y)
    close(f.predict(Q), 0)


@pytest.mark.parametrize("lam", [0, 1e-15, 1e-13])
def test_repeated_points_with_opposite_labels(lam):
    close(KernelRLS(lam=lam).fit([0, 0, 1], [1, -1, 1]).predict([0, 0, 1]), [0, 0, 1], 1e-11)


def test_no_ridge_gives_the_minimum_norm_solution():
    X, y, _ = sample()
    close(KernelRLS(Linear(), 0).fit(X, y).c_, np.linalg.pinv(X @ X.T, hermitian=True) @ y)


@pytest.mark.parametrize(
    ("kernel", "prior"), [(Gaussian(0.8), RBF(0.8)), (Polynomial(2), DotProduct(1) ** 2)]
)
@pytest.mark.parametrize("lam", [1e-6, 0.1])
def test_the_band_is_the_gaussian_processes(kernel, prior, lam):
    (X, y, _), Q = sample(), sample(50, seed=1)[0]
    oracle = GaussianProcessRegressor(prior, alpha=40 * lam, optimizer=None).fit(X, y)
    mean, deviation = oracle.predict(Q, return_std=True)
    f = KernelRLS(kernel, lam).fit(X, y)
    close(f.predict(Q), mean, 1e-7)
    close(f.predict_std(Q), deviation, 1e-7)


def test_with_no_noise_the_band_closes_at_the_points():
    close(KernelRLS(lam=0).fit([0, 0, 1], [1, 1, 2]).predict_std([0, 1, 99]), [0, 0, 1], 1e-7)


def test_degrees_of_freedom_are_the_trace_of_the_influence():
    X, y, _ = sample()
    f = KernelRLS(lam=0.01).fit(X, y)
    close(f.degrees_of_freedom(), np.trace(f.influence(X)))
    close(KernelRLS(Polynomial(2), 0).fit(X, y).degrees_of_freedom(), 10)


def test_with_the_linear_kernel_the_norm_is_the_length_of_w():
    X, y, _ = sample()
    w = RLS(0.1, intercept=False).fit(X, y).w_
    close(KernelRLS(Linear(), 0.1).fit(X, y).rkhs_norm(), np.linalg.norm(w))


@pytest.mark.parametrize("kernel", [Gaussian(), Linear()])
def test_leave_one_out_equals_refitting(kernel):
    X, y, _ = sample(20)
    shortcut = Spectrum.of(kernel(X, X)).leave_one_out(19 * 0.01, y)
    close(shortcut, refit_without_each(KernelRLS(kernel, 0.01), X, y))
