"""The one type that bundled data sets and the user's own files both arrive as."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .._core.checks import Array


@dataclass(eq=False, repr=False)
class Dataset:
    X: Array  # (n, d) floats
    y: Array  # (n,) labels or quantities
    feature_names: list[str]
    X_test: Array | None = None  # only where the source has a test set of its own
    y_test: Array | None = None
    target_name: str = "y"
    class_names: dict[object, str] = field(default_factory=dict)  # by label; empty for quantities
    description: str = ""
    notes: list[str] = field(default_factory=list)  # everything left out or changed in reading
    image_shape: tuple[int, int] | None = None  # for pictures: X[i].reshape(image_shape)

    def __repr__(self) -> str:
        n, d = self.X.shape
        rows = f"{n:,} rows" if self.X_test is None else f"{n:,} + {len(self.X_test):,} test rows"
        lines = [
            f"Dataset: {rows} × {d:,} features",
            f"  features: {first_few(self.feature_names)}",
            f"  target: {self.target_name}",
        ]
        if self.class_names:
            counts = [f"{name} ({(self.y == c).sum():,})" for c, name in self.class_names.items()]
            lines.append(f"  classes: {first_few(counts, most=10)}")
        if self.description:
            lines.append(f"  {self.description}")
        return "\n".join(lines)


def guess_classes(y: Array) -> dict[object, str]:
    """Text is always classes. Numbers are if they are a few whole ones."""
    labels = np.unique(y)
    if y.dtype.kind in "fiu" and (len(labels) > 20 or (labels % 1).any()):
        return {}
    return {c: f"{c:.15g}" if isinstance(c, float) else str(c) for c in labels.tolist()}


def first_few(items: Sequence[object], most: int = 6) -> str:
    """The first few items, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
