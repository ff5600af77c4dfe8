import numpy as np
import pytest
from sklearn import decomposition, linear_model
from sklearn.pipeline import make_pipeline

from rosalab import OMP, PCA, RLS, ConvergenceWarning, ElasticNet, Lasso
from tests.learners.helpers import close, sample

SHAPES = [(60, 8), (20, 50)]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_omp_path_agrees_with_scikit_learn_on_unit_columns(shape):
    X, y, _ = sample(*shape)
    X /= np.linalg.norm(X, axis=0)
    atoms, W = OMP(6, intercept=False).path(X, y)
    close(W, linear_model.orthogonal_mp(X, y, n_nonzero_coefs=6, return_path=True).T)
    assert [set(np.flatnonzero(w)) for w in W] == [set(atoms[:t]) for t in range(1, 7)]


def test_omp_picks_the_same_atoms_in_any_units():
    X, y, Q = sample(30, 8)
    units = np.logspace(-8, 8, 8)
    plain, scaled = OMP(4).fit(X, y), OMP(4).fit((X + 3) * units, y)
    assert np.array_equal(plain.atoms_, scaled.atoms_)
    close(plain.predict(Q), scaled.predict((Q + 3) * units))
    close(OMP(8).fit(X * units, y).w_ * units, RLS(0).fit(X, y).w_)


def test_omp_recovers_a_sparse_signal_and_then_stops():
    X = sample(50, 200)[0]
    X[:, 0], X[:, 199] = 0.1, X[:, 5]
    f = OMP(10).fit(X, X[:, [5, 70, 150]] @ [3, -2, 1] + 4)
    assert f.atoms_.tolist() == [5, 70, 150]
    close([*f.w_[f.atoms_], f.b_], [3, -2, 1, 4])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("lam", [0.01, 0.3, 100])
def test_lasso_agrees_with_scikit_learn(shape, intercept, lam):
    X, y, _ = sample(*shape)
    X = X * np.linspace(0.5, 3, shape[1]) + 1
    oracle = linear_model.Lasso(lam / 2, fit_intercept=intercept, tol=1e-13, max_iter=10**6)
    f = Lasso(lam, intercept).fit(X, y)
    close(f.w_, oracle.fit(X, y).coef_, 1e-7)
    close(f.b_, oracle.intercept_, 1e-7)
    assert np.array_equal(f.w_ == 0, oracle.coef_ == 0)


def test_on_orthonormal_columns_lasso_is_soft_thresholding():
    X, y, _ = sample(20, 10)
    X = np.linalg.qr(X)[0]
    expected = np.sign(y @ X) * np.maximum(np.abs(y @ X) - 20 * 0.05 / 2, 0)
    close(Lasso(0.05, intercept=False).fit(X, y).w_, expected)


DESIGNS = {
    "plain": lambda X: X,
    "copies": lambda X: np.hstack([X, X, -2 * X, np.ones_like(X)]),
    "binary": lambda X: (X > 0.5) * 1.0,
    "correlated": lambda X: X[:, :1] + 1e-3 * X,
    "units": lambda X: X * np.logspace(-3, 3, X.shape[1]),
    "powers": lambda X: np.tanh(X[:, :1]) ** np.arange(X.shape[1]),
}


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("shape", [(60, 8), (20, 50), (5, 30)])
def test_the_lasso_path_meets_the_conditions_for_a_minimum(design, shape):
    X, y, _ = sample(*shape)
    X, y = DESIGNS[design](X), y.round()
    lams, W = Lasso().path(X, y, np.logspace(-6, 1, 12))
    X, y = X - X.mean(axis=0), y - y.mean()
    for lam, w in zip(lams, W, strict=True):
        g = 2 / len(X) * (y - X @ w) @ X / lam
        assert np.abs(g).max() < 1 + 1e-3
        close(g[w != 0], np.sign(w[w != 0]), 1e-3)


def test_the_default_path_starts_where_w_leaves_zero_and_equals_single_fits():
    X, y, _ = sample(20, 50)
    lams, W = Lasso().path(X, y)
    assert not W[0].any() and Lasso(0.999 * lams[0]).fit(X, y).w_.any()
    close(W[::7], [Lasso(lam).fit(X, y).w_ for lam in lams[::7]])
    close(Lasso(0).fit(X, y).w_, RLS(0).fit(X, y).w_)


@pytest.mark.parametrize("shape", [(40, 5), (12, 60)])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.95])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_elastic_net_agrees_with_scikit_learn(shape, share, intercept):
    X, y, _ = sample(*shape)
    X = (X + 1) * np.geomspace(0.3, 3, shape[1])
    alpha = 0.1 * (1 - share / 2)
    oracle = linear_model.ElasticNet(alpha, l1_ratio=share / (2 - share), fit_intercept=intercept)
    oracle.set_params(tol=1e-12, max_iter=10**6).fit(X, y)
    f = ElasticNet(0.1, share, intercept).fit(X, y)
    close(f.w_, oracle.coef_, 1e-6)
    close(f.b_, oracle.intercept_, 1e-6)
    assert np.array_equal(f.w_ == 0, oracle.coef_ == 0)


def test_the_elastic_net_runs_from_rls_to_the_lasso_and_shares_between_twins():
    X, y, _ = sample()
    close(ElasticNet(0.1, 0).fit(X, y).w_, RLS(0.1).fit(X, y).w_)
    close(ElasticNet(0.1, 1).fit(X, y).w_, Lasso(0.1).fit(X, y).w_)
    lams, W = ElasticNet().path(X, y)
    assert not W[0].any() and ElasticNet(0.999 * lams[0]).fit(X, y).w_.any()
    w = ElasticNet().fit(X[:, [0, 0, 1]], y).w_
    assert w[0] == pytest.approx(w[1]) and w[0] > 0.1


def test_a_lasso_that_stops_short_says_so(monkeypatch):
    monkeypatch.setattr("rosalab._numerics.sparse_paths._STEPS_PER_WEIGHT", 1)
    with pytest.warns(ConvergenceWarning, match="Lasso did not converge"):
        Lasso(1e-5).fit(*sample(20, 50)[:2])


@pytest.mark.parametrize("shape", SHAPES)
def test_pca_agrees_with_scikit_learn(shape):
    X, _, Q = sample(*shape)
    ours, oracle = PCA(3).fit(X + 9), decomposition.PCA(3, svd_solver="full").fit(X + 9)
    for name in ("components_", "explained_variance_", "explained_variance_ratio_", "mean_"):
        close(getattr(ours, name), getattr(oracle, name))
    Z = ours.transform(Q)
    close(Z, oracle.transform(Q))
    close(ours.inverse_transform(Z), oracle.inverse_transform(Z))
    close(ours.inverse_transform(Z[0]), oracle.inverse_transform(Z[:1]))


def test_the_reconstruction_loses_the_variance_left_out():
    X = sample(d=6)[0]
    pca = PCA(2)
    lost = np.sum((pca.inverse_transform(pca.fit_transform(X)) - X) ** 2) / 39
    close(lost, PCA().fit(X).explained_variance_[2:].sum())


def test_signs_do_not_depend_on_the_order_of_the_rows():
    X = sample(d=2)[0]
    X /= X.std(axis=0)  # both entries of each component are now equally large
    for seed in range(10):
        shuffled = np.random.default_rng(seed).permutation(X)
        close(PCA().fit(shuffled).components_, PCA().fit(X).components_)


def test_constant_data_have_no_variance_to_explain():
    close(PCA(1).fit(np.full((5, 2), 0.1)).explained_variance_ratio_, [0])


def test_pca_in_a_pipeline():
    X, y, Q = sample()
    ours, oracle = (make_pipeline(pca(2), RLS()).fit(X, y) for pca in (PCA, decomposition.PCA))
    close(ours.predict(Q), oracle.predict(Q))
    close(make_pipeline(PCA(2)).fit(X).transform(Q), oracle[0].transform(Q))
