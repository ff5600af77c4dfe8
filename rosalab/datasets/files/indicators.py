"""Numbers stay as they are. Each category becomes a column of 0 and 1."""

import numpy as np

from ..._core.checks import Array
from ..dataset import first_few
from .limits import check_cells


def encode(features: dict[str, Array], notes: list[str]) -> tuple[Array, list[str]]:
    levels = {name: np.unique(x) for name, x in features.items() if x.dtype.kind in "UO"}
    n = len(next(iter(features.values())))
    check_cells(n * sum(map(len, levels.values())), "Use drop= on columns with many categories.")
    encoded = []
    for name, x in features.items():
        if name in levels:
            encoded += [(f"{name}={level}", x == level) for level in levels[name]]
        else:
            encoded.append((name, x))
    if levels:
        counts = [f"{name!r} ({len(found)})" for name, found in levels.items()]
        notes.append(f"Made a column of 0 and 1 for each category of {first_few(counts, 30)}.")
    if truths := [repr(name) for name, x in features.items() if x.dtype == bool]:
        notes.append(f"Read true as 1 and false as 0 in {first_few(truths, 30)}.")
    return np.column_stack([x for _, x in encoded]).astype(float), [name for name, _ in encoded]
