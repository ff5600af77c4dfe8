"""Give a test table the columns and the labels of its training table."""

from dataclasses import replace

import numpy as np

from ..._core.checks import Array
from ..dataset import Dataset, first_few, guess_classes
from .cells import Column, folded, number
from .columns import find
from .wishes import Key

Levels = dict[str, list[str]]  # for each column of categories, its labels


def match_columns(
    columns: list[Column], like: Dataset, target: Key | None, notes: list[str]
) -> tuple[list[Column], Column | None, Levels]:
    """The training table's features, its target if this table has it, and their categories."""
    guessed = [*dict.fromkeys(name.partition("=")[0] for name in like.feature_names)]
    known = like.reading["columns"] if like.reading else [*guessed, like.target_name]
    if columns[0].heading is None:
        columns = _named_in_order(columns, known, like.target_name, notes)
    by_name = {folded(c.name): c for c in columns} | {c.name: c for c in columns}

    def named(name: str) -> Column | None:
        return by_name.get(name) or by_name.get(folded(name))

    sources: dict[str, list[str]] = {}  # the labels of each column that features came from
    for name in like.feature_names:
        if name in known or named(name):
            sources[name] = []
        else:
            source = max((k for k in known if name.startswith(f"{k}=")), key=len, default=name)
            sources.setdefault(source, []).append(name[len(source) + 1 :])
    if absent := [repr(name) for name in sources if not named(name)]:
        raise ValueError(
            f"It lacks {first_few(absent)}, which the training data have. Its columns are "
            f"{first_few([repr(c.name) for c in columns])}. If those are data, pass header=False."
        )
    features = [
        replace(column, name=name, is_kept=True, is_categorical=bool(labels))
        for name, labels in sources.items()
        if (column := named(name))
    ]
    goal = named(like.target_name) if target is None else find(columns, target, "target")
    expected = {named(name) for name in [*known, *sources]} | {goal}
    if others := [repr(column.name) for column in columns if column not in expected]:
        notes.append(f"Left out {first_few(others)}, which the training data do not have.")
    if goal is None or goal.gaps.all():
        notes.append(f"It has no values of the target, {like.target_name!r}, so y is None.")
        goal = None
    else:
        goal = replace(goal, is_kept=True, is_categorical=like.y.dtype.kind in "UO")
    return features, goal, {name: labels for name, labels in sources.items() if labels}


def respell(labels: Array, known: list[str], name: str, notes: list[str]) -> Array:
    """The labels as the training data spell them: "yes." as "yes", and "3.0" as "3"."""
    spellings = {_key(label): label for label in known}
    found = np.unique(labels).tolist()
    new = {old: old if old in known else spellings.get(_key(old), old) for old in found}
    if changes := [f"{old!r} as {new[old]!r}" for old in found if new[old] != old]:
        notes.append(f"In {name!r}, read {first_few(changes)}, as in the training data.")
    return np.array([new[label] for label in labels.tolist()])


def check_units(units: dict[str, str | None], like: Dataset) -> None:
    """Units are left out, so they must agree. Beside 10%, a bare 10 could be 10 or 0.1."""
    before = (like.reading or {}).get("units", {})
    for name, here in units.items():
        there = before.get(name)
        if here != there and (here and there or there == "dates" or (here, there) == ("", "%")):
            raise ValueError(
                f"{name!r} has {repr(here) if here else 'no unit'} here, but {there!r} in the "
                "training data. Write both in the same unit."
            )


def in_order_of(like: Dataset, data: Dataset) -> Dataset:
    """The same data, with their features in the training data's order."""
    if list(data.feature_names) == list(like.feature_names):
        return data
    if sorted(data.feature_names) != sorted(like.feature_names):
        raise ValueError(
            f"The test features ({first_few(data.feature_names)}) are not the training features "
            f"({first_few(like.feature_names)}). Read a test table with read(..., like=train)."
        )
    order = [data.feature_names.index(name) for name in like.feature_names]
    X_test = None if data.X_test is None else data.X_test[:, order]
    return replace(data, X=data.X[:, order], X_test=X_test, feature_names=[*like.feature_names])


def with_classes_of(like: Dataset, data: Dataset, notes: list[str]) -> Dataset:
    kind = "classes" if like.has_classes else "quantity"
    known = like.class_names or guess_classes(like.y, kind)
    found = {} if data.y is None else guess_classes(data.y, kind)
    if unseen := {label: name for label, name in found.items() if label not in known}:
        names = first_few([*map(repr, unseen.values())])
        notes.append(f"The training data have no class {names}, so no model can predict it.")
    data.target_name, data.image_shape = like.target_name, like.image_shape
    data.kind, data.class_names = kind, known | unseen
    return data


def _key(label: str) -> str | float:
    value = number(label, ".")
    return folded(label) if value is None else value


def _named_in_order(
    columns: list[Column], known: list[str], target: str, notes: list[str]
) -> list[Column]:
    names = known if len(columns) == len(known) else [name for name in known if name != target]
    if len(names) != len(columns):
        raise ValueError(
            f"It has no header and {len(columns)} columns, but the training data have "
            f"{len(known)}, with the target. Give it a header that names its columns as they do."
        )
    notes.append(f"It has no header, so its columns were taken as {first_few(names)}.")
    return [replace(column, name=name) for column, name in zip(columns, names, strict=True)]
