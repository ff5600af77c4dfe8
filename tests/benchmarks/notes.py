"""How often a search gives a note: it should on the faulty searches, and seldom on sound ones."""

from itertools import product

import numpy as np
from sklearn.datasets import load_diabetes

from rosalab import KNN, RLS, KernelRLS, Parzen, Standardized, cross_validate, datasets
from tests.benchmarks.table import header, row

PROBLEMS = [datasets.Moons(), datasets.Circles(), datasets.XOR(), datasets.Sine(), datasets.Step()]
SIGMAS, LAMS = np.geomspace(0.01, 3, 8), np.geomspace(1e-7, 1, 8)
WIDE = [
    (KNN(), {"k": range(1, 26)}),
    (Parzen(), {"sigma": SIGMAS}),
    (KernelRLS(), {"lam": LAMS, "sigma": SIGMAS}),
]
ON_TABLES = [(KNN(), {"k": range(1, 50, 2)}), (RLS(), {"lam": np.geomspace(1e-5, 10, 13)})]
TOO_NARROW = [(Parzen(), {"sigma": [0.5, 1, 2, 4]}), (KernelRLS(), {"lam": [0.1, 0.3, 1, 3]})]


def as_drawn(X, y, rng):
    return X, y


def shuffled(X, y, rng):
    return X, rng.permutation(y)


def copied(X, y, rng):
    rows = np.r_[: len(y), : len(y) // 2]
    return X[rows], y[rows]


def notes(model, X, y, grid, seed):
    loss = "zero_one" if len(set(y)) == 2 else "squared"
    result = cross_validate(model, X, y, grid, 5, loss, seed, show_notes=False)
    return [word in str(result.notes) for word in ("guessing", "falling", "repeat")]


def main():
    header("Searches", "Number", "No better than guessing", "At an edge", "Repeated rows")
    kinds = {
        "Sound": (as_drawn, WIDE),
        "Shuffled y": (shuffled, WIDE),
        "A grid that stops short": (as_drawn, TOO_NARROW),
        "Half the rows copied": (copied, WIDE),
    }
    for name, (change, searches) in kinds.items():
        said = []
        for problem, n, search, seed in product(PROBLEMS, [40, 120], searches, range(6)):
            X, y = change(*problem.sample(n, seed), np.random.default_rng(seed))
            said.append(notes(search[0], X, y, search[1], seed))
        row(name, len(said), *np.sum(said, axis=0))
    real = [datasets.load("tumours"), datasets.load("loans"), datasets.read(load_diabetes())]
    said = [
        notes(Standardized(model), data.X, data.y, grid, seed)
        for data, (model, grid), seed in product(real, ON_TABLES, range(4))
    ]
    row("Sound, on three real tables", len(said), *np.sum(said, axis=0))
