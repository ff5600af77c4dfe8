"""Files from courses and data repositories, as students bring them."""

import pytest

from rosalab import KNN, Classifier, Gaussian, KernelRLS, datasets


@pytest.mark.parametrize(
    ("name", "shape", "start", "classes", "told"),
    [
        ("iris.data", (150, 4), [5.1, 3.5], 3, []),
        ("Heart.csv", (297, 18), [63, 1], 2, ["6 of 303 rows", "numbers the rows"]),
        ("winequality-red-decimal-comma.csv", (1599, 11), [7.4, 0.7], 6, ["Left out 'Id'"]),
        ("ENB2012_data.xlsx", (768, 9), [0.98, 514.5], 0, ["'Y1' may be a second target"]),
        ("ex6data2.mat", (863, 2), [0.107143, 0.60307], 2, []),
    ],
)
def test_right_readings(shared, name, shape, start, classes, told):
    data = datasets.read(shared / "user-files" / name)
    assert (data.X.shape, len(data.class_names)) == (shape, classes)
    assert data.X[0, :2] == pytest.approx(start)
    assert all(words in " ".join(data.notes) for words in told)


def test_a_header_sorted_to_the_bottom_is_named(shared):
    with pytest.raises(ValueError, match="line 1600"):
        datasets.read(shared / "user-files" / "winequality-red-header-at-bottom.csv")


@pytest.mark.parametrize("name", ["moons_dataset.mat", "moons_dataset_mlcc.mat"])
def test_errors_on_the_moons(shared, name):
    data = datasets.read(shared / "user-files" / name)
    learners = [KNN(k) for k in (1, 5, 15)]
    learners += [KernelRLS(Gaussian(0.5), lam) for lam in (0.1, 1e-3, 1e-5)]
    predictions = [Classifier(f).fit(data.X, data.y).predict(data.X_test) for f in learners]
    assert [(labels != data.y_test).sum() for labels in predictions] == [7, 5, 16, 19, 6, 5]
