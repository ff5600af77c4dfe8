"""Rows that occur twice. With one copy on each side of a split, memory passes for learning."""

from typing import Any

import numpy as np

from .._core.checks import Array

_LEAST_SHARE = 0.02


def same_rows(table: Any) -> Array:
    """A number for each row, which equal rows share."""
    rows = np.asarray(table)
    rows = rows + 0.0 if rows.dtype.kind == "f" else rows.astype(str)  # −0 becomes 0
    rows = np.ascontiguousarray(rows.reshape(len(rows), -1))
    return np.unique(rows.view(f"V{rows[0].nbytes}").ravel(), return_inverse=True)[1]


def copied_rows(X: Any, y: Array) -> int:
    """How many rows repeat an earlier one, or 0 if they are few or look like coincidences.

    Coarse features coincide by chance, and will do so on new data too, so that is no leak.
    """
    n, points, values = len(y), same_rows(X), same_rows(y)
    copies = n - 1 - same_rows(np.column_stack([points, values]).astype(float)).max()
    if copies < max(3, _LEAST_SHARE * n, 0.9 * (n - 1 - points.max())):  # true copies agree on y
        return 0
    counts = (np.bincount(same_rows(column)) for column in [*np.asarray(X).T, values])
    chance = np.prod([c @ (c - 1) / (n * (n - 1)) for c in counts])  # that two rows agree
    return int(copies) if copies > 5 * chance * n * (n - 1) / 2 else 0
