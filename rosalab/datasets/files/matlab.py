"""Points and labels from the variables of a MATLAB file."""

import struct
import warnings
import zlib
from collections.abc import Sequence
from itertools import permutations
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from ..._core.checks import Array
from ..dataset import Dataset, first_few
from .limits import UNPACKED_BYTES, check_bytes, check_cells
from .wishes import Wishes

_TRAINING = [("x", "y"), ("xtr", "ytr"), ("xtrain", "ytrain"), ("trainx", "trainy")]
_TEST = [("xt", "yt"), ("xts", "yts"), ("xte", "yte"), ("xtest", "ytest"), ("testx", "testy")]
_NOT_ARRAYS = {"struct", "object", "function", "opaque", "unknown"}
_COMPRESSED = 15


def load_arrays(path: Path, notes: list[str]) -> dict[str, Any]:
    from scipy.io import loadmat, matlab, whosmat  # slow to import, and seldom needed

    mend = "In MATLAB or Octave, save it again with save('data.mat', '-v7')."
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            version, _ = matlab.matfile_version(file)
            unpacked = _unpacked_size(path.read_bytes()) if version == 1 else 0
            found = whosmat(file) if version < 2 and unpacked <= UNPACKED_BYTES else []
        except Exception as error:  # scipy lets through whatever a damaged file causes
            raise ValueError(f"It is damaged, or not in MATLAB's binary format. {mend}") from error
        if version == 2:
            raise ValueError(f"It is in MATLAB's v7.3 format, which cannot be read here. {mend}")
        check_bytes(unpacked, UNPACKED_BYTES, "Unpacked, it")
        shapes = {name: shape for name, shape, kind in found if kind not in _NOT_ARRAYS}
        check_cells(sum(map(prod, shapes.values())))  # a sparse matrix counts in full
        try:
            loaded = loadmat(file, variable_names=list(shapes))
            arrays = {name: loaded[name] for name in shapes}
        except Exception as error:
            raise ValueError(f"It is damaged. {mend}") from error
    if not arrays:
        raise ValueError("It holds no matrix. Take X and y out of any struct, and save those.")
    if skipped := [name for name, _, _ in found if name not in arrays]:
        notes.append(f"Left out {first_few(skipped)}: structs and objects cannot be read.")
    return {name: a.toarray() if hasattr(a, "toarray") else a for name, a in arrays.items()}


def pair_up(
    arrays: dict[str, Array], variables: Sequence[str] | None, wishes: Wishes, notes: list[str]
) -> Dataset:
    if wishes.drop or wishes.keep or wishes.categories or wishes.missing:
        raise ValueError("drop=, keep=, categories= and missing= are for tables. Index data.X.")
    names, keep_gaps = list(variables or _guess(arrays, wishes.target)), wishes.keeps_gaps()
    if len(names) not in (2, 4) or not all(name in arrays for name in names):
        shapes = [f"{name} ({' × '.join(map(str, a.shape))})" for name, a in arrays.items()]
        largest = sorted(arrays, key=lambda name: -arrays[name].size)
        pairs = ((x, y) for x, y in permutations(largest, 2) if arrays[y].size in arrays[x].shape)
        example = f", as in variables={pair!r}" if (pair := next(pairs, None)) else " in variables="
        raise ValueError(
            f"Which are the points and the labels among {first_few(shapes, 20)}? Name them"
            f"{example}. A test pair may follow as a third and a fourth name."
        )
    X, y = _points(arrays, names[0], names[1], keep_gaps, notes)
    data = Dataset(X, y, [f"x{j + 1}" for j in range(X.shape[1])], target_name=names[1])
    if len(names) == 4:
        data.X_test, data.y_test = _points(arrays, names[2], names[3], keep_gaps, notes)
        if data.X_test.shape[1] != X.shape[1]:
            raise ValueError(f"{names[0]} and {names[2]} differ in columns. Check variables=.")
    if unused := [name for name in arrays if name not in names]:
        notes.append(f"Left out the variables {first_few(unused)}. variables= chooses others.")
    return data


def _unpacked_size(content: bytes) -> int:
    """The sum of the sizes that the variables declare, without unpacking them."""
    tag = struct.Struct("<II" if content[126:128] == b"IM" else ">II")
    position, total = 128, 0
    while position + tag.size <= len(content):
        kind, size = tag.unpack_from(content, position)
        start, position = position + tag.size, position + tag.size + size
        if kind == _COMPRESSED:
            _, size = tag.unpack(zlib.decompressobj().decompress(content[start:position], tag.size))
        total += size
    return total


def _guess(arrays: dict[str, Array], target: Any) -> list[str]:
    plain = {name.lower().replace("_", ""): name for name in arrays}
    training, test = (
        [plain[name] for pair in pairs if set(pair) <= plain.keys() for name in pair]
        for pairs in (_TRAINING, _TEST)
    )
    wanted = None if target is None else plain.get(str(target).strip().lower().replace("_", ""), "")
    if len(training) == 2 and wanted in (None, training[1]) and len(plain) == len(arrays):
        return training + test
    matrices = [name for name, a in arrays.items() if a.ndim > 1 and min(a.shape) > 1]
    vectors = [name for name, a in arrays.items() if name not in matrices and a.size > 1]
    vectors = vectors if wanted is None else [wanted]
    return matrices + vectors if len(matrices) == len(vectors) == 1 else []


def _points(
    arrays: dict[str, Array], x: str, labels: str, keep_gaps: bool, notes: list[str]
) -> tuple[Array, Array]:
    X, y = arrays[x], arrays[labels]
    if X.dtype.kind not in "biuf" or X.ndim != 2 or X.size == 0:
        raise ValueError(f"{x} must be a matrix of real numbers, with one row for each point.")
    if y.dtype == object and all(
        getattr(c, "size", 0) == 1 and c.dtype.kind == "U" for c in y.flat
    ):
        y = np.array([cell.item() for cell in y.flat])  # a cell array of text
    if y.dtype.kind not in "biufU" or y.size != max(y.shape):
        raise ValueError(f"{labels} must be a vector, with one real number or text for each point.")
    y = np.char.strip(y.ravel()) if y.dtype.kind == "U" else y.ravel()
    if len(X) != len(y) == X.shape[1]:
        X = X.T
        notes.append(f"Transposed {x}, which had one column for each point.")
    if len(X) != len(y):
        raise ValueError(f"{x} has {len(X)} rows, but {labels} has {len(y)}. Check variables=.")
    sound = ~np.isinf(X) if keep_gaps else np.isfinite(X)
    complete = sound.all(axis=1) & (y != "" if y.dtype.kind == "U" else np.isfinite(y))
    if not complete.any():
        raise ValueError(f"Every row of {x} and {labels} has a missing or infinite value.")
    if not complete.all():
        notes.append(
            f"Left out {(~complete).sum():,} of {len(y):,} rows of {x} for a missing or infinite "
            f"value: row {first_few((np.flatnonzero(~complete) + 1).tolist())}."
        )
    if y.dtype.kind != "U":  # MATLAB packs labels into uint8, in which 2 * y - 1 goes wrong
        y = y.astype(float if y.dtype.kind == "f" else int)
    return X[complete].astype(float), y[complete]
