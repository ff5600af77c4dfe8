"""The values to try for each parameter."""

from collections.abc import Mapping
from typing import Any

import numpy as np

ParameterGrid = dict[str, list[Any]]


def as_grid(grid: Any) -> ParameterGrid:
    if not isinstance(grid, Mapping) or not all(isinstance(key, str) for key in grid):
        raise ValueError(
            f"grid must map each parameter's name to its values, as in {{'k': [1, 3, 5]}}, but "
            f"it is {grid!r}."
        )
    return {key: as_values(key, values) for key, values in grid.items()}


def as_values(name: str, values: Any) -> list[Any]:
    """A list with at least one value, in which numpy's numbers have become Python's."""
    if isinstance(values, str | Mapping) or not np.iterable(values):
        raise ValueError(f"The values of {name} must be in a list, as in [{values!r}].")
    listed = [value.item() if isinstance(value, np.generic) else value for value in values]
    if not listed:
        raise ValueError(f"There are no values of {name} to try. Give at least one.")
    return listed


def settings_at(grid: ParameterGrid, place: tuple[Any, ...]) -> dict[str, Any]:
    """The parameters at one place in the grid, which has an index for each key."""
    return {key: values[i] for (key, values), i in zip(grid.items(), place, strict=True)}
