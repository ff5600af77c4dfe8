"""Results from books and papers, reproduced to the digits that they print."""

import numpy as np
import pandas as pd
import pytest

from rosalab import KNN, OMP, PCA, RLS, Classifier, Standardized, datasets

# Alpaydin and Kaynak's table for the optical digits: correct out of 1,797, for k = 1 to 11.
DIGITS_CORRECT = [1761, 1750, 1758, 1754, 1759, 1757, 1755, 1755, 1756, 1753, 1759]


def correct_for_each_k(X, y, X_test, y_test):
    fits = (Classifier(KNN(k)).fit(X, y) for k in range(1, 12))
    return [np.sum(f.predict(X_test) == y_test) for f in fits]


def test_knn_on_the_bundled_digits():
    data = datasets.load("digits")
    assert correct_for_each_k(data.X, data.y, data.X_test, data.y_test) == DIGITS_CORRECT


def test_knn_on_the_reference_copy_of_the_digits(shared):
    with np.load(shared / "reference/optdigits.npz") as data:
        parts = [data[name] for name in ("X_train", "y_train", "X_test", "y_test")]
    assert correct_for_each_k(*parts) == DIGITS_CORRECT


@pytest.mark.parametrize(("learner", "error"), [(KNN(15), 0.155), (RLS(0), 0.27)])
def test_training_errors_on_the_mixture_of_hastie_tibshirani_and_friedman(shared, learner, error):
    with np.load(shared / "reference/esl_mixture.npz") as data:
        X, y = data["x"], data["y"]
    assert 1 - Classifier(learner).fit(X, y).score(X, y) == pytest.approx(error)


@pytest.mark.parametrize(
    ("learner", "b", "w", "error"),
    [
        (RLS(0), 2.465, [0.680, 0.263, -0.141, 0.210, 0.305, -0.288, -0.021, 0.267], 0.521),
        (OMP(2), 2.477, [0.740, 0.316, 0, 0, 0, 0, 0, 0], 0.492),
    ],
)
def test_their_table_3_3_for_the_prostate_data(shared, learner, b, w, error):
    table = pd.read_csv(shared / "reference/esl_prostate.csv")
    X, y, train = table.iloc[:, :8], table["lpsa"], table["train"] == 1
    X = (X - X.mean()) / X.std(ddof=1)
    f = learner.fit(X[train], y[train])
    test_error = np.mean((f.predict(X[~train]) - y[~train]) ** 2)
    assert [f.b_, *f.w_, test_error] == pytest.approx([b, *w, error], abs=5e-4)


def test_the_nearest_neighbour_on_robinsons_vowels(shared):
    train, test = (pd.read_csv(shared / f"reference/esl_vowel_{s}.csv") for s in ("train", "test"))
    f = Classifier(KNN(1)).fit(train.drop(columns="y"), train["y"])
    assert np.sum(f.predict(test.drop(columns="y")) == test["y"]) == 260


def test_pca_of_the_us_arrests_as_in_james_and_others(shared):
    X = pd.read_csv(shared / "reference/isl_usarrests.csv", index_col=0).to_numpy()
    ratios = PCA().fit(Standardized(RLS()).transform_for(X)(X)).explained_variance_ratio_
    assert ratios == pytest.approx([0.62006039, 0.24744129, 0.0891408, 0.04335752], abs=5e-9)
