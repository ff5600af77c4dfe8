"""Calls that could give a wrong number in silence give the right one, or say what is wrong."""

import numpy as np
import pytest
from scipy.linalg import LinAlgWarning
from sklearn.base import is_classifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import rosalab as r
from tests.learners.helpers import close, sample

KERNEL_LEARNERS = [
    r.KernelRLS,
    r.SpectralCutoff,
    r.EarlyStopping,
    r.Nystrom,
    r.KernelLogistic,
    r.SVM,
]


def money(n=100):
    rng = np.random.default_rng(0)
    y = rng.choice([-1.0, 1.0], n)
    return np.column_stack([rng.normal(3e6, 1e5, n), y > 0]), y


@pytest.mark.filterwarnings("ignore::rosalab.ConvergenceWarning")
@pytest.mark.parametrize("kind", KERNEL_LEARNERS)
def test_a_feature_that_swamps_the_others_is_named(kind):
    X, y = money()
    with pytest.warns(LinAlgWarning, match=r"Column 0 .* Standardized\(model\)"):
        kind(r.Linear()).fit(X, y)
    assert r.Classifier(r.Standardized(kind(r.Linear()))).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("size", 10.0 ** np.arange(8))
def test_a_polynomial_fit_is_right_or_warns(degree, size, recwarn):
    X, y, _ = sample(60)
    X = X * [size, 1, 1]
    f = r.KernelRLS(r.Polynomial(degree)).fit(X, y).predict(X)
    right = r.Mapped(r.PolynomialMap(degree), r.RLS(intercept=False)).fit(X, y).predict(X)
    assert recwarn.list or np.abs(f - right).max() < 0.02
    assert size > 10 or not recwarn.list


def test_the_raw_loans_warn():
    loans = r.datasets.load("loans")
    with pytest.warns(LinAlgWarning):
        r.KernelRLS(r.Polynomial(2)).fit(loans.X[:300], loans.y[:300])


@pytest.mark.parametrize(
    "features",
    [
        lambda X: np.column_stack([X[:, 0], X[:, 1] - X[:, 1].mean()]),
        lambda X: np.column_stack([X[:, 0], X[:, 1] / X[:, 1].max()]),
    ],
)
def test_a_map_that_mixes_the_rows_of_a_small_column_is_refused(features):
    X = np.column_stack([3e5 + np.arange(5), [1, 3, 1.5, 2.5, 2]])  # the last is at the mean
    with pytest.raises(ValueError, match="each row of X by itself"):
        r.Mapped(features, r.RLS()).fit(X, X[:, 1])


@pytest.mark.parametrize("n", [10, 40, 400])
@pytest.mark.parametrize("form", [int, float, object])
def test_whole_prices_are_not_classes(n, form):
    prices = (1000 * np.random.default_rng(0).lognormal(5, 0.4, n).round()).astype(int).astype(form)
    with pytest.raises(ValueError, match="quantity.* as text"):
        r.Classifier(r.KNN(1)).fit(np.arange(n), prices)
    assert r.Classifier(r.KNN(1)).fit(np.arange(n), prices.astype(str)).predict([0]) == str(
        prices[0]
    )


@pytest.mark.parametrize(
    "labels", [np.arange(30), np.repeat(1000 * np.arange(30), 3), [1, 50, 900]]
)
def test_numbered_classes_still_are(labels):
    X = np.arange(len(labels))
    assert r.Classifier(r.KNN(1)).fit(X, labels).score(X, labels) == 1


def test_a_score_on_labels_never_seen_warns():
    f = r.Classifier(r.KNN(1)).fit([0, 1], ["no", "yes"])
    with pytest.warns(UserWarning, match=r"None of the labels.*'no\.'.*like=train"):
        assert f.score([0, 1], ["no.", "yes."]) == 0


def test_a_learner_of_signs_cannot_rank_three_classes():
    class Signs:
        def fit(self, X, y):
            self.f = r.RLS().fit(X, y)

        def predict(self, X):
            return np.sign(self.f.predict(X))

    X, y, _ = sample()
    with pytest.raises(ValueError, match="without the sign"):
        r.Classifier(Signs()).fit(X, np.digitize(y, [0, 1]))


def test_labels_are_never_averaged():
    X, y, _ = sample()
    with pytest.raises(ValueError, match="cannot be averaged"):
        r.DivideAndConquer(KNeighborsClassifier(1)).fit(X, np.digitize(y, [0, 1]))


def test_every_scikit_learn_knows_a_classifier_and_so_stratifies_its_folds():
    for model in (r.Classifier(r.KNN()), r.Filled(r.Classifier(r.KNN())), r.Standardized(SVC())):
        assert is_classifier(model) and model._estimator_type == "classifier"  # which 1.5 reads
    assert r.Standardized(r.KNN())._estimator_type == "regressor"


def test_a_local_plane_in_thousands_of_dimensions_needs_no_d_by_d_matrix(monkeypatch):
    X, y, Q = sample(12, 3000)
    eigh, sizes = np.linalg.eigh, []
    monkeypatch.setattr(np.linalg, "eigh", lambda C: sizes.append(C.shape[-1]) or eigh(C))
    f = r.Parzen(100, local_linear=True).fit(X, y).predict(Q)
    units = np.ptp(X, axis=0)  # any plane through all 12 points fits best: it takes the flattest
    close(f, r.RLS(0).fit(X / units, y).predict(Q / units))
    assert max(sizes) == 12
