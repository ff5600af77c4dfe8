"""The one type that bundled data sets and the user's own files both arrive as."""

from dataclasses import dataclass, field

from ..learners.checks import Array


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
