import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import confusion_matrix, recall_score

from rosalab import plot


def drawn(picture, *arguments):
    ax = picture(*arguments, ax=Figure().subplots())
    ax.figure.draw_without_rendering()
    return ax


def texts(labels):
    return [label.get_text() for label in labels]


@pytest.mark.parametrize("classes", [[-1, 1], ["$a^$", "b", "c"], [False, True], range(30)])
def test_counts_and_recalls_are_scikit_learns(classes):
    y, predicted = np.random.default_rng(0).choice(classes, (2, 200))
    ax = drawn(plot.confusion, y, predicted)
    counts = np.zeros((len(classes),) * 2)
    for text in ax.texts:
        counts[text.get_position()[::-1]] = int(text.get_text())
    assert_array_equal(counts, confusion_matrix(y, predicted))
    recalls = recall_score(y, predicted, average=None)
    assert texts(ax.child_axes[0].get_yticklabels()) == [f"{recall:.0%}" for recall in recalls]


def test_classes_have_their_names_and_one_that_is_only_predicted_has_no_recall():
    ax = drawn(plot.confusion, [0] * 300, [0] * 299 + [1], {0: "ill", 1: "well"})
    assert texts(ax.get_yticklabels()) == ["ill", "well"]
    assert texts(ax.child_axes[0].get_yticklabels()) == ["99%", "–"]


def test_residuals_stand_over_the_predictions_in_the_targets_name():
    y = pd.Series([157_612, 142_388], index=[7, 3], name="price")
    ax = drawn(plot.residuals, y, [100_000, 200_000])
    assert_allclose(ax.collections[0].get_offsets(), [[1e5, 57_612], [2e5, -57_612]])
    assert (ax.get_title(), ax.get_xlabel()) == ("RMSE 57,600 on 2 points", "predicted price")


def test_the_local_mean_shows_a_missed_bend():
    f = np.linspace(-1, 1, 240)
    x, trend = drawn(plot.residuals, f + f**2, f).lines[-1].get_data()
    assert_allclose(trend, x**2, atol=0.01)


@pytest.mark.parametrize(
    "picture, y, predicted, message",
    [
        (plot.confusion, [1, -1], [0.6, -0.2], "Classifier"),
        (plot.confusion, range(40), range(40), "plot.residuals"),
        (plot.confusion, ["a", "b"], [0, 1], "text"),
        (plot.confusion, [1, 2], [1], "one prediction for each"),
        (plot.residuals, ["a"], ["a"], "plot.confusion"),
        (plot.residuals, [1, 2], [1], "for every point"),
    ],
)
def test_bad_input(picture, y, predicted, message):
    with pytest.raises(ValueError, match=message):
        picture(y, predicted)
