"""Data and slow, plain formulas to test the learners against."""

from fractions import Fraction

import numpy as np


def sample(n=40, d=3, seed=0):
    """Training points, a noisy curved y, and seven queries."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    y = np.sin(X[:, 0]) + 0.5 * X[:, -1] + 0.2 * rng.normal(size=n) + 0.3
    return X, y, rng.normal(size=(7, d))


def close(actual, expected, tolerance=1e-9):
    assert np.shape(actual) == np.shape(expected) or np.ndim(expected) == 0
    np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance, equal_nan=False)


def refit_without_each(learner, X, y):
    fits = (learner.fit(np.delete(X, i, 0), np.delete(y, i, 0)) for i in range(len(X)))
    return np.concatenate([f.predict(X[[i]]) for i, f in enumerate(fits)])


def exact_rls(X, y, lam):
    """w and b in rational arithmetic, from whichever of the two systems is smaller."""
    X, y = (np.vectorize(Fraction, otypes=[object])(values) for values in (X, y))
    n, d = X.shape
    x_mean, y_mean = X.sum(axis=0) / n, y.sum() / n
    X, y, ridge = X - x_mean, y - y_mean, n * Fraction(lam)
    if d < n:
        w = _eliminate(X.T @ X + ridge * np.eye(d, dtype=object), X.T @ y)
    else:  # centring leaves XXᵀ singular along the ones, where y has no part: fill that in
        w = X.T @ _eliminate(X @ X.T + ridge * np.eye(n, dtype=object) + 1, y)
    return w.astype(float), float(y_mean - x_mean @ w)


def _eliminate(G, right):
    table = np.column_stack([G, right])
    for i in range(len(G)):
        pivot = table[i] / table[i, i]
        table = table - np.outer(table[:, i], pivot)
        table[i] = pivot
    return table[:, -1]


class NearestMean:
    """A classifier as a student writes one, which does not say that it is one."""

    def fit(self, X, y):
        self.labels = np.unique(y)
        self.means = np.array([X[y == label].mean(axis=0) for label in self.labels])

    def predict(self, X):
        return self.labels[np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)]
