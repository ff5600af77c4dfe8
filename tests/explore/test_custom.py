import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from rosalab import KNN, Classifier, Standardized, explore, two_moons


def test_a_scikit_learn_classifier_is_used_as_it_is_and_left_untouched():
    model = make_pipeline(StandardScaler(), SVC(C=10))
    explorer = explore.custom(model, {"svc__C": [0.1, 10], "svc__kernel": ["linear", "rbf"]})
    assert explorer.settings["svc__C"] == 10
    explorer.set(svc__C=0.1)
    assert model.get_params()["svc__C"] == 10 and not hasattr(model[-1], "support_")
    model.set_params(svc__C=0.1).fit(explorer.X, explorer.y)
    field = explorer.result.field
    assert np.allclose(field.scores[::99], model.decision_function(field.grid.points[::99]))


@pytest.mark.parametrize(
    "model", [Ridge(), KNN(), Classifier(KNN()), Standardized(Classifier(KNN()))]
)
def test_any_model_works_on_text_labels(model):
    X, y = two_moons(40, seed=0)
    explorer = explore.custom(model, {}, X, np.where(y > 0, "up", "down"))
    assert explorer.error is None and explorer.result.train_error < 0.2
    assert len(explorer.figure.axes) == 1


def test_an_error_shows_in_the_panel_reaches_the_caller_and_passes():
    def fussy(X, y, queries, k=2):
        if k == 3:
            raise ZeroDivisionError("not <b>three</b>")
        return KNN(k).fit(X, y).predict(queries)

    explorer = explore.custom(fussy, {"k": range(1, 6)})
    assert explorer.widget and explorer.settings["k"] == 2
    canvas, slider = explorer._view.canvas, explorer._view.controls["k"].input
    picture = canvas.image
    with pytest.raises(ZeroDivisionError):
        slider.value = 3
    assert "ZeroDivisionError: not <b>three</b>" in canvas.frame["error"]
    assert canvas.image == picture and isinstance(explorer.error, ZeroDivisionError)
    slider.value = 4
    assert explorer.error is None and "error" not in canvas.frame and canvas.image != picture


@pytest.mark.parametrize(
    ("function", "message"),
    [(lambda X, y, Q: None, "not finished"), (lambda X, y, Q: y, "one number each")],
)
def test_a_faulty_function_does_not_stop_the_notebook(function, message):
    explorer = explore.custom(function)
    assert "application/vnd.jupyter.widget-view+json" in explorer._repr_mimebundle_()
    assert message in explorer._view.canvas.frame["error"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((KNN, {}), "model must be"),
        ((KNN(), {"j": [1]}), "no parameter 'j'"),
        ((KNN(), {"k": 3}), "must list the values"),
        ((lambda X, y, Q, n: y, {"n": [1, 2]}), "has its own 'n'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        explore.custom(*arguments)
