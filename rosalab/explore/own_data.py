"""The user's own data, as explorers take them."""

from pathlib import Path
from typing import Any

from .settings import Changes

TAKE_DATA = (
    "knn, parzen, kernel_rls, linear_rls, feature_map, cross_validation, search, compare, losses, "
    "custom, regression, pca, sparsity, spectrum, early_stopping and mistakes"
)


def refuse_data(name: str, leading: tuple[Any, ...], settings: Changes) -> None:
    """For an explorer that makes its own data. A user's own explorer has no name."""
    if leading or name and ("X" in settings or _is_own(settings.get("data"))):
        raise ValueError(
            f"{f'explore.{name}' if name else 'This explorer'} makes its own data, and takes only "
            f"named settings, as in seed=1. The explorers that take your data are {TAKE_DATA}."
        )


def _is_own(data: Any) -> bool:
    """`data=` may also name a generator, such as "moons"."""
    return bool(Path(data).suffix) if isinstance(data, str) else data is not None
