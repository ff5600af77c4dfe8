"""The kernel learners' offset is never penalised, as that of RLS is not."""

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import rosalab as r
from rosalab._numerics.spectrum import Spectrum
from rosalab.plot.grid import Grid, scores_on
from tests.learners.helpers import close, refit_without_each, sample

KERNEL = r.Gaussian(0.8)


def test_kernel_rls_solves_the_bordered_system():
    X, y, Q = sample()
    system = np.block([[KERNEL(X, X) + 0.4 * np.eye(40), np.ones((40, 1))], [np.ones(40), 0]])
    *c, b = np.linalg.solve(system, np.append(y, 0))
    for f in (r.KernelRLS(KERNEL, 0.01, True), r.Nystrom(KERNEL, 0.01, intercept=True)):
        close(f.fit(X, y).predict(Q), KERNEL(Q, X) @ c + b)
        close(f.b_, b)
        close(f.rkhs_norm() ** 2, c @ KERNEL(X, X) @ c)


@pytest.mark.parametrize("lam", [0, 1e-14, 0.1])
def test_with_the_linear_kernel_it_is_rls(lam):
    X, y, Q = sample()
    X, Y = X + 3, np.column_stack([y + 1000, -y])
    f, oracle = r.KernelRLS(r.Linear(), lam, True).fit(X, Y), r.RLS(lam).fit(X, Y)
    close(f.predict(Q), oracle.predict(Q))
    close(f.degrees_of_freedom(), oracle.degrees_of_freedom())
    close(r.Nystrom(r.Linear(), lam, 9, intercept=True).fit(X, Y).predict(Q), oracle.predict(Q))


def test_cut_off_becomes_principal_component_regression():
    X, y, Q = sample()
    X = X * [3, 2, 0.1] + 5
    f = r.SpectralCutoff(r.Linear(), 0.5, intercept=True).fit(X, y)
    close(f.predict(Q), r.Mapped(r.PCA(2), r.RLS(0)).fit(X, y).predict(Q))
    assert f.degrees_of_freedom() == 3


def test_early_stopping_refits_the_offset_at_each_step():
    X, y, Q = sample()
    K, c = KERNEL(X, X), np.zeros(40)
    for _ in range(7):
        c += (y - K @ c - np.mean(y - K @ c)) / 40
    f = r.EarlyStopping(KERNEL, 7, intercept=True).fit(X, y)
    close(f.predict(Q), KERNEL(Q, X) @ c + np.mean(y - K @ c))
    f = r.EarlyStopping(r.Linear(), 5, "conjugate", intercept=True).fit(X, y)
    close(f.predict(Q), r.RLS(0).fit(X, y).predict(Q), 1e-7)


def test_the_band_is_that_of_a_vague_prior_on_the_offset():
    X, y, Q = sample()
    oracle = GaussianProcessRegressor(RBF(0.8) + ConstantKernel(1e6), alpha=0.4, optimizer=None)
    expected = oracle.fit(X, y).predict(Q, return_std=True)[1]
    close(r.KernelRLS(KERNEL, 0.01, True).fit(X, y).predict_std(Q), expected, 1e-5)


def test_a_picture_includes_the_offset():
    X, y, _ = sample(d=2)
    f, grid = r.KernelRLS(KERNEL, intercept=True).fit(X, y + 5), Grid((-3, 3), (-3, 3), size=9)
    close(scores_on(grid, f), f.predict(grid.points))


def test_leave_one_out_needs_no_refits():
    X, y, _ = sample(15)
    expected = refit_without_each(r.KernelRLS(KERNEL, 0.01, True), X, y + 9)
    close(Spectrum.of(KERNEL(X, X), True).leave_one_out(14 * 0.01, y + 9), expected)


@pytest.mark.parametrize("lam", [1e-5, 1e-3, 0.1, 10])
@pytest.mark.parametrize("kernel", [KERNEL, r.Linear(), r.Polynomial(3)], ids=repr)
def test_the_svm_is_at_least_as_low_as_scikit_learns(kernel, lam):
    X, y, _ = sample(60)
    y, K = np.where(y > 0.8, 1.0, -1.0), kernel(X, X)
    f = r.SVM(kernel, lam, intercept=True).fit(X, y)
    oracle = SVC(C=1 / (120 * lam), kernel="precomputed", tol=1e-6).fit(K, y)
    c = np.zeros(60)
    c[oracle.support_] = oracle.dual_coef_[0]

    def objective(c, b):
        return np.maximum(0, 1 - y * (K @ c + b)).mean() + lam * c @ K @ c

    assert objective(f.c_, f.b_) <= objective(c, oracle.intercept_[0]) + 1e-7
    close(f.c_.sum(), 0, 1e-6)


def test_logistic_regression_agrees_with_scikit_learn():
    X, y, Q = sample()
    y = np.where(y > 0.8, 1, -1)
    oracle = LogisticRegression(tol=1e-12).fit(X, y)  # its C is 1, which is λ = 1/2n
    f = r.KernelLogistic(r.Linear(), 1 / 80, intercept=True).fit(X, y)
    close(f.predict(Q), oracle.decision_function(Q), 1e-5)
