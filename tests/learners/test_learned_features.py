import numpy as np
import pytest
from sklearn.neural_network import MLPRegressor

import rosalab as r
from rosalab.learners.network import forward, gradients
from tests.learners.helpers import close, sample


def arc_cosine(A, B):
    """Cho and Saul's kernel of order 1, which is 2·E[max(0, w·a) max(0, w·b)] for a normal w."""
    lengths = np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
    angle = np.arccos(np.clip(A @ B.T / lengths, -1, 1))
    return lengths * (np.sin(angle) + (np.pi - angle) * np.cos(angle)) / np.pi


@pytest.mark.parametrize("kind", ["fourier", "relu"])
def test_random_features_tend_to_their_kernel(kind):
    X = sample(12)[0]
    lifted = np.column_stack([X / 2, np.ones(12)])
    K = r.Gaussian(2)(X, X) if kind == "fourier" else arc_cosine(lifted, lifted)
    for D in (100, 10_000, 100_000):
        Phi = r.RandomFeatures(D, kind, sigma=2).fit_transform(X)
        assert np.abs(Phi @ Phi.T - K).max() < 5 * K.max() / np.sqrt(D)


def test_rls_on_many_features_is_nearly_kernel_rls():
    X, y, Q = sample()
    f = r.Mapped(r.RandomFeatures(20_000), r.RLS(0.01, intercept=False)).fit(X, y)
    close(f.predict(Q), r.KernelRLS(lam=0.01).fit(X, y).predict(Q), 0.03)


@pytest.mark.parametrize("kind", ["fourier", "relu"])
def test_more_features_keep_the_first_ones(kind):
    X = sample()[0]
    few, many, other = (
        r.RandomFeatures(D, kind, seed=s).fit(X) for D, s in [(5, 1), (9, 1), (5, 2)]
    )
    close(few.transform(X) * np.sqrt(5), many.transform(X)[:, :5] * 3)
    assert not np.allclose(few.W_, other.W_)


@pytest.mark.parametrize("outputs", [1, 3])
def test_backpropagation_agrees_with_finite_differences(outputs):
    rng = np.random.default_rng(0)
    shapes = [(9, 2), (9, outputs), (2, 4), 4, (4, outputs), outputs]
    X, Y, *weights = (rng.normal(size=shape) for shape in shapes)

    def objective():
        penalty = np.sum(weights[0] ** 2) + np.sum(weights[2] ** 2)
        return np.sum((forward(X, *weights) - Y) ** 2) / 9 + 0.3 * penalty

    for part, gradient in zip(weights, gradients(X, Y, 0.3, *weights), strict=True):
        for place in np.ndindex(part.shape):
            part[place] += 1e-6
            above = objective()
            part[place] -= 2e-6
            close(gradient[place], (above - objective()) / 2e-6, 1e-5)
            part[place] += 1e-6


def test_its_steps_are_those_of_scikit_learns_network():
    X, y, Q = sample()
    f = r.Network(6, epochs=10, rate=0.02, batch_size=40)
    W, b, v, c = next(f.iterates(X, y))
    # Its loss is half of ours, so its rate is twice ours.
    oracle = MLPRegressor(hidden_layer_sizes=[6], solver="sgd", alpha=0, learning_rate_init=0.04)
    oracle.set_params(nesterovs_momentum=False).partial_fit(X, y)
    oracle.coefs_, oracle.intercepts_ = [W.copy(), v[:, None].copy()], [b.copy(), np.array([c])]
    del oracle._optimizer  # and its momentum with it
    for _ in range(10):
        oracle.partial_fit(X, y)
    close(f.fit(X, y).predict(Q), oracle.predict(Q))


def test_a_frozen_layer_stays_and_its_output_tends_to_rls():
    X, y, Q = sample()
    f = r.Network(8, epochs=400, rate=0.05, batch_size=40, lam=0.1, frozen=True).fit(X, y)
    W, b, _, _ = next(f.iterates(X, y))
    assert np.array_equal(f.W_, W) and np.array_equal(f.b_, b)
    oracle = r.RLS(0.1).fit(np.maximum(0, X @ W + b), y)
    close(f.predict(Q), oracle.predict(np.maximum(0, Q @ W + b)), 1e-6)


def test_one_run_gives_every_epoch():
    X, y, _ = sample()
    run = list(r.Network(epochs=5).iterates(X, y))
    assert len(run) == 6
    for epochs in (0, 2, 5):
        f = r.Network(epochs=epochs).fit(X, y)
        assert all(map(np.array_equal, run[epochs], (f.W_, f.b_, f.v_, f.c_)))


@pytest.mark.parametrize("n_hidden", [20, 500])
def test_the_default_rate_learns_the_moons_at_any_width(n_hidden):
    f = r.Classifier(r.Network(n_hidden)).fit(*r.two_moons(100, noise=0.1, seed=0))
    assert f.score(*r.two_moons(500, noise=0.1, seed=1)) > 0.97


def test_steps_that_are_too_long_do_not_pass_in_silence():
    X, y = r.two_moons(100, seed=0)
    with pytest.raises(ValueError, match="diverged.*Standardized"):
        r.Network().fit(100 * X, y)
    digits = r.datasets.load("digits")
    for points, values in [(X, 100 * y), (digits.X[:300], np.eye(10)[digits.y[:300]] * 2 - 1)]:
        with pytest.warns(r.ConvergenceWarning, match="switched off"):
            r.Network().fit(points, values)
