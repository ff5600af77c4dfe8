"""What the text of lab 3 says about its pictures. Its timings are live, and are not asserted."""

import numpy as np
import pytest
from pytest import approx

from rosalab.explore.lessons.spectrum import LAMS, TRUE_W
from tests.notebooks import at, run_lab


@pytest.fixture(scope="module")
def lab():
    return run_lab("03_least_squares")


def weights(result):
    return result.fit.model.learners_[0].w_


def test_a_line_fails_on_the_moons_whatever_lam_or_n(lab):
    start = at(lab["line"])
    assert (start.test_error, start.scene.truth.error) == approx((0.15, 0.03), abs=0.005)
    assert start.curves.test.min() > 0.14
    assert at(lab["line"], n=2000).curves.test.min() > 0.11


def test_a_flat_plane_still_points_from_mean_to_mean(lab):
    start, flat = at(lab["line"]), at(lab["line"], lam=100)
    X, y, w = flat.scene.X, flat.scene.y, weights(flat)
    assert flat.test_error == approx(0.25, abs=0.03)
    assert np.linalg.norm(w) < np.linalg.norm(weights(start)) / 100
    between = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    assert w / np.linalg.norm(w) == approx(between / np.linalg.norm(between), abs=0.01)
    unequal = at(
        lab["line"], lam=100, edits=[("flip", int(row)) for row in np.flatnonzero(y > 0)[:5]]
    )
    assert len(set(unequal.fit.model.predict(unequal.scene.grid.points))) == 1


def test_lam_steadies_four_points_but_not_every_sample(lab):
    loose, firm = at(lab["few"]), at(lab["few"], lam=1)
    assert loose.train_error == 0 and len(loose.others) == 20
    assert (loose.test_error, firm.test_error) == approx((0.54, 0.18), abs=0.005)
    assert firm.spread < loose.spread / 5
    gains = [
        at(lab["few"], seed=seed).test_error - at(lab["few"], seed=seed, lam=1).test_error
        for seed in range(6, 10)
    ]
    assert min(gains) < 0


def test_four_points_give_lines_that_fan_out_and_swing(lab):
    start = at(lab["few"])
    assert np.ptp(np.degrees(np.arctan2(start.others[:, 1], start.others[:, 0]))) > 90
    nudged = at(lab["few"], edits=[("move", 2, *(start.scene.X[2] + [0.2, 0]))])
    assert np.linalg.norm(weights(nudged) - weights(start)) > np.linalg.norm(weights(start)) / 4


def test_the_condition_number_falls_as_lam_grows(lab):
    e, shown = lab["filtered"], []
    for lam in (1e-6, 0.01, 1):
        result = at(e, lam=lam)
        shown.append(float(e.readout(e.settings, result)["condition number"].replace(",", "")))
    assert shown[0] > shown[1] > shown[2]


def test_the_filter(lab):
    loose, best = at(lab["filtered"]), at(lab["filtered"], lam=0.01)
    assert loose.sample.X.shape == (30, 20)
    assert loose.eigenvalues[0] / loose.eigenvalues[-1] == approx(23_000, abs=500)
    assert LAMS[loose.curves[:, 1].argmin()] == 0.01
    assert np.sum(best.eigenvalues / (best.eigenvalues + 0.01)) == approx(10, abs=0.5)
    assert np.linalg.norm(best.w - TRUE_W) < np.linalg.norm(loose.w - TRUE_W) / 3


def test_as_many_points_as_features(lab):
    start, square = at(lab["filtered"]), at(lab["filtered"], n=20)
    assert square.train_error < 0.01  # the foot of the axis
    assert (square.eigenvalues[0] + 1e-6) / (square.eigenvalues[-1] + 1e-6) > 1e6
    assert 3.5 < square.test_error / start.test_error < 4
    assert at(lab["filtered"], n=20, lam=0.01).test_error < start.test_error


def test_the_two_systems_agree(lab):
    assert max(lab["differences"]) < 1e-11
    assert [model.system_ for model in lab["models"].values()] == ["primal", "dual"]


def test_shrinkage_on_the_tumours(lab):
    paths, errors = lab["paths"], lab["test_errors"]
    assert (len(lab["train"]), len(lab["test"]), paths.shape[1]) == (40, 529, 30)
    assert (np.diff(np.linalg.norm(paths, axis=1)) < 0).all()
    assert (np.diff(np.abs(paths), axis=0) > 0).any() and (paths[0] * paths[-1] < 0).any()
    assert paths.all()
    assert errors.min() < errors[0] / 2
    assert paths[0].min() < -5 and paths[0].max() > 5


def test_points_that_are_too_right_move_the_line(lab):
    before, after = lab["before"].result, lab["after"].result
    assert (before.fit.model.predict(before.scene.X[lab["orange"]]) == 1).all()
    assert before.fit.model.decision_function(lab["corner"]).min() > 2
    assert np.linalg.norm(weights(after)) < 0.8 * np.linalg.norm(weights(before))
    grid = before.scene.grid.points
    assert np.mean(before.fit.model.predict(grid) != after.fit.model.predict(grid)) > 0.03
