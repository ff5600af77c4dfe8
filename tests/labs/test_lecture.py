"""Each preset shows the effect that its name promises."""

import numpy as np
import pytest
from matplotlib.path import Path

from rosalab import KNN, Classifier
from tests.notebooks import run_lab


@pytest.fixture(scope="module")
def presets():
    """The results of one demonstration's presets, in order."""
    lecture = run_lab("lecture")

    def results(name):
        explorer = lecture[name]
        return [(explorer.preset(preset), explorer.result)[1] for preset in explorer.presets]

    return results


def bend(curve):
    """How far a curve strays from a straight line."""
    centred = curve - curve.mean(axis=0)
    return np.abs(centred @ np.linalg.svd(centred, full_matrices=False)[2][-1]).max()


def test_the_outlier_drags_the_nearest_neighbour_rule(presets):
    dragged, revealed, mended = presets("nearest")
    assert dragged.test_error == revealed.test_error > mended.test_error + 0.06


def test_k_runs_from_overfitting_to_one_label(presets):
    one, five, eleven, all_of_them = presets("vote")
    assert one.train_error == 0 < five.train_error < eleven.train_error
    assert five.test_error + 0.09 < min(one.test_error, eleven.test_error)
    assert np.ptp(all_of_them.fit.field.scores) == 0


def test_two_samples_give_two_boundaries_until_k_steadies_them(presets):
    two, many, stable, stiff = presets("samples")
    assert len(two.scenes) == 2 and min(two.disagreement, many.disagreement) > 0.12
    assert stable.disagreement < 0.04 and stiff.test_error > stable.test_error + 0.08


def test_windows(presets):
    narrow, right, wide, box = presets("window")
    nearest = Classifier(KNN(1)).fit(narrow.scene.X, narrow.scene.y)
    assert narrow.fit.model.score(narrow.scene.X_test, nearest.predict(narrow.scene.X_test)) > 0.98
    assert right.test_error + 0.07 < min(narrow.test_error, wide.test_error)
    assert len(set(box.weights)) == 2


def test_variance_halves_and_bias_takes_over(presets):
    one, two, balance, forty = (result.now for result in presets("parts"))
    assert two.variance == pytest.approx(one.variance / 2) and one.variance > 10 * one.bias2
    assert balance.error < min(two.error, forty.error) and forty.bias2 > 10 * forty.variance


def test_the_best_k_depends_on_the_split(presets):
    results = presets("folds")
    assert [len(result.held_out) for result in results] == [20, 20, 20, 20, 1]
    first, second = (result.curves.best_k for result in results[:2])
    assert first != second


def test_the_curse(presets):
    results = presets("curse")
    assert [round(result.edge, 2) for result in results] == [0.1, 0.63, 0.95]
    assert results[0].error < 0.05 and results[2].error > 0.35


def test_a_line_fails_on_the_moons_and_lambda_steadies_it(presets):
    moons, loose, steady = presets("line")
    assert moons.curves.test.min() > 4 * moons.scene.truth.error
    assert loose.others[:, :2].std(axis=0).sum() > 3 * steady.others[:, :2].std(axis=0).sum()


def test_the_filter(presets):
    passing, damped, shrunk = presets("filtered")
    assert damped.test_error < 0.7 * passing.test_error < shrunk.test_error
    assert np.linalg.norm(shrunk.w) < 0.1 * np.linalg.norm(damped.w)


def test_a_plane_separates_the_lifted_rings(presets):
    flat, lifted = presets("lifted")
    assert flat.fit.train_error > 0.4 and lifted.fit.train_error == 0


def test_the_average_wants_a_smaller_lambda_than_a_piece(presets):
    for_piece, for_average = presets("pieces")
    assert for_piece.piece_error == pytest.approx(for_piece.piece_curve.min())
    assert for_average.average_error == pytest.approx(for_average.average_curve.min())
    assert for_average.average_error < for_piece.average_error / 2


def test_each_method_has_its_time_to_stop(presets):
    early, in_time, late, *quicker = (result.test_error for result in presets("stopping"))
    assert 2 * in_time < min(early, late)
    assert quicker == pytest.approx([in_time] * 2, abs=0.01)


def test_kernels(presets):
    linear, cubic, gaussian, unregularized = presets("kernels")
    assert bend(*linear.fit.field.level()) < 1e-9
    assert gaussian.test_error < cubic.test_error < linear.test_error < unregularized.test_error
    assert unregularized.train_error == 0


def test_the_hinge_needs_few_points(presets):
    assert [result.support.sum() for result in presets("losses")] == [60, 60, 12]


def test_bumps(presets):
    added, table, process, surface = presets("bumps")
    assert np.allclose(added.bumps.sum(axis=0), added.f)
    assert np.mean(np.abs(table.f) < 0.01) > 0.5
    assert np.abs(table.model.predict(table.X) - table.y).max() < 0.15
    assert process.deviation.max() > 3 * process.deviation.min() and surface.X.shape[1] == 2


def test_small_sigma_circles_single_points_and_large_sigma_is_a_line(presets):
    right, small, large = presets("widths")
    outlines = [ring for wins, _ in small.fit.field.regions for ring in wins.to_polygons()]
    points_inside = [Path(ring).contains_points(small.scene.X).sum() for ring in outlines]
    assert points_inside.count(1) >= 6
    assert np.mean(np.abs(small.fit.field.scores) < 1e-9) > 0.75
    assert bend(*large.fit.field.level()) < 0.02
    assert right.test_error + 0.03 < min(small.test_error, large.test_error)


def test_the_search(presets):
    overfit, chosen, underfit = presets("search")
    assert chosen.error == chosen.errors.min()
    assert overfit.fit.train_error == 0 and overfit.error > 0.25 and underfit.fit.train_error > 0.3
