"""On small matrices, BLAS's threads spend longer waiting for each other than working."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import scipy.linalg  # noqa: F401  (scipy has its own BLAS, which must be loaded to be found)
from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # looking for the libraries takes milliseconds


@contextmanager
def one_thread(when: bool = True) -> Iterator[None]:
    """Hold BLAS to one thread inside a `with` block."""
    with _controller().limit(limits=1 if when else None, user_api="blas"):
        yield
