"""Refuse a file that is too large before it can end the kernel."""

from ..._core.free_memory import free_memory

FILE_BYTES = 50_000_000
UNPACKED_BYTES = 250_000_000  # .xlsx and .mat files are compressed
CELLS = 5_000_000
_BYTES_PER_CELL = 100  # while it is held as text
_SAMPLE = "Save a sample of the rows."


def check_bytes(size: int, limit: int, what: str, mend: str = _SAMPLE) -> None:
    if size > limit:
        raise ValueError(
            f"{what} is {size / 1e6:,.1f} MB, over the limit of {limit / 1e6:,.0f} MB. {mend}"
        )


def check_cells(cells: int, mend: str = _SAMPLE) -> None:
    if cells > CELLS:
        raise ValueError(f"The table has more than the limit of {CELLS:,} cells. {mend}")
    if cells > 200_000 and cells * _BYTES_PER_CELL > free_memory():
        raise ValueError(f"A table of {cells:,} cells does not fit in the free memory. {mend}")
