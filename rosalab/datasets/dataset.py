"""The one type that bundled data sets and the user's own files both arrive as."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._core.checks import Array, one_of


@dataclass(eq=False, repr=False)
class Dataset:
    X: Array  # (n, d) floats
    y: Array  # (n,) labels or quantities; None for a test table that has no target
    feature_names: list[str]
    X_test: Array | None = None  # only where the source has a test set of its own
    y_test: Array | None = None
    target_name: str = "y"
    class_names: dict[object, str] = field(default_factory=dict)  # by label; empty for quantities
    description: str = ""
    notes: list[str] = field(default_factory=list)  # everything left out or changed in reading
    image_shape: tuple[int, int] | None = None  # for pictures: X[i].reshape(image_shape)
    kind: str | None = None  # "classes" or "quantity", where that was settled and not guessed
    reading: dict[str, Any] | None = None  # how a table was read, for `read(..., like=)` to follow

    @property
    def has_classes(self) -> bool:
        """Whether the target is classes. If not, it is a quantity."""
        if self.class_names or self.y is None:
            return bool(self.class_names)
        return bool(guess_classes(np.asarray(self.y), self.kind))

    def __repr__(self) -> str:
        n, d = self.X.shape
        rows = f"{n:,} rows" if self.X_test is None else f"{n:,} + {len(self.X_test):,} test rows"
        lines = [
            f"Dataset: {rows} × {d:,} features",
            f"  features: {first_few(self.feature_names)}",
            f"  target: {self.target_name}" + ("" if self.has_classes else ", a quantity"),
        ]
        if self.y is None:
            lines[-1] += " (not given)"
        elif self.class_names:
            counts = [f"{name} ({(self.y == c).sum():,})" for c, name in self.class_names.items()]
            lines.append(f"  classes: {first_few(counts, most=10)}")
        if self.description:
            lines.append(f"  {self.description}")
        return "\n".join(lines)


def guess_classes(y: Array, kind: str | None = None) -> dict[object, str]:
    """The name of each class, or none for a quantity.

    Unless `kind` says otherwise, text is classes, and so are a few whole numbers. Numbers that
    lie far apart and hardly repeat, as the prices of ten houses do, are a quantity.
    """
    labels = np.unique(y)
    if one_of("kind", kind, (None, "classes", "quantity")) == "quantity":
        if y.dtype.kind not in "biuf":
            raise ValueError(f"The target holds text, such as {str(y[0])!r}, so it is no quantity.")
        return {}
    if kind is None and y.dtype.kind in "fiu":
        scattered = len(labels) > max(2, len(y) / 2) and np.ptp(labels.astype(float)) > 20
        if len(labels) > 20 or (labels % 1).any() or scattered:
            return {}
    return {c: f"{c:.15g}" if isinstance(c, float) else str(c) for c in labels.tolist()}


def first_few(items: Sequence[object], most: int = 6) -> str:
    """The first few items, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
