"""`evaluate` with bare learners, against scikit-learn pipelines that are scaled and searched.

Both get the same training and test rows. Some tables are read from ../shared, and some from the
ISLP package (pip install --no-deps ISLP). Those that are absent are left out.
"""

import contextlib
import io
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from sklearn import datasets as bundled
from sklearn.compose import TransformedTargetRegressor
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from rosalab import KNN, RLS, KernelRLS, datasets
from rosalab._core.wording import counted, readable
from rosalab.analysis import evaluate
from tests.benchmarks.table import header, row

SHARED = Path(__file__).resolve().parents[3] / "shared"
LEARNERS = {"k-NN": KNN(), "RLS": RLS(), "Kernel RLS": KernelRLS()}


def tables():
    yield "diabetes", datasets.read(bundled.load_diabetes(scaled=False))
    yield "tumours", datasets.load("tumours")
    yield "loans", datasets.load("loans")
    files = {
        SHARED / "user-files/Heart.csv": {"target": "AHD"},
        SHARED / "user-files/ENB2012_data.xlsx": {"target": "Y1", "drop": "Y2"},
    }
    if package := find_spec("ISLP"):
        folder = Path(package.submodule_search_locations[0], "data")
        files[folder / "Auto.csv"] = {"target": "mpg"}
        files[folder / "Carseats.csv"] = {"target": "Sales"}
        files[folder / "College.csv"] = {"target": "Apps"}
        files[folder / "OJ.csv"] = {"target": "Purchase"}
    for path, options in files.items():
        if path.exists():
            yield path.stem, datasets.read(path, gaps="keep", **options)


def peers(has_classes, d):
    ks = {"n_neighbors": [1, 3, 5, 7, 9, 13, 17, 25, 35, 50]}
    alphas, gammas = {"alpha": np.logspace(-4, 4, 9)}, np.logspace(-3, 1, 7) / d
    if has_classes:
        svc = SVC(), {"C": np.logspace(-1, 4, 6), "gamma": gammas}
        return [(KNeighborsClassifier(), ks), (RidgeClassifier(), alphas), svc]
    kernel = TransformedTargetRegressor(KernelRidge(kernel="rbf"), transformer=StandardScaler())
    grid = {"regressor__alpha": np.logspace(-6, 1, 8), "regressor__gamma": gammas}
    return [(KNeighborsRegressor(), ks), (Ridge(), alphas), (kernel, grid)]


def peer_error(model, grid, has_classes, X, X_test, y, y_test):
    steps = [("fill", SimpleImputer()), ("scale", StandardScaler()), ("model", model)]
    search = GridSearchCV(
        Pipeline(steps),
        {f"model__{key}": values for key, values in grid.items()},
        scoring="accuracy" if has_classes else "neg_mean_squared_error",
        cv=(StratifiedKFold if has_classes else KFold)(5, shuffle=True, random_state=0),
    )
    f = search.fit(X, y).predict(X_test)
    return np.mean(f != y_test) if has_classes else np.sqrt(np.mean((f - y_test) ** 2))


def race(data, seed):
    """For each learner: our error and seconds, then the peer's."""
    labels = data.y if data.has_classes else None
    parts = train_test_split(data.X, data.y, stratify=labels, random_state=seed)
    X, X_test, y, y_test = parts
    split = datasets.Dataset(X, y, data.feature_names, X_test, y_test, "y", data.class_names)
    pairs = zip(LEARNERS.values(), peers(data.has_classes, X.shape[1]), strict=True)
    for learner, peer in pairs:
        start = time.process_time()
        ours = evaluate({"ours": learner}, split, seed=seed)["ours"].test_error
        middle = time.process_time()
        theirs = peer_error(*peer, data.has_classes, *parts)
        yield ours, middle - start, theirs, time.process_time() - middle


def main(splits=3, tables=tables):
    with contextlib.redirect_stdout(io.StringIO()):  # the reader's notes
        named = list(tables())
    print(f"Test error, ours / scikit-learn's, over {counted(splits, 'split')} of each table.\n")
    header("Table", "Rows", *LEARNERS, "CPU seconds")
    ratios = []
    for name, data in named:
        with contextlib.redirect_stdout(io.StringIO()):  # the progress
            runs = np.mean([list(race(data, seed)) for seed in range(splits)], axis=0)
        errors = (f"{readable(ours)} / {readable(theirs)}" for ours, _, theirs, _ in runs)
        row(name, f"{len(data.y):,}", *errors, "{1:.1f} / {3:.1f}".format(*runs.sum(axis=0)))
        ratios.append(runs[:, :2] / runs[:, 2:])
    for name, summary in {"median": np.median, "largest": np.max}.items():
        errors, seconds = summary(ratios, axis=0).T
        row(f"Ratio, {name}", "", *(f"{ratio:.2f}" for ratio in errors), f"{seconds.max():.2f}")
