"""What the user asked of `read`, checked, and advice that adds to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..._core.checks import instance_of, one_of
from ..dataset import Dataset

Key = str | int  # a column's name, or its position from 0


@dataclass
class Wishes:
    target: Key | None = None
    drop: Any = ()
    keep: Any = ()
    categories: Any = ()
    missing: Any = ()
    decimal: str | None = None
    gaps: str | None = None
    kind: str | None = None
    like: Dataset | None = None

    def __post_init__(self) -> None:
        one_of("decimal", self.decimal, (None, ".", ","))
        one_of("gaps", self.gaps, (None, "drop", "keep"))
        one_of("kind", self.kind, (None, "classes", "quantity"))
        self.drop, self.keep, self.categories, self.missing = map(
            _listed, (self.drop, self.keep, self.categories, self.missing)
        )
        if self.like is not None:
            instance_of("like", self.like, Dataset, 'read("train.csv")')
            if self.drop or self.keep or self.categories or self.kind:
                raise ValueError(
                    "like= settles the columns. Give drop=, keep=, categories= and kind= only "
                    "where you read the training file."
                )
            before = self.like.reading or {}
            self.missing += before.get("missing", [])
            self.decimal = self.decimal or before.get("decimal")

    def plus(self, argument: str, *values: str) -> str:
        """The argument as it should be pasted: with these values, and those already given."""
        wanted = [*getattr(self, argument), *values]
        return f"{argument}={wanted[0] if len(wanted) == 1 else wanted!r}"

    def keeps_gaps(self, has_target: bool = True) -> bool:
        """Rows that are only to be predicted all stay, so that the predictions line up."""
        before = self.like and self.like.reading or {}
        return (self.gaps or (before.get("gaps") if has_target else "keep")) == "keep"


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
