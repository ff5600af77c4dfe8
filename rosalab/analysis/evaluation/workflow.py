"""Split the data, tune each model on the training part alone, and test it once."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.checks import Seed, random_generator
from ..._core.estimator import Model, check_learner, with_params
from ..._core.wording import counted, parameter_name, short
from ..grid import as_grid, full_keys
from ..notes import edge_notes
from ..search import search
from .grids import grid_for, overridden
from .parts import Parts, divided
from .preparing import Mean, chain, prepared, quick_to_fit, quick_to_search
from .result import Evaluation, Outcome

_MANY_ROWS = 2000  # beyond this, say which model is being tuned


def evaluate(
    models: Any,
    data: Any,
    target: Any = None,
    *,
    seed: Seed = 0,
    test: Any = None,
    folds: int | None = None,
    groups: Any = None,
    scale: bool | None = None,
    **reading: Any,
) -> Evaluation:
    """Tune and test each model, beside a baseline. Give bare learners, such as KNN().

    `models` maps each name to a model, or to a pair of a model and your own grid.
    `data` is a data set, or X with y as `target`, or a frame, Bunch or path with its target's name.
    `test` is a second table, or the fraction of rows to hold out: by default a quarter.
    `groups` names each row's group, such as its patient. No split divides a group.
    `scale` says whether to standardise the features: by default, unless they are pixels.
    Other arguments, such as `kind` and `drop`, go to `datasets.read`.
    """
    models = _by_name(models) | {"baseline": (Mean(), {})}
    steps: list[str] = []
    rng = random_generator(seed)
    parts = divided(data, target, reading, test, folds, groups, rng, steps)
    model_seed = int(rng.integers(2**31))  # the same for each, whatever the others are
    ready = {
        name: prepared(name, model, parts, scale, steps) for name, (model, _) in models.items()
    }
    outcomes, notes = {}, parts.notes()
    for number, (name, (model, grid)) in enumerate(models.items(), 1):
        if len(parts.y) > _MANY_ROWS and name != "baseline":
            print(f"Tuning and testing {name} ({number} of {len(models) - 1})", flush=True)
        wrapped, path = ready[name]
        if grid is None:
            paths = grid_for(wrapped, parts)
            grid = {_last(key): values for key, values in paths.items()}
            steps += overridden(name, model, grid)
        else:
            paths = {path + key: values for key, values in full_keys(model, grid).items()}
        outcome = _tuned(name, wrapped, paths, list(grid), parts, model_seed, steps)
        outcomes[name] = outcome
        notes += [f"{name}: {note}" for note in edge_notes(outcome.search)]
        if outcome.params:
            tried = (_tried(key, values) for key, values in grid.items())
            steps.append(f"{name}: tried {' and '.join(tried)}.")
    notes += _far_above_validation(outcomes)
    steps.append("Refitted each model to the whole training part, and tested it once.")
    target_name = None if parts.has_classes else parts.data.target_name
    return Evaluation(
        outcomes, parts.X_test, parts.y_test, target_name, [*dict.fromkeys(steps)], notes
    )


def _tuned(
    name: str, model: Any, paths: Any, keys: list[str], parts: Parts, seed: int, steps: list[str]
) -> Outcome:
    loss = "zero_one" if parts.has_classes else "squared"
    stand_in = quick_to_search(name, model, len(parts.y), seed, steps)
    found, X, y = search(stand_in, parts.X, parts.y, paths, parts.splits, loss, seed, is_brief=True)
    best = found.best_model if stand_in is model else with_params(model, found.best_params)
    best = quick_to_fit(name, best, len(y), seed, steps)
    best.fit(X.copy(), y.copy())
    if isinstance(best, Model):
        best._columns = parts.columns
    predictions = np.asarray(best.predict(parts.X_test.copy())).reshape(parts.y_test.shape)
    grid, params = (dict(zip(keys, d.values(), strict=True)) for d in (paths, found.best_params))
    found = replace(found, grid=grid, best_params=params, best_model=best)
    losses = predictions != parts.y_test if parts.has_classes else (predictions - parts.y_test) ** 2
    return Outcome(found, predictions, losses.astype(float))


def _by_name(models: Any) -> dict[str, tuple[Any, Any]]:
    if not isinstance(models, Mapping):
        is_list = isinstance(models, list | tuple) and not any(
            isinstance(m, Mapping) for m in models
        )
        listed = models if is_list else [models]
        bare = (chain(m[0] if isinstance(m, tuple) and m else m)[-1] for m in listed)
        models = {type(learner).__name__: m for learner, m in zip(bare, listed, strict=True)}
        if len(models) < len(listed):
            raise ValueError(
                'Two models are of one kind. Name them: {"first": ..., "second": ...}.'
            )
    if not models or "baseline" in models:
        raise ValueError(
            'models must name at least one model, as in {"k-NN": KNN()}. '
            'The name "baseline" is taken by the rule that ignores x.'
        )
    pairs = {}
    for name, given in models.items():
        model, grid = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
        pairs[str(name)] = check_learner(model), None if grid is None else as_grid(grid)
    return pairs


def _far_above_validation(outcomes: dict[str, Outcome]) -> list[str]:
    """More than the luck of the split and the optimism of a search could explain."""
    names = [
        name
        for name, outcome in list(outcomes.items())[:-1]
        if outcome.interval[0]
        > 1.5 * outcome.validation_error + 0.1 * outcomes["baseline"].test_error
    ]
    note = (
        f"The test error is far above the validation error for {', '.join(names)}. The test rows "
        "may be unlike the training rows. If those come in groups, such as one person's rows, "
        "give groups=."
    )
    return [note] if names else []


def _last(key: str) -> str:
    return key.rpartition("__")[2]


def _tried(key: str, values: list[Any]) -> str:
    words = f"{counted(len(values), 'value')} of {parameter_name(key)}"
    if len(values) > 1 and all(type(value) in (int, float) for value in values):
        words += f" from {short(min(values))} to {short(max(values))}"
    return words
