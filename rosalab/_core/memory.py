"""Stay within memory: work in blocks, and refuse a matrix that would end the kernel."""

from collections.abc import Callable, Iterator

import numpy as np

from .checks import Array
from .free_memory import free_memory

_NUMBERS_PER_BLOCK = 500_000  # 4 MB, which also stays in the processor's cache
_ALWAYS_FITS = 20e6  # bytes; asking the system takes longer than such a fit


def blocks(rows: int, numbers_per_row: int) -> Iterator[slice]:
    """Slices that cover the rows, each small enough to work on at once."""
    step = max(1, _NUMBERS_PER_BLOCK // max(1, numbers_per_row))
    return (slice(start, start + step) for start in range(0, rows, step))


def in_blocks(function: Callable[[Array], Array], X: Array, numbers_per_row: int) -> Array:
    """function(X), a block of rows at a time."""
    return np.concatenate([function(X[block]) for block in blocks(len(X), numbers_per_row)])


def require_memory(rows: int, columns: int, copies: int, mend: str) -> None:
    """Refuse work that holds `copies` matrices of this shape at once, if they would not fit."""
    size = 8 * rows * columns
    if copies * size > _ALWAYS_FITS and copies * size > (free := free_memory()):
        raise MemoryError(
            f"A {rows:,} × {columns:,} matrix takes {size / 1e9:,.2f} GB. This work needs "
            f"{copies * size / 1e9:,.2f} GB in all, and {free / 1e9:,.2f} GB is free. {mend}"
        )
