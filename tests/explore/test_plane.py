"""The explorers of k-NN, Parzen windows and kernel RLS, against the plain learners."""

import numpy as np
import pandas as pd
import pytest

from rosalab import (
    KNN,
    Classifier,
    Gaussian,
    KernelRLS,
    cross_validate,
    datasets,
    explore,
    two_moons,
)
from rosalab._core.estimator import with_params

tuning = pytest.mark.parametrize("make", [explore.knn, explore.parzen, explore.kernel_rls])


def at(explorer, x, y, panel="sample"):
    """A place in a panel, as the page reports it."""
    ax = explorer._drawn_stage().panels[panel].ax
    across, up = ax.figure.transFigure.inverted().transform(ax.transData.transform((x, y)))
    return [across, 1 - up]


def click(explorer, x, y, panel="sample"):
    assert explorer.widget
    explorer._view._receive({"type": "click", "at": at(explorer, x, y, panel)})


def three_classes():
    X, y = two_moons(45, seed=0)
    return X, np.where(X[:, 0] > 1.3, "far", np.where(y > 0, "up", "down"))


@tuning
def test_the_curves_and_the_map_are_those_of_plain_fits(make):
    explorer = make(n=30)
    scene, curves = explorer.result.scene, explorer.result.curves
    for i in range(1, len(curves.values), 7):
        explorer.set(**{explorer.parameter: curves.values[i]})
        model = Classifier(explorer.learner(explorer.settings)).fit(explorer.X, explorer.y)
        p = scene.truth.problem.probability(scene.X_test)
        assert curves.train[i] == pytest.approx(1 - model.score(explorer.X, explorer.y))
        assert curves.test[i] == pytest.approx(
            np.where(model.predict(scene.X_test) > 0, 1 - p, p).mean()
        )
        assert explorer.result.test_error == pytest.approx(curves.test[i])
        field = explorer.result.fit.field
        plain = model.decision_function(field.grid.points[::53])
        assert np.allclose(field.scores[::53], plain, atol=1e-6)


@tuning
def test_own_data_are_judged_by_leave_one_out(make):
    X, y = three_classes()
    explorer = make(X, y)
    assert np.array_equal(explorer.X, X) and np.array_equal(explorer.y, y)
    for _ in range(2):
        model = Classifier(explorer.learner(explorer.settings))
        wrong = [
            with_params(model, {}).fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[i]) != y[i]
            for i in range(len(y))
        ]
        assert explorer.result.test_error == pytest.approx(np.mean(wrong))
        explorer.press("tune")
    assert explorer.result.test_error == np.nanmin(explorer.result.curves.test)


def test_many_points_give_the_same_curves_and_freedom_as_a_full_decomposition():
    explorer = explore.kernel_rls(n=500, sigma=1, lam=1e-6)
    model = KernelRLS(Gaussian(1), 1e-6).fit(explorer.X, explorer.y)
    freedom = explorer.degrees_of_freedom(explorer.settings, explorer.result.scene)
    assert freedom == pytest.approx(model.degrees_of_freedom(), abs=1e-4)
    curves = explorer.result.curves
    assert curves.test[curves.values == 1e-6] == pytest.approx(explorer.result.test_error)


@tuning
def test_a_click_shows_the_weights_of_the_prediction_there(make):
    explorer = make()
    click(explorer, 0.3, 0.4)
    assert explorer.settings["probe"] == pytest.approx((0.3, 0.4))
    f = explorer.result.fit.model.decision_function([0.3, 0.4])
    assert explorer.result.weights @ explorer.y == pytest.approx(f[0])
    click(explorer, 0.3, 0.4)
    assert explorer.result.weights is None


def test_points_are_added_dragged_flipped_and_deleted():
    explorer = explore.knn(tool="add 1")
    X, y = explorer.X, explorer.y
    click(explorer, 2, 2)
    assert np.allclose(explorer.X, [*X, (2, 2)]) and explorer.y[-1] == 1
    drag = {"id": 1, "from": at(explorer, 2, 2)}
    explorer._view.canvas.drag = drag | {"to": at(explorer, 1, 2)}
    explorer._view._receive(drag | {"type": "drop", "to": at(explorer, -1, -1)})
    explorer._view.canvas.drag = drag | {"to": at(explorer, 0, 0)}  # overtaken by its own drop
    assert np.allclose(explorer.X[-1], (-1, -1)) and len(explorer.settings["edits"]) == 2
    explorer.set(tool="flip")
    click(explorer, -1, -1)
    assert explorer.y[-1] == -1
    explorer.set(tool="delete")
    click(explorer, -1, -1)
    assert np.array_equal(explorer.X, X) and np.array_equal(explorer.y, y)
    explorer.press("undo")
    assert len(explorer.y) == 21


def test_only_new_sample_draws_new_data_and_edits_wait_for_their_sample():
    explorer = explore.kernel_rls(edits=[("delete", 0)])
    X = explorer.X
    explorer.set(lam=0, sigma=2)
    assert np.array_equal(explorer.X, X)
    explorer.press("new_sample")
    assert len(explorer.X) == 20 and not np.isin(explorer.X, X).any()
    explorer.set(seed=0)
    assert np.array_equal(explorer.X, X)


def test_edits_come_back_in_the_datas_own_units_and_survive_a_file(tmp_path):
    X, y = three_classes()
    table = pd.DataFrame(X * [1e6, 0.1], columns=["price", "rate"])
    explorer = explore.parzen(table, y, tool="add 1")
    assert explorer.settings["standardize"]
    click(explorer, 0, 0)
    assert np.allclose(explorer.X, [*table.to_numpy(), table.mean()]) and explorer.y[-1] == "far"
    explorer.save(tmp_path / "points.csv")
    data = datasets.read(tmp_path / "points.csv")
    assert np.array_equal(data.X, explorer.X) and np.array_equal(data.y, explorer.y)
    assert data.feature_names == ["price", "rate"]
    with pytest.raises(FileExistsError):
        explorer.save(tmp_path / "points.csv")


def test_a_wide_table_is_seen_through_components_or_chosen_features():
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import scale

    data = datasets.load("tumours")
    explorer = explore.knn(data)
    assert np.allclose(abs(explorer.X), abs(PCA(2).fit_transform(scale(data.X))))
    explorer.set(across="mean area", up="mean radius")
    assert np.array_equal(explorer.X, data.X[:, [3, 0]])
    assert {"benign", "malignant"} <= {t.get_text() for t in explorer.figure.legends[0].texts}


def test_the_answers_can_be_hidden():
    explorer = explore.knn(show_test=False, show_bayes=False)
    legend = " ".join(text.get_text() for text in explorer.figure.legends[0].texts)
    assert "training error" in repr(explorer)
    assert not any(word in repr(explorer) + legend for word in ("test", "Bayes"))


def test_k_caps_itself():
    explorer = explore.knn(n=10, k=15)
    assert explorer.widget and explorer.settings["k"] == 10
    explorer.set(n=5)
    slider = explorer._view.controls["k"].input
    assert slider.value == 5 and len(slider.options) == 5


def test_a_slider_shows_a_cross_validated_value_exactly_and_has_a_zero():
    explorer = explore.kernel_rls()
    grid = {"lam": np.geomspace(3e-6, 0.7, 9)}
    best = cross_validate(KernelRLS(), explorer.X, explorer.y, grid).best_params["lam"]
    assert explorer.widget
    explorer.set(lam=best)
    slider = explorer._view.controls["lam"].input
    assert slider.value == explorer.settings["lam"] == best
    assert float(slider.label) == pytest.approx(best, rel=1e-5)
    slider.index = 0
    assert explorer.settings["lam"] == 0


def test_code_holds_the_edits():
    explorer, made = explore.knn(k=3, edits=[("add", 0, 2, 1)]), {}
    exec(explorer.code().rpartition("plot.")[0], made)
    assert np.array_equal(made["X"], explorer.X) and repr(made["model"].learner) == repr(KNN(3))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explore.knn(k=0), "k must be a whole number"),
        (lambda: explore.knn(n=10**9), "n must be a number from 2 to 2000"),
        (lambda: explore.knn(flip=5), "Use a fraction"),
        (lambda: explore.knn(data="moon"), "data must be one of"),
        (lambda: explore.knn(sigma=1), "'sigma'"),
        (lambda: explore.knn(edits=[("flip", 99)]), "edits holds"),
        (lambda: explore.parzen(sigma=-1), "sigma must be a number above 0"),
        (lambda: explore.knn([[0, 1], [1, 1]]), "Give X with its labels"),
        (lambda: explore.knn(200), "n=200"),
        (lambda: explore.knn([0, 1], [1, 1]), "needs at least 2"),
        (lambda: explore.knn(np.eye(20), np.arange(20) / 3), "make classes of it"),
        (lambda: explore.knn(presets={"a": {"k": -1}}), "k must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
