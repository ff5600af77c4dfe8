import inspect
import sys
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.decomposition import PCA
from sklearn.model_selection import KFold

import rosalab
from rosalab import KNN, Classifier, Gaussian, KernelRLS, Parzen, flip_labels
from rosalab.exercises import check, hint, show_source
from rosalab.exercises._check import EXERCISES
from tests.exercises import answers


def page(shown):
    return BeautifulSoup(shown._repr_html_(), "html.parser")


def last_fold_takes_the_rest(n, v):
    fold = np.minimum(np.arange(n) // (n // v), v - 1)
    return [(fold != i, fold == i) for i in range(v)]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("knn_predict", lambda X, y, queries, k: KNN(k).fit(X, y).predict(queries)),
        ("parzen_predict", lambda X, y, queries, sigma: Parzen(sigma).fit(X, y).predict(queries)),
        (
            "kernel_rls_predict",
            lambda X, y, Q, s, lam: KernelRLS(Gaussian(s), lam).fit(X, y).predict(Q),
        ),
        ("flip_some", flip_labels),
        ("flip_some", lambda *given: answers.flip_some(*given).astype(float).tolist()),
        ("v_fold_splits", lambda n, v: KFold(v, shuffle=True, random_state=3).split(range(n))),
        ("v_fold_splits", last_fold_takes_the_rest),
        (
            "v_fold_splits",
            lambda n, v: [[list(a), tuple(b)] for a, b in answers.v_fold_splits(n, v)],
        ),
        ("principal_directions", lambda X, m: PCA(m).fit(X).components_),
        ("principal_directions", lambda X, m: -PCA(m).fit(X).components_ + 0j),
        ("gaussian_kernel", lambda *given: answers.gaussian_kernel(*given).astype("float32")),
        ("omp_step", lambda X, y, chosen: answers.omp_step(X, y, chosen[::-1])),
        # The other way of breaking ties between equal distances:
        ("knn_predict", lambda X, y, *rest: answers.knn_predict(X[::-1], y[::-1], *rest)),
        ("leave_one_out_error", lambda X, y, k: answers.leave_one_out_error(X[::-1], y[::-1], k)),
    ],
)
def test_other_valid_answers_are_accepted(name, function):
    verdict = check(function, name)
    assert verdict.status == "correct", verdict


def unfinished(*given):
    raise NotImplementedError


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("function", [unfinished, lambda *given: None, lambda *given: ...])
def test_not_attempted(name, function):
    assert check(function, name).status == "not attempted"


def test_an_unfinished_helper_is_named():
    assert "`unfinished`" in check(lambda z, t: unfinished(), "soft_threshold").message


@pytest.mark.parametrize("name", EXERCISES)
def test_no_result_makes_it_raise_or_pass(name):
    rubbish = ["text", 0, np.nan, [], [[]], {}, {1}, [1, [2]], ([], []), (1, 2), 1j, len, 10**400]
    rubbish += [np.zeros((2, 0, 1)), [(None, None)] * 3, [("a", "b")], (np.ones((2, 2)), None)]
    for result in rubbish:
        assert check(lambda *given, result=result: result, name).status == "wrong", result


def test_an_exception_shows_the_students_line_and_not_numpys():
    def rls_dual(X, y, lam):
        return np.linalg.solve(X, y)

    message = check(rls_dual).message
    assert "In rls_dual, line" in message and "return np.linalg.solve(X, y)" in message
    assert "LinAlgError" in message and "lam = 0.5" in message


def test_exit_and_endless_recursion_are_caught_but_an_interrupt_is_not():
    def soft_threshold(z, t):
        return soft_threshold(z, t)

    def interrupted(z, t):
        raise KeyboardInterrupt

    assert "RecursionError" in check(soft_threshold).message
    assert "SystemExit" in check(lambda z, t: sys.exit(), "soft_threshold").message
    with pytest.raises(KeyboardInterrupt):
        check(interrupted, "soft_threshold")


def test_an_unknown_mistake_shows_a_small_input_with_both_results():
    assert check(lambda z, t: z * 3, "soft_threshold").message.splitlines()[2:] == [
        "z = [-2. , -0.3,  0. ,  0.4,  1.5]",
        "t = 0.5",
        "expected = [-1.5, -0. ,  0. ,  0. ,  1. ]",
        "yours = [-6. , -0.9,  0. ,  1.2,  4.5]",
    ]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda z, t: z / 0, "NaN or infinity"),
        (lambda z, t: answers.soft_threshold(z, t).astype(int), "cut off"),
        (lambda z: z, "(z, t)"),
        (np.ones(3), "the function itself"),
        (lambda z, t: answers.soft_threshold(z, t) if t else None, "returns nothing"),
    ],
)
def test_faults_of_any_exercise(function, words):
    verdict = check(function, "soft_threshold")
    assert verdict.status == "wrong" and words in verdict.message


def test_an_unknown_name_lists_the_known():
    for shown in check(unfinished), check(unfinished, "knn"), hint("knn"):
        assert all(name in repr(shown) for name in EXERCISES)


def test_the_students_text_stays_text():
    def soft_threshold(z, t):
        raise ValueError("<img src=x> & <b>")

    for shown in check(soft_threshold), check(len, "<img src=x>"), hint("<img src=x>"):
        assert not page(shown).find("img")
        assert "<img src=x>" in page(shown).text


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_open_one_at_a_time(name):
    shown = page(hint(getattr(answers, name)))
    assert len(shown.select("details > details > details")) == 1
    assert not shown.select("[open]")
    assert repr(hint(name)).count("Hint ") == 3


@pytest.mark.parametrize("thing", [KNN, KNN(3), KNN.influence])
def test_show_source_shows_the_whole_file(thing):
    code = Path(inspect.getfile(KNN)).read_text(encoding="utf-8")
    shown = page(show_source(thing))
    assert shown.pre.text == code == repr(show_source(thing))
    assert shown.b.text == "rosalab/learners/knn.py"
    assert shown.select(".highlight .k")


@pytest.mark.parametrize("thing", ["KNN", np.mean, page, None])
def test_show_source_refuses_other_things(thing):
    with pytest.raises(ValueError, match=r"show_source\(KNN\)"):
        show_source(thing)


def tuned(learner, grid):
    def tuned_classifier(X, y):
        model = rosalab.Standardized(Classifier(learner))
        candidates = {f"learner__learner__{name}": values for name, values in grid.items()}
        return rosalab.cross_validate(model, X, y, candidates, seed=0).best_model

    return tuned_classifier


@pytest.mark.parametrize(
    ("learner", "grid"),
    [
        (KNN(), {"k": [1, 3, 5, 7, 9]}),
        (KNN(), {"k": range(1, 100, 6)}),
        (Parzen(), {"sigma": [0.1, 0.3, 1, 3]}),
        (KernelRLS(), {"lam": np.logspace(-6, 0, 7)}),
        (KernelRLS(), {"lam": [1e-5, 1e-3, 0.1], "kernel__sigma": [3, 10]}),
        (KernelRLS(rosalab.Linear()), {"lam": [1e-3, 1]}),
    ],
)
def test_any_reasonably_tuned_classifier_passes(learner, grid):
    verdict = check(tuned(learner, grid))
    assert verdict.status == "correct", verdict


@pytest.mark.parametrize("learner", [KNN(), KNN(1), Parzen(), KernelRLS()])
def test_untuned_and_unstandardised_classifiers_miss(learner):
    model = Classifier(learner)
    assert "overfits" in check(rosalab.Standardized(model).fit, "tuned_classifier").message
    assert "different units" in check(model.fit, "tuned_classifier").message


def test_a_bare_learner_is_not_a_classifier():
    assert "`Classifier`" in check(KNN().fit, "tuned_classifier").message


def test_the_last_hint_for_the_tuned_classifier_works():
    model, line = (text.split("`")[1] for text in EXERCISES["tuned_classifier"].hints[1:])
    names = vars(rosalab) | {"model": eval(model, dict(vars(rosalab)))}
    assert check(eval(f"lambda X, y: {line}", names), "tuned_classifier").status == "correct"
