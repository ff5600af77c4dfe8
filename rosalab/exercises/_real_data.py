"""Real data: a tuned classifier, judged on points that it has not seen."""

from typing import Any

import numpy as np

from .._core.checks import Array
from ..datasets import flip_labels
from ..learners.feature_maps import Standardized
from ..learners.knn import KNN
from ._exercise import Case, Exercise, Wrong, as_numbers, brief, signs

UNITS = np.array([0.01, 0.5, 20, 1000])  # the largest feature is the one that tells nothing
CENTRE = np.array([0.9, 0.9, 0.9, 0])  # of class +1, and minus that of class −1


def two_clouds(rng: np.random.Generator, n: int) -> tuple[Array, Array]:
    y = signs(rng, n)
    return (rng.normal(size=(n, 4)) + y[:, None] * CENTRE) * UNITS, y


def held_out() -> tuple[Array, Array]:
    return two_clouds(np.random.default_rng(1), 2000)


def inputs(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    """Wrong labels punish a model that is too flexible, and the units an unstandardised one."""
    samples = [two_clouds(rng, 240) for _ in range(3)]
    return [(X, flip_labels(y, 0.25, rng)) for X, y in samples]


def error_of(model: Any, case: Case) -> float:
    if not hasattr(model, "predict"):
        raise Wrong(
            "It should return a fitted model, which has `predict`. After `cross_validate`, "
            f"that is `result.best_model`.\n\nyours = {brief(model)}"
        )
    X, y = held_out()
    labels = as_numbers(model.predict(X))
    if labels.shape != y.shape:
        raise Wrong(f"`predict` gives shape {labels.shape}, but it should give {y.shape}.")
    if not np.isin(labels, y).all():
        raise Wrong("`predict` should give labels, −1 or +1. Wrap your learner in `Classifier`.")
    return float(np.mean(labels != y))


def judge(cases: list[Case], errors: list[float]) -> str:
    X, y = held_out()
    untuned = [Standardized(KNN(5)).fit(case["X"], case["y"]) for case in cases]
    baseline = np.mean([np.sign(model.predict(X)) != y for model in untuned])
    error, target = np.mean(errors), 0.9 * baseline
    scores = (
        f"On new points it has error {error:.3f}, over {len(cases)} training sets. "
        f"Standardised 5-NN, untuned, has {baseline:.3f}, and the target is {target:.3f}."
    )
    if error > 2 * baseline:
        raise Wrong(
            f"{scores} The features have very different units, and the largest drowns the rest. "
            "Is `Standardized` part of your model? If so, try a wider range of parameters."
        )
    if error > target:
        raise Wrong(
            f"{scores} Some training labels are wrong, so a flexible model overfits. "
            "Cross-validate over a wide range that includes large k, λ or σ."
        )
    return scores


EXERCISES = [
    Exercise(
        "tuned_classifier",
        "X, y",
        inputs,
        judge,
        [
            "Two things matter: features in comparable units, and parameters chosen on "
            "validation points.",
            "`Classifier(Standardized(KNN()))` standardises afresh in each fold. Its k is "
            "named `learner__learner__k`.",
            'Return `cross_validate(model, X, y, {"learner__learner__k": range(1, 42, 4)}, '
            'loss="zero_one", seed=0).best_model`.',
        ],
        error_of,
    )
]
