"""From values to X. Numbers stay as they are, and each category becomes a column of 0 and 1."""

import numpy as np

from ..._core.checks import Array
from ..dataset import first_few
from .cells import Column
from .limits import check_cells


def encode(
    values: dict[Column, Array], known: dict[str, list[str]], notes: list[str]
) -> tuple[Array, list[str]]:
    """X, with NaN in the gaps, and its names. `known` fixes the categories of some columns."""
    found = {c.name: np.unique(x).tolist() for c, x in values.items() if x.dtype.kind in "UO"}
    levels = found | known
    n = len(next(iter(values)).cells)
    check_cells(n * sum(map(len, levels.values())), "Use drop= on columns with many categories.")
    encoded: list[tuple[str, Column, Array]] = []
    for c, x in values.items():
        if c.name in levels:
            encoded += [(f"{c.name}={level}", c, x == level) for level in levels[c.name]]
        else:
            encoded.append((c.name, c, x))
    X = np.full((n, len(encoded)), np.nan)
    for j, (_, column, x) in enumerate(encoded):
        X[~column.gaps, j] = x

    if counts := [f"{name!r} ({len(found[name])})" for name in found if name not in known]:
        notes.append(f"Made a column of 0 and 1 for each category of {first_few(counts, 30)}.")
    for name in known:
        if unseen := sorted(set(found.get(name, ())) - set(known[name])):
            notes.append(
                f"In {name!r}, the training data have no {first_few([*map(repr, unseen)])}: "
                "such rows get 0 for every category."
            )
    if truths := [repr(c.name) for c, x in values.items() if x.dtype == bool and x.size]:
        notes.append(f"Read true as 1 and false as 0 in {first_few(truths, 30)}.")
    return X, [name for name, _, _ in encoded]
