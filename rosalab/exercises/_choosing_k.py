"""Choosing k: hold-out, V-fold and leave-one-out."""

from typing import Any

import numpy as np

from .._core.checks import Array
from ._exercise import Case, Compare, Exercise, Function, Wrong, brief, numbers, with_example
from ._local_methods import FARTHEST, knn

Splits = list[tuple[Array, Array]]

ON_TRAINING = "This is the error on the training points. Validate on the rows from n_train on."
OWN_NEIGHBOUR = "Each point counts as its own neighbour, and votes for its own label. Leave it out."

WRONG_LOSSES: dict[str, Function] = {
    "This is the fraction of right signs. Return the fraction of wrong ones.": (
        lambda f, y: np.mean(np.sign(f) == y)
    ),
    "This is the number of errors. Divide by the number of points tested.": (
        lambda f, y: np.sum(np.sign(f) != y)
    ),
    "This is a percentage. Return a fraction, from 0 to 1.": (
        lambda f, y: 100 * np.mean(np.sign(f) != y)
    ),
    "f is an average, so it seldom equals a label. Compare `np.sign(f)` with y.": (
        lambda f, y: np.mean(f != y)
    ),
    "This is the squared loss. Count the wrong signs instead.": lambda f, y: np.mean((f - y) ** 2),
}


def wrong_signs(f: Array, y: Array) -> Any:
    return np.mean(np.sign(f) != y)


def errors(
    X: Array, y: Array, ks: list[int], train: slice, test: slice, loss: Function = wrong_signs
) -> list[float]:
    return [loss(knn(X[train], y[train], X[test], k), y[test]) for k in ks]


def hold_out(X: Array, y: Array, ks: list[int], n: int, loss: Function = wrong_signs) -> Any:
    return errors(X, y, ks, np.s_[:n], np.s_[n:], loss)


def leave_one_out(X: Array, y: Array, k: int, loss: Function = wrong_signs) -> Any:
    return loss(knn(X, y, X, k, slice(1, k + 1)), y)


def loss_mistakes(answer: Function) -> list[tuple[str, Function]]:
    return [(text, lambda *a, loss=loss: answer(*a, loss)) for text, loss in WRONG_LOSSES.items()]


def noisy_classes(rng: np.random.Generator, n: int, d: int = 2) -> tuple[Array, Array]:
    X = numbers(rng, n, d)
    return X, np.where(X[:, 0] + rng.normal(size=n) > 0, 1, -1)


def read_splits(result: Any, case: Case) -> Splits:
    try:
        rows = np.arange(case["n"])
        return [(rows[list(train)].ravel(), rows[list(fold)].ravel()) for train, fold in result]
    except (TypeError, ValueError):
        mend = "It should return a list of pairs, `(train, validation)`."
    except IndexError:
        mend = "Each part must be an array of row numbers: integers from 0 to n − 1."
    raise Wrong(with_example(mend, case, yours=result))


def fault_in(splits: Splits, n: int, v: int) -> str | None:
    def each_row_once(*parts: Array) -> bool:
        return np.array_equal(np.sort(np.concatenate(parts)), np.arange(n))

    if len(splits) != v:
        return f"It gives {len(splits)} splits, where v = {v} are wanted."
    if any(np.intersect1d(*split).size for split in splits):
        return "It validates on training points. Take the validation rows out of `train`."
    trains, folds = zip(*splits, strict=True)
    if not each_row_once(*folds):
        if each_row_once(*trains):
            return "The parts are swapped. The large one comes first: `(train, validation)`."
        if sum(map(len, folds)) < n:
            return "Some rows are never validated. `np.array_split` shares out the remainder."
        return "Some rows are validated twice. Cut the rows into folds once, before the loop."
    if not all(each_row_once(*split) for split in splits):
        return "`train` must hold every row outside the validation fold, once."
    if min(map(len, folds)) == 0 or max(map(len, folds)) > n // v + n % v:
        return "The folds are uneven. Each should hold about n / v rows."
    return None


def judge_splits(cases: list[Case], results: list[Splits]) -> None:
    for case, splits in zip(cases, results, strict=True):
        if fault := fault_in(splits, **case):
            shown = "".join(f"\ntrain {brief(a)}, validation {brief(b)}" for a, b in splits[:5])
            raise Wrong(with_example(fault, case) + shown)


EXERCISES = [
    Exercise(
        "hold_out_errors",
        "X, y, ks, n_train",
        lambda rng: [
            (*noisy_classes(rng, 9), [1, 3], 5),
            (*noisy_classes(rng, 60), [1, 3, 5, 9], 40),
            (*noisy_classes(rng, 90, 3), [15, 1, 7], 35),
        ],
        Compare(
            hold_out,
            [
                (ON_TRAINING, lambda X, y, ks, n: errors(X, y, ks, np.s_[:n], np.s_[:n])),
                (
                    "It trains on all the rows, so each validation point is its own neighbour. "
                    "Train on `X[:n_train]` only.",
                    lambda X, y, ks, n: errors(X, y, ks, np.s_[:], np.s_[n:]),
                ),
                (
                    "It validates on all the rows, training points too. Use `X[n_train:]` only.",
                    lambda X, y, ks, n: errors(X, y, ks, np.s_[:n], np.s_[:]),
                ),
                (
                    "It trains and validates on all the rows. Split them at n_train first.",
                    lambda X, y, ks, n: errors(X, y, ks, np.s_[:], np.s_[:]),
                ),
                (
                    "The parts are swapped. The first n_train rows are for training.",
                    lambda X, y, ks, n: errors(X, y, ks, np.s_[n:], np.s_[:n]),
                ),
                *loss_mistakes(hold_out),
            ],
        ),
        [
            "Split once: `X[:n_train]` trains and `X[n_train:]` validates. Split y likewise.",
            "For each k, `f = KNN(k).fit(X_train, y_train).predict(X_validation)`.",
            "That k's error is `np.mean(np.sign(f) != y_validation)`. Collect them in a list.",
        ],
    ),
    Exercise(
        "v_fold_splits",
        "n, v",
        lambda rng: [(6, 3), (7, 3), (10, 2), (23, 5), (4, 4)],
        judge_splits,
        [
            "Cut the row numbers into v folds. Each fold validates once, while the others train.",
            "`np.array_split(np.arange(n), v)` makes the folds, even if v does not divide n.",
            "For each fold, the training rows are `np.setdiff1d(np.arange(n), fold)`.",
        ],
        read_splits,
    ),
    Exercise(
        "leave_one_out_error",
        "X, y, k",
        lambda rng: [(*noisy_classes(rng, n), k) for n, k in [(6, 1), (25, 3), (40, 5), (61, 7)]],
        Compare(
            leave_one_out,
            [
                (OWN_NEIGHBOUR, lambda X, y, k: wrong_signs(knn(X, y, X, k), y)),
                (FARTHEST, lambda X, y, k: wrong_signs(knn(X, y, X, k, slice(-k, None)), y)),
                (
                    "It divides by n − 1. Each of the n points is tested once: divide by n.",
                    lambda X, y, k: leave_one_out(X, y, k) * len(y) / (len(y) - 1),
                ),
                *loss_mistakes(leave_one_out),
            ],
        ),
        [
            "Predict each point from all the others. Which point is nearest to it if you forget?",
            "`others = np.arange(len(y)) != i` selects every row but i.",
            "Fit on `X[others], y[others]`, predict `X[[i]]`, and return the fraction of points "
            "whose sign is wrong.",
        ],
    ),
]
