"""The learners against scikit-learn's. Each pair must first give the same answer."""

import subprocess
import sys
import time

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from rosalab import KNN, Classifier, Gaussian, KernelRLS, Nystrom, cross_validate, two_moons
from tests.benchmarks.table import header, row

# ru_maxrss would include the parent's memory, which a new process inherits at its start.
NYSTROM_PEAK = """
from rosalab import Gaussian, Nystrom, two_moons
X, y = two_moons(100_000, seed=0)
Nystrom(Gaussian(0.5), 1e-3, 500, seed=0).fit(X, y).predict(X[:10_000])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def race(work, ours, peer, rounds=7, tolerance=1e-6):
    assert np.allclose(ours(), peer(), atol=tolerance), f"{work}: the answers differ"
    times = np.zeros((rounds, 2))
    for i, j in np.ndindex(times.shape):  # in turn, so that a busy moment slows both
        start = time.perf_counter()
        (ours, peer)[j]()
        times[i, j] = 1000 * (time.perf_counter() - start)
    mine, theirs = np.median(times, axis=0)
    row(work, f"{mine:,.1f}", f"{theirs:,.0f}", f"{theirs / mine:.1f}")


def kernel_ridge(n):
    return KernelRidge(kernel="rbf", gamma=2, alpha=n * 1e-3)


def main():
    header("Work", "rosalab, ms", "scikit-learn, ms", "Times faster")
    X, y = two_moons(200, flip=0.05, seed=0)
    model = KernelRLS(Gaussian(0.5), 1e-3)
    points = np.mgrid[-1.5:2.5:256j, -1.75:2.25:256j].reshape(2, -1).T
    race(
        "Kernel RLS fit, n = 200, and 256² queries",
        lambda: model.fit(X, y).predict(points),
        lambda: kernel_ridge(200).fit(X, y).predict(points),
    )

    splits = list(KFold(5, shuffle=True, random_state=0).split(X))

    def search(peer, candidates, **options):
        found = GridSearchCV(peer, candidates, cv=splits, **options).fit(X, y)
        return found.cv_results_["mean_test_score"]

    lams, sigmas, ks = np.geomspace(1e-6, 1, 20), np.geomspace(0.1, 3, 10), range(1, 50, 2)
    candidates = {"lam": lams, "kernel__sigma": sigmas}
    theirs = {"alpha": 160 * lams, "gamma": 0.5 / sigmas**2}
    race(
        "5-fold search of 20 λ × 10 σ, n = 200",
        lambda: cross_validate(
            model, X, y, candidates, folds=splits, show_notes=False
        ).errors.ravel(),
        lambda: -search(kernel_ridge(200), theirs, scoring="neg_mean_squared_error"),
        rounds=3,
    )
    race(
        "5-fold search of 25 k, n = 200",
        lambda: cross_validate(KNN(), X, y, {"k": ks}, splits, "zero_one", show_notes=False).errors,
        lambda: 1 - search(KNeighborsClassifier(), {"n_neighbors": ks}),
    )

    many_X, many_y = two_moons(100_000, seed=0)
    queries = two_moons(10_000, seed=1)[0]
    race(
        "Kernel RLS fit and predict, n = 2,000",
        lambda: model.fit(many_X[:2000], many_y[:2000]).predict(queries[:2000]),
        lambda: kernel_ridge(2000).fit(many_X[:2000], many_y[:2000]).predict(queries[:2000]),
    )
    race(
        "k-NN, 100,000 points, 10,000 queries",
        lambda: Classifier(KNN(5)).fit(many_X, many_y).predict(queries),
        lambda: KNeighborsClassifier(5).fit(many_X, many_y).predict(queries),
    )
    features = Nystroem(gamma=2, n_components=500, random_state=0)
    pipeline = make_pipeline(features, Ridge(alpha=100, fit_intercept=False))
    race(
        "Nyström, n = 100,000, 500 centres",
        lambda: Nystrom(Gaussian(0.5), 1e-3, 500, seed=0).fit(many_X, many_y).predict(queries),
        lambda: pipeline.fit(many_X, many_y).predict(queries),
        rounds=3,
        tolerance=1e-2,  # the two draw different centres
    )
    peak = int(subprocess.check_output([sys.executable, "-c", NYSTROM_PEAK])) * 1024
    print(f"\nNyström's whole process peaks at {peak / 1e6:.0f} MB.")
