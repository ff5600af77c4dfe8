"""A model that was fitted on named columns is only asked about the same ones."""

from collections.abc import Sequence
from typing import Any


def column_names(X: Any) -> list[str]:
    """Those of a data frame; none for an array."""
    return [str(name) for name in getattr(X, "columns", [])]


def require_same_columns(fitted: Sequence[str], X: Any) -> None:
    """X is a table or a single row. If it has no names, or the fit had none, order decides."""
    names, fitted = column_names(X), list(fitted)
    if len(fitted) > 1 and getattr(X, "ndim", None) == 1:  # a frame's row has them as its index
        names = [str(name) for name in getattr(X, "index", [])]
    if names != fitted and sorted(names) == sorted(fitted):
        raise ValueError(f"X has its columns in a new order. Put them as in fit: {fitted}.")
    if names != fitted and _are_names(names) and _are_names(fitted):
        given, wanted = next((a, b) for a, b in zip(names, fitted, strict=True) if a != b)
        raise ValueError(
            f"X has the column {given!r} where fit had {wanted!r}. Give the columns as in fit. "
            "If only their names have changed, pass X.to_numpy()."
        )


def _are_names(columns: list[str]) -> bool:
    return not all(name.isdigit() for name in columns)  # a frame made from an array counts 0, 1, …
