import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from rosalab import (
    SVM,
    ConvergenceWarning,
    Gaussian,
    KernelLogistic,
    Linear,
    Polynomial,
    PolynomialMap,
    two_moons,
)
from tests.learners.helpers import close

KERNELS = [Linear(), Polynomial(4), Gaussian(0.05), Gaussian(0.5), Gaussian(5)]
LAMS = [1e-6, 1e-5, 1e-3, 0.1, 1]


def moons(seed=0):
    X, y = two_moons(100, noise=0.25, flip=0.05, seed=seed)
    X[:4] = X[4:8]  # repeated points make K singular
    return X, y


@pytest.mark.parametrize("lam", [1e-4, 1e-2, 1])
def test_logistic_agrees_with_scikit_learn(lam):
    X, y = moons()
    Phi = PolynomialMap(3)(X) / np.sqrt(200 * lam)  # so its default penalty, ½‖w‖², is ours
    options = {"fit_intercept": False, "solver": "newton-cholesky", "tol": 1e-12}
    oracle = LogisticRegression(**options).fit(Phi, y)
    f = KernelLogistic(Polynomial(3), lam).fit(X, y)
    close(f.predict(X), oracle.decision_function(Phi), 1e-6)
    close(f.probability(X), oracle.predict_proba(Phi)[:, 1], 1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("lam", LAMS)
def test_the_logistic_gradient_vanishes(kernel, lam):
    X, y = moons()
    f, K = KernelLogistic(kernel, lam).fit(X, y), kernel(X, X)
    gradient = 2 * lam * f.c_ - y * (1 - np.tanh(y * f.predict(X) / 2)) / 200
    assert gradient @ K @ gradient / (4 * lam) < 1e-8  # bounds the distance from the minimum


@pytest.mark.parametrize("lam", [1e-2, 1])
def test_svm_agrees_with_scikit_learn(lam):
    X, y = moons()
    Phi = PolynomialMap(2)(X)
    options = {"fit_intercept": False, "tol": 1e-9, "max_iter": 10**6, "random_state": 0}
    oracle = LinearSVC(loss="hinge", C=1 / (200 * lam), **options).fit(Phi, y)
    close(SVM(Polynomial(2), lam).fit(X, y).predict(X), oracle.decision_function(Phi), 1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("lam", LAMS)
@pytest.mark.parametrize("seed", range(2))
def test_the_svm_closes_its_duality_gap_and_rests_on_its_support_vectors(kernel, lam, seed):
    X, y = moons(seed)
    f = SVM(kernel, lam).fit(X, y)
    alpha, margins, penalty = f.c_ * y, y * f.predict(X), lam * f.rkhs_norm() ** 2
    assert alpha.min() >= 0 and alpha.max() <= 1 / (200 * lam) * (1 + 1e-12)
    close(np.maximum(0, 1 - margins).mean() + penalty, 2 * lam * alpha.sum() - penalty, 1e-7)
    assert margins[f.support_].max() < 1 + 1e-5
    assert np.all(np.delete(margins, f.support_) > 1 - 1e-5)


def test_the_widest_margin_between_two_points():
    f = SVM(Linear(), 1e-4).fit([-5, -2, 3, 7], [-1, -1, 1, 1])
    close(f.predict([1]), [0.5])
    assert f.support_.tolist() == [1]


@pytest.mark.parametrize(
    ("learner", "limit"),
    [(SVM, "svm_dual._MOST_ROUNDS"), (KernelLogistic, "logistic_newton._MOST_STEPS")],
)
def test_a_solver_that_stops_short_says_so(learner, limit, monkeypatch):
    monkeypatch.setattr(f"rosalab._numerics.{limit}", 1)
    with pytest.warns(ConvergenceWarning, match=f"{learner.__name__} did not converge at lam"):
        learner(lam=1e-7).fit(*moons())
