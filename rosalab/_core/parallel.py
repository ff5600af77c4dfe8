"""A learner that can hand its work to an executor, such as a pool of threads or a cluster."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, Self

from .estimator import Learner, with_params


class ParallelLearner(Learner):
    executor: Executor | None

    def _map(self, function: Callable[..., Any], *arguments: list[Any]) -> list[Any]:
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise ValueError(
                f"executor must be a concurrent.futures.Executor, not {self.executor!r}. "
                "For a Dask client, pass client.get_executor()."
            )
        return list((map if self.executor is None else self.executor.map)(function, *arguments))

    # An executor holds threads and sockets, so clones share it and pickles leave it behind.

    def __sklearn_clone__(self) -> Self:
        return with_params(self, {})

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"executor": None}
