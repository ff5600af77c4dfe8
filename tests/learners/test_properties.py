"""Three promises, on seeded random tables: any make of model is treated alike, the caller's data
never change, and column names are honoured."""

import copy

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeRegressor

import rosalab as r
from tests.learners.helpers import NearestMean, close

seeds = pytest.mark.parametrize("seed", range(3))


def table(seed, n=45):
    """Standardised points, a quantity, two to four text labels, and queries."""
    rng = np.random.default_rng(seed)
    X = StandardScaler().fit_transform(rng.normal(size=(n, 2)))
    y = np.sin(X[:, 0]) + X[:, 1] + 0.3 * rng.normal(size=n)
    labels = np.array(["elm", "ash", "yew", "oak"])[y.argsort().argsort() * (2 + seed) // n]
    return X, y, labels, rng.normal(size=(60, 2))


class Spoiler:
    """Least squares that works in place, and answers with a column."""

    def fit(self, X, y):
        self.w = np.linalg.lstsq(X, y)[0]
        X[:], y[:] = 7, 7

    def predict(self, X):
        X *= self.w
        return X.sum(axis=1, keepdims=True)


class SpoilingLearner(r.Learner):
    many_outputs = False
    _fit = Spoiler.fit

    def _predict(self, X):
        return Spoiler.predict(self, X)[:, 0]


def same(X):
    return X


WRAPPERS = [r.Standardized, r.Filled, lambda model: r.Mapped(same, model)]
CLASSIFIERS = [
    SVC(),
    LogisticRegression(),
    GaussianNB(),
    KNeighborsClassifier(3),
    NearestCentroid(),
    RandomForestClassifier(3, random_state=0),
    make_pipeline(StandardScaler(), SVC()),
    r.Classifier(r.KernelRLS()),
    NearestMean(),
]
REGRESSORS = [
    Ridge(),
    SVR(),
    DecisionTreeRegressor(max_depth=2, random_state=0),
    r.RLS(),
    Spoiler(),
]


def name(model):
    return type(model).__name__


def answers(model, X, y, Q):
    model = copy.deepcopy(model)
    model.fit(X.copy(), y.copy())
    return np.ravel(model.predict(Q.copy()))


@seeds
@pytest.mark.parametrize("model", CLASSIFIERS, ids=name)
def test_a_classifier_gives_the_same_labels_through_any_wrapper(model, seed):
    X, _, labels, Q = table(seed)
    alone = answers(model, X, labels, Q).tolist()
    for wrap in [*WRAPPERS, r.Classifier, lambda inner: r.Classifier(r.Standardized(inner))]:
        assert answers(wrap(model), X, labels, Q).tolist() == alone


@seeds
@pytest.mark.parametrize("model", REGRESSORS, ids=name)
def test_a_learner_gives_the_same_f_through_any_wrapper(model, seed):
    X, y, _, Q = table(seed)
    alone = answers(model, X, y, Q)
    for wrap in [*WRAPPERS, lambda inner: r.DivideAndConquer(inner, 1)]:
        close(answers(wrap(model), X, y, Q), alone)
    signs = np.where(answers(model, X, np.sign(y), Q) > 0, 1, -1)
    close(r.Classifier(model).fit(X, np.sign(y)).predict(Q), signs)


@seeds
@pytest.mark.parametrize("model", [LogisticRegression(), SVC(), KNeighborsClassifier(3)], ids=name)
@pytest.mark.parametrize("loss", ["squared", "zero_one"])
def test_a_search_scores_our_wrapper_as_it_does_a_pipeline(model, loss, seed):
    X, _, labels, _ = table(seed)
    ours, theirs = (
        r.cross_validate(whole, X * [1, 50], labels, {}, 3, loss).fold_errors
        for whole in (r.Standardized(model), make_pipeline(StandardScaler(), model))
    )
    close(ours, theirs)


def sixteenths(X):
    X /= 16
    return X


def gap(a, b):
    a -= b
    b *= 0
    return np.abs(a).sum()


def products(A, B):
    K = A @ B.T
    A[:], B[:] = 0, 0
    return K


# Each model works in place, beside one that gives the same answers and does not.
IN_PLACE = [
    (r.Mapped(sixteenths, r.RLS()), r.Mapped(lambda X: X / 16, r.RLS())),
    (r.Mapped([sixteenths, sixteenths], r.RLS()), r.Mapped(lambda X: np.c_[X, X] / 16, r.RLS())),
    (r.Mapped(StandardScaler(copy=False), r.KNN()), r.Standardized(r.KNN())),
    (r.KNN(metric=gap), r.KNN(metric="manhattan")),
    (r.Parzen(metric=gap), r.Parzen(metric="manhattan")),
    (r.KernelRLS(products), r.KernelRLS(r.Linear())),
    (r.Nystrom(products), r.Nystrom(r.Linear())),
    (SpoilingLearner(), r.RLS(0, False)),
    (r.Filled(Spoiler()), r.RLS(0, False)),
    (r.Mapped(same, Spoiler()), r.RLS(0, False)),
    (r.DivideAndConquer(Spoiler(), 2), r.DivideAndConquer(r.RLS(0, False), 2)),
    (r.Standardized(LinearRegression(copy_X=False)), r.RLS(0)),
]


@seeds
@pytest.mark.parametrize(("model", "gentle"), IN_PLACE, ids=name)
def test_users_code_changes_nobodys_data(model, gentle, seed):
    X, y, labels, Q = table(seed, 20)
    given = X + 3, y, labels, Q[:9]
    X, y, labels, Q = copy.deepcopy(given)
    f, expected = clone(model).fit(X, y), answers(gentle, X, y, Q)
    for _ in range(2):
        close(np.ravel(f.predict(Q)), expected, 1e-7)
    scores = r.Classifier(gentle).fit(X, labels).decision_function(Q)
    close(r.Classifier(model).fit(X, labels).decision_function(Q), scores, 1e-7)
    errors = [r.cross_validate(each, X, y, {}, 2).errors for each in (model, gentle)]
    close(*errors, 1e-7)
    assert all(map(np.array_equal, (X, y, labels, Q), given))


NAMED = [
    r.KNN(),
    r.Network(epochs=1),
    r.Classifier(r.KNN()),
    r.Classifier(SVC()),
    r.Filled(Ridge()),
    r.Standardized(r.Classifier(r.RLS())),
    r.Mapped(r.RandomFeatures(9), r.RLS()),
    r.DivideAndConquer(r.RLS()),
]


@seeds
@pytest.mark.parametrize("model", NAMED, ids=name)
def test_column_names_are_honoured(model, seed):
    X, y, _, _ = table(seed)
    frame, y = pd.DataFrame(X, columns=["a", "b"]), np.sign(y)
    for f in (clone(model).fit(frame, y), r.cross_validate(model, frame, y, {}, 2).best_model):
        for unnamed in (X, pd.DataFrame(X)):
            close(f.predict(unnamed), f.predict(frame))
        close(f.predict(frame.iloc[0]), f.predict(X[:1]))
        for other in (frame[["b", "a"]], frame.set_axis(["a", "c"], axis=1)):
            for ask in (
                f.predict,
                lambda X, f=f: f.score(X, y),
                lambda X, f=f: f.predict(X.iloc[0]),
            ):
                with pytest.raises(ValueError, match="as in fit"):
                    ask(other)
