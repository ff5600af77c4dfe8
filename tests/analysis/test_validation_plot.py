import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from rosalab import KNN, Gaussian, KernelRLS, Linear, two_moons
from rosalab.analysis import cross_validate, hold_out

X, y = two_moons(40, noise=0.3, seed=0)


def drawn(result):
    ax = result.plot(Figure().subplots())
    ax.figure.draw_without_rendering()
    return ax


def test_curves_show_both_errors_in_order_and_the_best():
    result = cross_validate(KNN(), X, y, {"metric": ["manhattan"], "k": [5, 1, 3]})
    lines = {line.get_label(): line.get_xydata() for line in drawn(result).lines}
    assert_allclose(lines["validation"].T, [[1, 3, 5], result.errors[0, [1, 2, 0]]])
    assert_allclose(lines["training"][:, 1], result.train_errors[0, [1, 2, 0]])
    assert_allclose(lines["best"], [[result.best_params["k"], result.errors.min()]])


@pytest.mark.parametrize(
    "grid, scale",
    [
        ({"lam": np.logspace(-5, 0, 6)}, "log"),
        ({"lam": [0, 1e-4, 1e-2, 1]}, "linear"),
        ({"kernel": [Linear(), Gaussian()]}, "linear"),
        ({"lam": [1]}, "linear"),
    ],
)
@pytest.mark.parametrize("folds", [hold_out(40), 4])
def test_every_value_gets_its_own_place(grid, scale, folds):
    result = cross_validate(KernelRLS(), X, y, grid, folds)
    ax = drawn(result)
    assert ax.get_xscale() == scale
    assert len(set(ax.lines[0].get_xdata())) == result.errors.size


def test_a_map_stars_its_lowest_cell():
    grid = {"lam": [1, 1e-4, 1e-2], "kernel__sigma": [5, 0.5]}
    result = cross_validate(KernelRLS(), X, y, grid)
    ax = drawn(result)
    cells, [(column, row)] = ax.collections[0].get_array(), ax.lines[0].get_xydata().astype(int)
    assert_allclose(cells, result.errors[[1, 2, 0]][:, ::-1].T)
    assert cells[row, column] == result.errors.min()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("λ", "σ")


def test_an_empty_grid_has_no_picture():
    with pytest.raises(ValueError, match="grid is empty"):
        cross_validate(KNN(), X, y, {}).plot()
