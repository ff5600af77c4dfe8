import numpy as np
import pytest
from sklearn import decomposition
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from rosalab import (
    KNN,
    PCA,
    RLS,
    Classifier,
    KernelLogistic,
    KernelRLS,
    Mapped,
    Polynomial,
    PolynomialMap,
    Standardized,
    ellipse_map,
)
from tests.learners.helpers import close, sample


def test_the_ellipse_map_is_the_square_of_the_dot_product():
    X, y, Q = sample(d=2)
    close(ellipse_map(Q) @ ellipse_map(X).T, (Q @ X.T) ** 2)
    by_kernel = KernelRLS(lambda a, b: (a @ b) ** 2, 0.1).fit(X, y)
    close(Mapped(ellipse_map, RLS(0.1, False)).fit(X, y).predict(Q), by_kernel.predict(Q))


@pytest.mark.parametrize(("d", "degree", "count"), [(1, 1, 2), (1, 9, 10), (2, 2, 6), (4, 3, 35)])
def test_the_polynomial_map_is_the_polynomial_kernel(d, degree, count):
    X, _, Q = sample(d=d)
    Phi = PolynomialMap(degree)
    assert Phi(X).shape == (40, count)
    close(Phi(Q) @ Phi(X).T, Polynomial(degree)(Q, X))


@pytest.mark.parametrize("n", [2, 3, 40])
@pytest.mark.parametrize(
    "features",
    [
        lambda X: np.column_stack([np.ones(len(X)), np.sin(X[:, 0]), X[:, 0] * X[:, 1]]),
        lambda x: [1, np.sin(x[0]), x[0] * x[1]],
        [lambda X: 1, lambda X: np.sin(X[:, 0]), lambda X: X[:, 0] * X[:, 1]],
        [lambda x: 1, lambda x: np.sin(x[0]), lambda x: x[0] * x[1]],
    ],
)
def test_a_dictionary_may_be_written_for_tables_or_for_points(features, n):
    X = sample(n, 2)[0]
    expected = np.column_stack([np.ones(n), np.sin(X[:, 0]), X.prod(axis=1)])
    close(Mapped(features, RLS()).transform_for(X)(X), expected)


@pytest.mark.parametrize(
    ("ours", "step"),
    [
        (Standardized(RLS(0.5)), StandardScaler()),
        (Mapped(StandardScaler(), RLS(0.5)), StandardScaler()),
        (Mapped(PCA(2), RLS(0.5)), decomposition.PCA(2)),
    ],
)
def test_statistics_come_from_the_training_points_only(ours, step):
    X, y, Q = sample()
    X, Q = X * [1, 10, 100], Q + 5
    oracle = make_pipeline(step, Ridge(40 * 0.5)).fit(X, y)
    ours.fit(Q, y[:7])  # an earlier fit leaves no trace
    close(ours.fit(X, y).predict(Q), oracle.predict(Q))
    close(ours.transform_for(X)(Q), step.transform(Q))


def test_a_column_that_is_constant_to_rounding_is_not_blown_up():
    X = np.column_stack([np.full(30, 0.1), np.resize([0.3, 0.1 + 0.2], 30), 1e-20 * np.arange(30)])
    Z = Standardized(KNN()).transform_for(X)(X)
    close(Z[:, :2], 0)
    close(Z[:, 2].std(), 1)


@pytest.mark.parametrize("wrap", [Standardized, lambda model: Mapped(PCA(2), model)])
@pytest.mark.parametrize("learner", [KNN(3), KernelLogistic()])
def test_inside_or_outside_classifier_is_the_same(wrap, learner):
    X, y, Q = sample()
    labels = np.array(["low", "mid", "top"])[np.digitize(y, [0, 1])]
    inside, outside = Classifier(wrap(learner)), wrap(Classifier(learner))
    assert np.array_equal(inside.fit(X, labels).predict(Q), outside.fit(X, labels).predict(Q))
    close(inside.decision_function(Q), outside.decision_function(Q))
    assert outside.classes_.tolist() == ["low", "mid", "top"]
    assert inside.score(X, labels) == outside.score(X, labels)
    assert not hasattr(wrap(learner), "decision_function")


@pytest.mark.parametrize("features", [lambda x: x / np.linalg.norm(x), lambda X: X - X.mean(0)])
def test_a_map_that_mixes_rows_is_refused(features):
    X = np.random.default_rng(0).normal(size=(20, 4))
    with pytest.raises(ValueError, match="each row of X by itself"):
        Mapped(features, RLS()).fit(X, X[:, 0])


def test_a_slice_of_one_point_picks_columns():
    X = np.random.default_rng(0).normal(size=(20, 4))
    f = Mapped(lambda x: x[:3], RLS(lam=0)).fit(X, X[:, 2])
    assert np.allclose(f.predict(X[:2]), X[:2, 2])
