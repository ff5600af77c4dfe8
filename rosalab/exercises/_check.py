"""Run a student's function on an exercise's inputs, and say how it did."""

import copy
import inspect
import linecache
import traceback
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import (
    _beyond_tikhonov,
    _choosing_k,
    _kernels,
    _learning_theory,
    _least_squares,
    _local_methods,
    _real_data,
    _sparsity_and_pca,
)
from ._display import Shown, Verdict, nested_hints, panel, prose
from ._exercise import Case, Exercise, Function, Wrong, with_example

TOPICS = (
    _local_methods,
    _choosing_k,
    _least_squares,
    _kernels,
    _beyond_tikhonov,
    _sparsity_and_pca,
    _learning_theory,
    _real_data,
)
EXERCISES = {exercise.name: exercise for topic in TOPICS for exercise in topic.EXERCISES}


class NotAttempted(Exception):
    pass


def check(function: Function, name: str | None = None) -> Verdict:
    """Try your function on several inputs. Give `name` if it is not named as in the exercise.

    The verdict has a `message`, and a `status`: "correct", "not attempted" or "wrong".
    """
    if not callable(function):
        mend = "Give it the function itself, with no quotes or brackets: `check(knn_predict)`."
        return Verdict("check", "wrong", mend)
    name = name_of(name or function)
    if name not in EXERCISES:
        return Verdict(name, "wrong", unknown(name, 'check(my_function, "knn_predict")'))
    exercise = EXERCISES[name]
    cases = exercise.cases()
    try:
        with warnings.catch_warnings(action="ignore"):  # an overflow shows in the result
            results = [attempt(function, exercise, case, case is cases[0]) for case in cases]
            praise = exercise.judge(cases, results)
    except NotAttempted as reason:
        return Verdict(name, "not attempted", str(reason))
    except Wrong as diagnosis:
        return Verdict(name, "wrong", str(diagnosis))
    return Verdict(name, "correct", praise or f"It is right on the {len(cases)} inputs tried.")


def hint(exercise: str | Function) -> Shown:
    """Hints that open one at a time, as in `hint("knn_predict")` or `hint(knn_predict)`."""
    name = name_of(exercise)
    if name not in EXERCISES:
        message = unknown(name, 'hint("knn_predict")')
        return Shown(message, panel(prose(message)))
    return nested_hints(EXERCISES[name].hints)


def name_of(exercise: Any) -> str:
    return str(getattr(exercise, "__name__", exercise))


def unknown(name: str, example: str) -> str:
    return f"No exercise is named {name!r}. Name one, as in `{example}`: {', '.join(EXERCISES)}."


def attempt(function: Function, exercise: Exercise, case: Case, first: bool) -> Any:
    """The function's result on a copy of one input, in the exercise's standard form."""
    given = copy.deepcopy(case)
    try:
        require_signature(function, exercise, case)
        result = function(*given.values())
        if isinstance(result, Iterator):
            result = list(result)
        require_unchanged(case, given)
        if result is None or result is ...:
            nothing = "It returns nothing. End it with `return` and your result."
            raise NotAttempted(nothing) if first else Wrong(with_example(nothing, case))
        return exercise.read(result, case)
    except (Wrong, NotAttempted):
        raise
    except NotImplementedError as error:
        unfinished = traceback.extract_tb(error.__traceback__)[-1].name
        raise NotAttempted(
            f"Write your code in place of `raise NotImplementedError` in `{unfinished}`, "
            "then run that cell and this check again."
        ) from None
    except (Exception, SystemExit) as error:
        report = [*lines_at_fault(error, function), f"{type(error).__name__}: {error}"]
        inputs = with_example("On this input:", case).replace("\n\n", "\n", 1)
        raise Wrong("It stopped with an error.\n\n" + "\n".join([*report, "", inputs])) from None


def require_signature(function: Function, exercise: Exercise, case: Case) -> None:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        raise Wrong(f"It must take these arguments: `({exercise.arguments})`.") from None


def require_unchanged(case: Case, given: Case) -> None:
    for name, value in case.items():
        if isinstance(value, np.ndarray | list) and not np.array_equal(value, given[name]):
            raise Wrong(
                f"It changes its input `{name}`, which the caller still needs. "
                f"Start with `{name} = {name}.copy()`."
            )


def lines_at_fault(error: BaseException, function: Function) -> list[str]:
    """The last line of the student's own that ran, and not one deep inside numpy."""
    own = getattr(getattr(function, "func", function), "__globals__", None)
    lines = [
        f"In {frame.f_code.co_name}, line {number}:\n"
        f"    {linecache.getline(frame.f_code.co_filename, number).strip()}"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is own
    ]
    return lines[-1:]
