"""An exercise: inputs to try, hints, and a way to judge what a function returned."""

import copy
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core.checks import Array

Case = dict[str, Any]  # arguments by name, in the order of the signature
Function = Callable[..., Any]


class Wrong(Exception):
    """What is wrong with an answer, in words for the student."""


def as_numbers(result: Any, case: Case | None = None) -> Array:
    try:
        array = np.real_if_close(np.asarray(result))
    except (TypeError, ValueError):
        array = np.array(None)
    if array.dtype.kind not in "biuf":
        raise Wrong(f"It should return numbers in one array or list.\n\nyours = {brief(result)}")
    return array


@dataclass(frozen=True)
class Exercise:
    """`read` puts each result in a standard form, and `judge` sees them all. Both raise Wrong."""

    name: str
    arguments: str
    inputs: Callable[[np.random.Generator], list[tuple[Any, ...]]]  # the smallest comes first
    judge: Callable[[list[Case], list[Any]], str | None]  # may return words of praise
    hints: list[str]
    read: Callable[[Any, Case], Any] = as_numbers

    def cases(self) -> list[Case]:
        names = self.arguments.split(", ")
        return [dict(zip(names, row, strict=True)) for row in self.inputs(np.random.default_rng(0))]


@dataclass(frozen=True)
class Compare:
    """A judge for exercises with one right result. A mistake is known by the results it gives."""

    answer: Function
    mistakes: list[tuple[str, Function]]

    def __call__(self, cases: list[Case], results: list[Array]) -> None:
        for case, result, expected in zip(cases, results, run(self.answer, cases), strict=True):
            if not same(result, expected):
                diagnosis = self.recognise(cases, results) or describe(result, expected)
                raise Wrong(with_example(diagnosis, case, expected=expected, yours=result))

    def recognise(self, cases: list[Case], results: list[Array]) -> str | None:
        for diagnosis, mistake in self.mistakes:
            if all(map(same, results, run(mistake, cases))):
                return diagnosis
        return None


def run(function: Function, cases: list[Case]) -> list[Array]:
    return [np.asarray(function(*copy.deepcopy(case).values())) for case in cases]


def same(a: Array, b: Array) -> bool:
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-5, atol=1e-6)


def describe(result: Array, expected: Array) -> str:
    """What can be said of a wrong result that matches no known mistake."""
    if result.shape != expected.shape:
        wanted = f"have shape {expected.shape}" if expected.ndim else "be one number"
        mend = ""
        if result.shape == expected.shape[::-1]:
            mend = " Rows and columns are swapped."
        elif result.squeeze().shape == expected.shape:
            mend = " Drop the axis of length 1."
        return f"The result has shape {result.shape}, but it should {wanted}.{mend}"
    if not np.isfinite(result).all():
        return "The result holds NaN or infinity. Look for a division by zero or an empty mean."
    if result.dtype.kind in "iu" and same(result, np.trunc(expected)):
        return "The fractions are cut off. Store the results in an array of floats, not integers."
    return "The values differ from those expected. Try this input by hand."


def with_example(diagnosis: str, case: Case, **results: Any) -> str:
    lines = [f"{name} = {brief(value, len(name) + 3)}" for name, value in (case | results).items()]
    return diagnosis + "\n\n" + "\n".join(lines)


def brief(value: Any, indent: int = 0) -> str:
    if isinstance(value, np.ndarray):
        return np.array2string(
            value, 88, 4, suppress_small=True, separator=", ", prefix=" " * indent, threshold=40
        )
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(...)"
    short = reprlib.Repr()
    short.maxother = 80
    return short.repr(value)


def numbers(rng: np.random.Generator, *shape: int) -> Array:
    """Random inputs with two decimals, so that a failing one can be typed in again."""
    return rng.normal(size=shape).round(2)


def signs(rng: np.random.Generator, n: int) -> Array:
    return rng.permutation(np.where(np.arange(n) % 2, 1, -1))
