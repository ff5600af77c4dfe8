import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from rosalab import KNN, RLS, Classifier, Filled, KernelRLS, Standardized
from tests.learners.helpers import close, sample


def with_gaps():
    X, y, Q = sample()
    X[::4, 0] = X[1::7, 2] = Q[::2, 1] = Q[1, 0] = np.nan
    return X * [1, 10, 100], y, Q + 5


@pytest.mark.parametrize(
    ("ours", "steps"),
    [
        (Filled(RLS(0.5)), [SimpleImputer()]),
        (Filled(Standardized(RLS(0.5))), [SimpleImputer(), StandardScaler()]),
        (Standardized(Filled(RLS(0.5))), [StandardScaler(), SimpleImputer()]),
    ],
)
def test_gaps_take_the_training_points_mean(ours, steps):
    X, y, Q = with_gaps()
    expected = make_pipeline(*steps, Ridge(20)).fit(X, y).predict(Q)
    close(ours.fit(X, y).predict(Q), expected)
    close(ours.fit(pd.DataFrame(X).convert_dtypes(), y).predict(Q), expected)
    assert np.isnan(X).sum() == 16 and np.isnan(Q).sum() == 5


def test_inside_or_outside_classifier_is_the_same():
    X, y, Q = with_gaps()
    inside, outside = Classifier(Filled(KNN())), Filled(Classifier(KNN()))
    close(inside.fit(X, y > 0).decision_function(Q), outside.fit(X, y > 0).decision_function(Q))


@pytest.mark.parametrize("model", [Filled(KernelRLS()), Standardized(Filled(KernelRLS()))])
def test_a_feature_never_seen_in_training_counts_for_nothing(model):
    X, y, Q = sample()
    expected = model.fit(X[:, 1:], y).predict(Q[:, 1:])
    X[:, 0], Q[:, 0] = np.nan, 5e4
    close(model.fit(X, y).predict(Q), expected)


def test_only_gaps_in_x_are_filled_and_other_models_point_to_it():
    X, y, _ = with_gaps()
    with pytest.raises(ValueError, match=r"row 0, column 0.*Filled\(model\)"):
        Standardized(RLS()).fit(X, y)
    with pytest.raises(ValueError, match="y holds nan in row 0"):
        Filled(RLS()).fit(X, X[:, 0])
    X[3, 1] = np.inf
    with pytest.raises(ValueError, match="inf in row 3, column 1"):
        Filled(RLS()).fit(X, y)
